from scripts.soak import CLIENTS, soak


def test_sixteen_clients_type_through_imports_rescans_and_erasures():
    figures = soak(seconds=0, posts=200)  # It raises at the first error or lost post.
    assert figures["rounds"] == 2
    assert figures["drafts"] > CLIENTS
    assert figures["last_quarter_memory_mb"] < 250

import tarfile

import pytest

from tests.backend.store.histories import PUBLIC, outbox, read, stored, toot, write_file, write_folder, write_zip

FOLLOWERS = "https://toots.example/users/ann/followers"
EXPORT = {
    "outbox.json": outbox(
        [
            toot(1, '<p>Hi <a href="#">@<span>bob</span></a><br>it&#39;s &lt;me&gt;</p><p>Bye</p>'),
            toot(2, "<p>unlisted</p>", to=[FOLLOWERS], cc=[PUBLIC], summary="health", attachment=[{"name": "A scan"}]),
            toot(3, "<p>followers only</p>", to=[FOLLOWERS]),
            toot(4, "<p>direct</p>", to=["https://toots.example/users/bob"]),
            {"id": "5", "type": "Announce", "object": "https://elsewhere.example/1"},
        ]
    ),
    "likes.json": "{}",
}


def write_tar(folder):
    with tarfile.open(folder / "export.tar.gz", "w:gz") as archive:
        archive.add(write_folder(folder / "export", EXPORT), ".")
    return folder / "export.tar.gz"


@pytest.mark.parametrize(
    "write",
    [
        lambda folder: write_folder(folder, EXPORT),
        lambda folder: write_zip(folder / "export.zip", EXPORT),
        lambda folder: write_file(folder, "outbox (1).json", EXPORT["outbox.json"]),
        write_tar,
    ],
)
def test_only_public_and_unlisted_posts_are_read(tmp_path, write):
    posts, damaged = read(write(tmp_path))
    assert [post.text for post in posts] == ["Hi @bob\nit's <me>\n\nBye", "health\n\nunlisted\n\nA scan"]
    assert [post.has_media for post in posts] == [False, True]
    assert (posts[0].account.remote_id, damaged) == ("ann@toots.example", [])


def test_an_older_export_does_not_undo_an_edit(tmp_path, store, import_path):
    import_path(write_file(tmp_path, "new.json", outbox([toot(1, "short", updated="2025-01-01T00:00:00Z")])))
    import_path(write_file(tmp_path, "old.json", outbox([toot(1, "the longer first version")])))
    assert [row.text for row in stored(store)] == ["short"]


def test_an_unknown_activity_is_named_not_dropped(tmp_path):
    _, damaged = read(write_file(tmp_path, "outbox.json", outbox([toot(1, "a"), toot(2, "b") | {"type": "Make"}])))
    assert [row.where for row in damaged] == ["outbox.json, item 2"]

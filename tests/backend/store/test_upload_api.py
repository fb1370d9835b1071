import pytest

from overshare.sources.limits import MAX_UNPACKED_BYTES
from tests.backend.store.histories import files_holding, texts, tweet, write_file, x_archive
from tests.command import overshare


def announce(client, name, sizes, single=False):
    return client.post("/api/v1/uploads", json={"name": name, "files": sizes, "single": single})


def upload(client, services, name, files, single=False, piece=100):
    answer = announce(client, name, {path: len(content.encode()) for path, content in files.items()}, single).json
    body = "".join(files[path] for path in answer["wanted"]).encode()
    for start in range(0, len(body), piece):
        assert client.patch(f"/api/v1/uploads/{answer['id']}", data=body[start : start + piece]).status_code == 200
    task_id = client.post(f"/api/v1/uploads/{answer['id']}/import", json={}).json["id"]
    services.jobs.task(task_id).thread.join()
    return answer["wanted"], client.get(f"/api/v1/tasks/{task_id}").json


@pytest.mark.parametrize("piece", [7, 10_000])
def test_only_the_files_that_hold_posts_are_asked_for(client, services, store, piece):
    files = x_archive([tweet(1, "café in Leeds")]) | {"data/direct-messages.js": "private", "data/like.js": "theirs"}
    wanted, task = upload(client, services, "archive.zip", files, piece=piece)
    assert wanted == ["data/account.js", "data/tweets.js"]
    assert (task["done"], task["scan"]["summary"], texts(store)) == (True, "1 post, 1 new.", ["café in Leeds"])


def test_an_empty_file_is_explained(client, services):
    assert upload(client, services, "a.csv", {"a.csv": ""}, single=True)[1]["scan"]["summary"] == "a.csv is empty."


def test_an_upload_has_no_name_on_disk_and_ends_with_an_erasure(client, home):
    upload_id = announce(client, "a.txt", {"a.txt": 100_000}, single=True).json["id"]
    client.patch(f"/api/v1/uploads/{upload_id}", data="marmalade\n" * 9000)
    client.delete("/api/v1/accounts")
    assert files_holding(home, "marmalade") == []
    assert client.post(f"/api/v1/uploads/{upload_id}/import", json={}).status_code == 404


def test_sizes_are_held_to_the_limit_and_to_what_was_announced(client, store):
    assert announce(client, "a.zip", {"data/tweets.js": MAX_UNPACKED_BYTES + 1}).status_code == 413
    path = f"/api/v1/uploads/{announce(client, 'a.txt', {'a.txt': 5}, single=True).json['id']}"
    assert client.patch(path, data="too much").status_code == 400
    client.patch(path, data="cut")
    assert "incomplete" in client.post(f"{path}/import", json={}).json["message"]
    assert texts(store) == []


def test_the_commands_import_name_damage_and_erase(tmp_path, home):
    path = write_file(tmp_path, "posts.jsonl", '{"text": "marmalade for breakfast"}\nnot json\n')
    result = overshare("import", str(path))
    assert (result.returncode, result.stderr) == (0, "posts.jsonl, line 2: it is not valid JSON\n")
    assert result.stdout.startswith("1 post, 1 new. 1 damaged row.")
    missing = overshare("import", str(tmp_path / "absent.zip"))
    assert (missing.returncode, "There is no file or folder" in missing.stderr) == (2, True)
    assert files_holding(home, "marmalade")
    assert overshare("erase", "--yes").returncode == 0
    assert files_holding(home, "marmalade") == []

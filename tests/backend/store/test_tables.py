import codecs
import json

import pytest

from overshare.post import Damaged
from overshare.sources import SourceError, table
from overshare.sources.table import named_account
from tests.backend.store.histories import read, stored, texts, tweet, write_file, write_folder, x_archive

FIRST, SECOND = "I’m in Málaga, at last", 'Say "hi"'
TIMES = [1_710_498_000, 1_712_044_800]
CLEAN = f'id,date,text\n1,2024-03-15 10:20,"{FIRST}"\n2,2024-04-02 08:00,"Say ""hi"""\n'
RECORDS = [{"id": 1, "created_at": TIMES[0], "text": FIRST}, {"id": "2", "Date": TIMES[1] * 1000, "content": SECOND}]
LINES = "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS)


def with_dates(first, second):
    return CLEAN.replace("2024-03-15 10:20", first).replace("2024-04-02 08:00", second)


def with_delimiter(delimiter):
    return CLEAN.replace(",", delimiter).replace(f"Málaga{delimiter}", "Málaga,")


SAVED = {
    "clean.csv": CLEAN,
    "excel-utf8.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel-plain.csv": CLEAN.encode("cp1252"),
    "excel-unicode.txt": with_delimiter("\t").encode("utf-16"),
    "old-mac.CSV": CLEAN.replace("\n", "\r"),
    "semicolons.csv": "sep=;\n" + with_delimiter(";") + ";;\n",
    "titled.csv": "Posts\nExported,today\n\n" + CLEAN.replace("id,date,text", "ID, Created At ,Post text"),
    "typed.csv": CLEAN.replace(f'"{FIRST}"', FIRST),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "decimal-ids.csv": CLEAN.replace("\n1,", "\n1.0,"),
    "day-first.csv": with_dates("15/03/2024 10:20", "02/04/2024 08:00"),
    "month-first.csv": with_dates("3/15/24 10:20 AM", "4/2/24 8:00 AM"),
    "dots.csv": with_dates("15.03.2024 10:20", "02.04.2024 08:00"),
    "named-months.csv": with_dates("15 Mar 2024 11:20 +0100", "2 April 2024 08:00"),
    "serial.csv": with_dates("45366.43055556", "45384.33333333"),
    "lines.jsonl": f"// exported\n{LINES}\n\n",
    "powershell.jsonl": LINES.encode("utf-16"),
    "lines.json": LINES,
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"posts": RECORDS}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    posts, damaged = read(write_file(tmp_path, name, SAVED[name]))
    assert [(post.remote_id, post.created_at, post.text) for post in posts] == [
        ("1", TIMES[0], FIRST),
        ("2", TIMES[1], SECOND),
    ]
    assert damaged == []
    assert [post.key for post in posts] == [post.key for post in read(write_file(tmp_path, "clean.csv", CLEAN))[0]]


def test_ambiguous_dates_store_nothing_until_the_user_says(tmp_path, store, import_path):
    path = write_file(tmp_path, "posts.csv", with_dates("01/01/2024", "02/04/2024 08:00"))
    assert "line 3: 02/04/2024 could have the day or the month first" in import_path(path)["summary"]
    assert texts(store) == []
    import_path(path, dates="day-first")
    assert stored(store)[1].created_at == TIMES[1]


def test_each_line_of_text_is_a_post_and_repeats_are_kept_once_each(tmp_path, store, import_path):
    content = "good morning\n\n  good morning \nN/A\n"
    import_path(write_file(tmp_path, "posts.txt", content))
    assert import_path(write_file(tmp_path, "posts (1).txt", "earlier\n" + content))["added"] == 1
    assert texts(store) == ["good morning", "good morning", "N/A", "earlier"]


@pytest.mark.parametrize("column", ["id", "tweet_id"])
@pytest.mark.parametrize("post_id", ["", "1.85522E+18", "1,85522E+18", "1855222380982900000"])
def test_missing_and_rounded_ids_never_merge(tmp_path, store, import_path, column, post_id):
    for name, words in (("a.csv", ["one", "two"]), ("b.csv", ["three"]), ("a.csv", ["one", "two"])):
        import_path(write_file(tmp_path, name, f"{column};text\n" + "".join(f"{post_id};{word}\n" for word in words)))
    assert [(row.text, row.url) for row in stored(store)] == [("one", None), ("two", None), ("three", None)]


def test_row_numbers_of_two_files_never_merge(tmp_path, store, import_path):
    import_path(write_file(tmp_path, "a.csv", "id,text\n1,one"))
    import_path(write_file(tmp_path, "b.csv", "id,text\n1,another"))
    assert texts(store) == ["one", "another"]


@pytest.mark.parametrize(
    ("header", "cell"), [("tweet_id", "{}"), ("id", "{}"), ("url", "https://twitter.com/ann/status/{}?s=20")]
)
def test_a_table_and_an_archive_meet_in_one_row(tmp_path, store, import_path, header, cell):
    ids = [1855222380982907193, 1855222380982907194, 1855222380982910000]  # The last ends in zeros by chance.
    import_path(write_file(tmp_path, "a.csv", f"{header},text\n" + "".join(f"{cell.format(n)},cut\n" for n in ids)))
    import_path(write_folder(tmp_path / "x", x_archive([tweet(number, "cut off no more") for number in ids])))
    assert [(row.handle, row.text) for row in stored(store)] == [("ann", "cut off no more")] * 3


def test_named_accounts_stay_apart(tmp_path, store, import_path):
    path = write_file(tmp_path, "a.csv", "account,text\nann,hello\nbob,hello\n,hello\n")
    import_path(path, account=named_account("@cy"))
    assert [row.handle for row in stored(store)] == ["ann", "bob", "cy"]


def test_a_damaged_row_costs_only_itself(tmp_path):
    content = 'text,date\n"never closed,2024-01-01\nkept,2024-01-01\na,b,c\nundated,soon\n"two\nlines",\n'
    posts, damaged = read(write_file(tmp_path, "a.csv", content))
    assert [post.text for post in posts] == ["kept", "undated", "two\nlines"]
    assert [row.where for row in damaged] == [f"a.csv, line {number}" for number in (2, 4, 5)]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
def test_a_stray_byte_garbles_nothing(tmp_path, name, start):
    content = start + "text\nI’m at Zoë’s 😀\n".encode() + b"Jos\xc3\xa9 at the caf\xe9\nno letter \x81\n"
    posts, damaged = read(write_file(tmp_path, name, content))
    assert [post.text for post in posts][-2:] == ["I’m at Zoë’s 😀", "José at the café"]
    assert damaged == [Damaged(f"{name}, line 4", "it is not UTF-8; save the file as UTF-8")]


def test_damaged_json_lines(tmp_path):
    lines = [b'{"text": "caf\xc3\xa9"}', b'{"text": "\xff"}', b"[" * 100_000, b'{"text": 5}', b'{"text": "ok \\ud83d"}']
    posts, damaged = read(write_file(tmp_path, "a.jsonl", b"\n".join(lines)))
    assert [post.text for post in posts] == ["café", "ok \ufffd"]
    assert [row.where for row in damaged] == [f"a.jsonl, line {number}" for number in (2, 3, 4)]


def test_only_web_addresses_become_links(tmp_path):
    assert read(write_file(tmp_path, "a.csv", "url,text\njavascript:alert(1),hi"))[0][0].url is None


def test_limits(tmp_path, monkeypatch):
    posts, damaged = read(write_file(tmp_path, "a.txt", "a" * 100_001 + "\nshort"))
    assert (len(posts), damaged[0].why) == (1, "it is longer than the limit of 100,000 characters")
    with pytest.raises(SourceError, match="line 1 is longer than the limit"):
        read(write_file(tmp_path, "a.txt", "a" * 2_000_000))
    monkeypatch.setattr(table, "MAX_TABLE_ROWS", 2)
    with pytest.raises(SourceError, match="more than 2 rows"):
        read(write_file(tmp_path, "a.txt", "a\nb\nc"))


def test_a_post_that_holds_a_column_name_is_no_header(tmp_path):
    posts, damaged = read(write_file(tmp_path, "posts.csv", "text\nfirst\nthanks for the, message\nlast\n"))
    assert ([post.text for post in posts], damaged) == (["first", "thanks for the, message", "last"], [])

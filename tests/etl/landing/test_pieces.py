"""A file that is cut into pieces gives what it gives whole, and one that is kept is not read."""

import os
import random
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from etl.landing.extract import land
from etl.landing.pieces import land_piece
from etl.landing.tables import Reading, Request, Table
from vocab.errors import InputError

HEADER = "A title\n\npatient_id,code,time,value\n"
ODD_ROWS = ["", "ragged", 'p,"two\nlines",2024-01-02,1']
UNCLOSED = 'p,"never closed,2024-01-02,1'


def plain(count):
    return [f"p{number},GLU,2024-01-02,{number}" for number in range(count)]


def mixed(seed, odd=ODD_ROWS):
    draw = random.Random(seed)
    return [draw.choice(odd) if draw.random() < 0.05 else row for row in plain(400)]


FILES = {
    "plain rows": (plain(400), True),
    **{f"odd rows {seed}": (mixed(seed), True) for seed in range(4)},
    "unclosed quotes": (mixed(0, [*ODD_ROWS, UNCLOSED]), False),
    "rows inside a quote": ([*plain(9), 'p,"' + "a,b,c,d\n" * 900 + '",2024-01-02,1'], False),
    "a late date settles the order": (["p,GLU,01/02/2024,1"] * 400 + ["p,GLU,23/02/2024,1"], False),
    "a late comma settles the numbers": (
        ["p,GLU,2024-01-02,1.234"] * 400 + ['p,GLU,2024-01-02,"5,8"'],
        False,
    ),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", FILES)
def test_pieces_equal_the_whole(landed, monkeypatch, name, newline):
    rows, is_cut = FILES[name]
    text = (HEADER + "\n".join(rows) + "\n").replace("\n", newline)
    whole = landed(text)
    monkeypatch.setattr("etl.landing.splitting.PIECE_BYTES", 1500)
    cut = landed(text)
    assert (cut.table(), cut.landing) == (whole.table(), whole.landing)
    assert (len(list(cut.into.glob("results/*"))) > 1) == is_cut


def test_pieces_that_disagree_on_dates_stop_the_run(refusal, monkeypatch):
    monkeypatch.setattr("etl.landing.splitting.PIECE_BYTES", 1500)
    first, second = (
        ["p,GLU,01/02/2024,1", f"p,GLU,{day}/2024,1"] * 40 for day in ("23/02", "02/23")
    )
    assert "the file has both" in refusal(HEADER + "\n".join(first + second))


@pytest.fixture
def request_(tmp_path):
    (tmp_path / "extract").mkdir()
    for name in "ab":
        (tmp_path / "extract" / f"{name}.csv").write_text(f"id\n{name}1\n")
    tables = dict.fromkeys("ab", Table(columns=("id",)))
    return Request(tmp_path / "extract", tmp_path / "landed", tables, Reading(), {}, {}, Path("s"))


def files_read(request, meanwhile=lambda: None):
    read = []

    def spread(work, jobs):
        read.extend(job.file.path.name for job in jobs if work is land_piece)
        outcomes = [work(job) for job in jobs]
        meanwhile()
        return outcomes

    return land(request, spread), sorted(read)


def test_only_what_has_changed_is_landed_again(request_):
    first, _ = files_read(request_)
    assert files_read(request_) == (first, [])

    path = request_.extract / "b.csv"
    before = path.stat()
    path.write_text("id\nb2\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    while path.stat().st_ctime_ns == before.st_ctime_ns:  # Its clock may tick only every 10 ms.
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert files_read(request_)[1] == ["b.csv"]
    assert pq.read_table(request_.into / "b")["id"].to_pylist() == ["b2"]

    next(request_.into.glob("a/*")).write_bytes(b"damaged")
    assert files_read(request_)[1] == ["a.csv"]
    assert files_read(replace(request_, reading=Reading(encoding="cp1252")))[1] == [
        "a.csv",
        "b.csv",
    ]

    path.unlink()
    files_read(request_)
    assert not list(request_.into.glob("b/*"))


def test_a_file_that_changes_while_it_is_read_is_named(request_):
    with pytest.raises(InputError, match=r"b\.csv changed while it was being read"):
        files_read(request_, lambda: (request_.extract / "b.csv").write_text("id\nb1\nb2\n"))
    assert not list(request_.into.glob("*/*"))

"""Timings are ignored, and nothing else is."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from itercomp.profile.outputs import difference
from itercomp.profile.running import ProgramRun
from itercomp.profile.running_files import keep


@pytest.fixture
def run(tmp_path):
    def kept(contents):
        (tmp_path / "new").write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return keep(tmp_path / "new", tmp_path)

    def run(output="", status=0, **files):
        copies = {Path(name): contents and kept(contents) for name, contents in files.items()}
        return ProgramRun(status, 1, 1, 0, kept(output), "", copies, tmp_path)

    return run


TIMED = ["sum 5\ntook 0.52 s, check 77\n", "sum 5\ntook 0.01 s, check 77\n"]
PROGRESS = ["at 3\nat 9\nsum 5\n", "at 8\nsum 5\n"]
THREADS = ["thread 0: 10\nthread 1: 20\nend\n", "thread 1: 20\nthread 0: 10\nend\n"]
DATED = ["Thu Dec 31 09:00:01 2026\nsum 5\n", "Sat Nov 22 19:30:24 2025\nsum 5\n"]


@pytest.mark.parametrize(
    ("untuned", "tuned", "is_same"),
    [
        (TIMED, "sum 5\ntook  12.1 s, check 77\n", True),
        (TIMED, "sum 5\ntook 0.2 s, check 78\n", False),
        (TIMED, "sum 6\ntook 0.52 s, check 77\n", False),
        (TIMED, "sum 5\n", False),
        (TIMED, "sum 5\ntook 0.52 s, check 77\nmore\n", False),
        (["took 1.2 s\n", "took 37 ms\n"], "took 1 min 2 s\n", True),
        (PROGRESS, "sum 5\n", True),
        (PROGRESS, "at 1\nat 2\nat 4\nsum 5\n", True),
        (PROGRESS, "at 3\nsum 6\n", False),
        (PROGRESS, "at 3\nat 9\n", False),
        (PROGRESS, "at 3\nerror\nsum 5\n", False),
        (["a 1\nb 2\nc 3\n", "b 2\na 1\nc 3\n"], "c 3\na 1\nb 2\n", True),
        (THREADS, "thread 1: 21\nthread 0: 10\nend\n", False),
        (DATED, "Fri Jan  1 00:00:00 2027\nsum 5\n", True),
        (DATED, "Fri Jan  1 00:00:00 2027\nsum 4\n", False),
        (["t = 0.5 s\n"] * 2, "t = 0.4 s\n", False),
        (["a  b\n"] * 2, "a b\n", False),
        (["sum 5 in 0.5 s, 12 MB/s\n"], "sum 5 in 0.25 s, 24 MB/s\n", True),
        (["sum 5 in 0.5 s\n"], "sum 6 in 0.5 s\n", False),
        (["x 1.000001\n"] * 2, "x 1.000002\n", False),
        (["", ""], "x", False),
    ],
)
def test_only_what_varies_among_untuned_runs_is_ignored(run, untuned, tuned, is_same):
    assert (difference([*map(run, untuned)], run(tuned)) is None) == is_same


@pytest.mark.parametrize(
    ("untuned", "tuned", "is_same"),
    [
        ("sum=1234.5678", "sum=1234.5701", True),
        ("sum=1234.5678", "sum=1244.5678", False),
        ("0.13 3", "0.12 3.00001", True),
        ("0.13", "0.11", False),
        ("sum 2.5, residual 1.2e-09", "sum 2.5, residual -3e-10", True),
        ("mass 1.2e-09", "mass 3e-10", False),
        ("1.5", "nan", False),
        ("1e999", "1.5", False),
        ("checksum 4711", "checksum 4712", False),
        ("7 " * 200, "7 " * 199 + "8 ", True),
        ("7 " * 200, "7 " * 199 + "9 ", False),
    ],
)
def test_numbers_in_text_may_be_rounded_otherwise(run, untuned, tuned, is_same):
    assert (difference([run(untuned)] * 2, run(tuned), tolerant=True) is None) == is_same


def test_timings_are_guessed_only_where_no_run_could_show_them(run):
    long, tuned = replace(run("took 10 s\n"), seconds=10), run("took 5 s\n")
    assert difference([long, long], tuned) is None
    assert difference([long, replace(long, has_slow_clock=True)], tuned)


def test_the_difference_is_named(run):
    untuned = [run("a\nsum 5\n", out=b"\0abc")] * 2
    assert difference(untuned, run(status=-11)).startswith("it crashed with SIGSEGV")
    assert difference(untuned, run(status=None)).startswith("it did not finish")
    assert difference(untuned, run("a\nsum 6\n")).endswith("line 2: 'sum 6' for 'sum 5'")
    assert difference(untuned, run("a\nsum 5\n", out=None)) == "it did not write out"
    assert difference(untuned, run("a\nsum 5\n", out=b"\0abd")) == "out differs at byte 3"
    assert "in size" in difference(untuned, run("a\nsum 5\n", out=b"\0ab"))


@pytest.mark.parametrize("stamps", [(b"\1\2\3\4", b"\5\6\3\4", b"\0\0\7\4"), (b"9", b"10", b"100")])
def test_a_time_stamp_in_a_binary_file_is_ignored(run, stamps):
    def stamped(stamp, body=bytes(range(256))):
        return run(out=b"\0 time " + stamp + b" end\n" + body)

    untuned = [stamped(stamp) for stamp in stamps[:2]]
    assert difference(untuned, stamped(stamps[2])) is None
    assert difference(untuned, stamped(stamps[2], bytes([*range(255), 0])))


VALUES = np.random.default_rng(0).uniform(-1, 1, 2000)
RARELY = np.arange(2000) % 100 == 0


@pytest.mark.parametrize(
    ("kind", "old", "new", "is_rounding"),
    [
        ("<f4", VALUES, VALUES + 1e-6, True),
        (">f4", VALUES, VALUES + 1e-6, True),
        ("<f8", VALUES, VALUES + 1e-13, True),
        ("<f4", VALUES, VALUES + 0.05 * RARELY, False),
        ("<f8", VALUES, VALUES + 1e-4, False),
        ("<f4", VALUES, np.where(RARELY, np.nan, VALUES), False),
        ("<i2", VALUES * 30000, VALUES * 30000 + RARELY, True),
        ("<i2", VALUES * 30000, VALUES * 30000 + 3 * RARELY, False),
        ("u1", VALUES * 100 + 120, VALUES * 100 + 120 + RARELY, True),
        ("u1", VALUES * 100 + 120, VALUES * 100 + 121, False),
        ("<i4", VALUES * 1e6, VALUES * 1e6 + 5 * RARELY, False),
    ],
)
def test_floats_and_samples_in_binary_files_may_be_rounded(run, kind, old, new, is_rounding):
    untuned, tuned = (run(out=b"P5\0" + each.astype(kind).tobytes()) for each in (old, new))
    assert difference([untuned] * 2, tuned)
    assert (difference([untuned] * 2, tuned, tolerant=True) is None) == is_rounding

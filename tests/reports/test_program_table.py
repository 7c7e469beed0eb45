"""The table that ends the tuning of a whole program."""

from itercomp.core.errors import Location, Reason
from itercomp.core.program_record import FunctionResult, PermissionGain, ProgramRecord
from itercomp.output.program_table import program_table


def test_each_function_has_its_gain_or_its_reason_and_the_whole_comes_last() -> None:
    record = ProgramRecord(
        functions=(
            FunctionResult("matmul", 0.81, 3.24, change="loops rewritten"),
            FunctionResult("softmax", 0.1, 1.08, change="AVX2"),
            FunctionResult("expf", 0.026, reason=Reason("library", "it is in libm.so.6")),
        ),
        speedup=2.31,
        permissions=(PermissionGain("FP reassociate", 4.1),),
    )
    assert program_table(record) == [
        "function  share   gain  what was done, or why not",
        "matmul      81%   3.2x  loops rewritten",
        "softmax     10%  1.08x  AVX2",
        "expf       2.6%      -  it is in libm.so.6",
        "the whole program is 2.3x faster",
        "FP reassociate would give 4.1x",
    ]


def test_a_program_that_is_left_alone_says_why_and_what_to_do() -> None:
    reason = Reason("flat", "no function takes 3%", remedy="lower MIN_SHARE")
    assert program_table(ProgramRecord(reason=reason)) == [
        "the program is left as it is: no function takes 3%; lower MIN_SHARE"
    ]


def test_long_names_and_reasons_stay_whole_within_a_log_of_100_columns() -> None:
    name = "physics::broad_phase::SweepAndPrune::find_overlapping_pairs"
    reason = Reason("slow", "none of them was faster " * 9, Location("/a/long/way/pairs.cpp", 7))
    lines = program_table(
        ProgramRecord(functions=(FunctionResult(name, 0.5, reason=reason),), reason=reason)
    )
    assert name in lines
    assert " ".join(" ".join(lines).split()).count(f"pairs.cpp:7: {reason.text.strip()}") == 2
    assert max(len(f"-- itercomp: decoder: {line}") for line in lines) <= 100


def test_a_gain_that_was_not_measured_is_not_shown_as_none() -> None:
    record = ProgramRecord((FunctionResult("mix", 0.9, change="-O3"),), speedup=8.1)
    assert program_table(record)[1].split() == ["mix", "90%", "?", "-O3"]

"""Both passes of a profile-guided build compile one text."""

import pytest

from cached_tuning import COLUMNS, REWRITTEN, tune, write
from itercomp.toolchain.profiles import profile_pass, without_profiles


@pytest.mark.long
def test_the_second_pass_gets_what_the_first_built_whatever_it_asks_for(tmp_path):
    write(tmp_path, {"columns.c": COLUMNS})
    using = ("-fprofile-use=profiles", "-fprofile-correction", "-flto")
    assert (
        tune(tmp_path, *REWRITTEN, "--mode=cached", flags=("-fprofile-generate",)).parameters == {}
    )
    assert "profile was made with the original" in tune(tmp_path, *REWRITTEN, flags=using).said

    first = tune(tmp_path, *REWRITTEN, flags=("-fprofile-generate",))
    (copy,) = (tmp_path / "build").rglob("columns.c")
    profiled = copy.read_bytes()
    copy.unlink()
    second = tune(tmp_path, *REWRITTEN, "--budget=5", "--mode=retune", flags=using)
    assert first.parameters
    assert (second.executions, copy.read_bytes()) == (0, profiled)
    assert not list(tmp_path.rglob("*.gcda"))
    assert tune(tmp_path, *REWRITTEN).origin == "cache"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-fprofile-generate=a -fprofile-update=atomic", "generate"),
        ("-fprofile-instr-generate", "generate"),
        ("--coverage", "generate"),
        ("-fprofile-instr-use=a.profdata", "use"),
        ("-fbranch-probabilities", "use"),
        ("-fprofile-use -fno-profile-use", None),
        ("-fauto-profile=a", None),
    ],
)
def test_each_spelling_is_known(flags, expected):
    assert profile_pass(flags.split()) == expected
    assert without_profiles(["-O2", *flags.split()]) == ("-O2",)

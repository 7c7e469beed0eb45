import io
import json
from dataclasses import replace

import pytest

from itercomp.cli.console import StreamConsole
from itercomp.core.errors import UserError
from itercomp.core.outcome import Crashed, Trial, TuningRecord
from itercomp.core.spec import Effort
from itercomp.core.variant import Variant
from itercomp.request.options.keywords import read_keywords
from itercomp.request.options.settings import read_settings
from itercomp.request.request import CompileUnit, Request, TuneCall
from itercomp.run import run
from itercomp.store.cache import TuningCache
from itercomp.toolchain.compile_commands import from_flags
from itercomp.tuning.cache_query import asks_for_more
from itercomp.tuning.decision import Winner, header

LOOP = "void {}(int n, float *a) {{ for (int i = 0; i < n; i++) a[i] += 1; }}\n"
FILES = {
    "one.c": LOOP.format("scale") + LOOP.format("shift"),
    "two.c": "static " + LOOP.format("scale") + "void use(float *a) { scale(4, a); }\n",
    "three.c": '#include "inline.h"\nvoid call(float *a) { if (a) { inlined(4, a); } }\n',
    "inline.h": "static inline " + LOOP.format("inlined"),
}
RECORD = TuningRecord(Variant(), {}, None, "auto", Effort(), ())


@pytest.fixture
def ask(tmp_path):
    """Each C file is a target. The mode is cached unless a test is about a search."""
    units = []
    for name, text in FILES.items():
        source = tmp_path / name
        source.write_text(text)
        if source.suffix == ".c":
            command = from_flags(["cc"], ["-O2"], source, tmp_path)
            units.append(CompileUnit(command, source, tmp_path / "copies" / name, source.stem))

    def ask(*lines: str, mode: str = "cached"):
        calls = tuple(
            TuneCall(name, read_keywords(words, tmp_path, None), read_settings({"MODE": mode}))
            for name, *words in map(str.split, lines)
        )
        targets = {unit.target: unit.target for unit in units}
        request = Request(calls, tuple(units), tmp_path, tmp_path / "private", targets)
        response = run(request, TuningCache(tmp_path, pytest.fail), StreamConsole(io.StringIO()))
        result = (tmp_path / "itercomp" / calls[0].name / "result.json").read_text()
        return response, json.loads(result)

    return ask


@pytest.mark.parametrize(
    ("calls", "says"),
    [
        (["scale"], ["different definitions", "one.c (target one)", "two.c", "TARGET or SOURCE"]),
        (["shfit"], ["no source defines", "did you mean 'shift'?"]),
        (["shift TARGET two"], ["shift in", "one.c"]),
        (["shift TARGET one two"], ["'two' does not define"]),
        (["shift TARGET tow"], ["did you mean 'two'?"]),
        (["shift SOURCE four.c"], ["does not exist"]),
        (["shift SPEC none.yaml"], ["cannot read the spec"]),
        (["shift ARGS m=4"], ["'m'"]),
        (["one"], ["several functions with loops", "scale in", "shift in"]),
        (["shift", "SHIFT FUNCTION scale"], ["is taken"]),
        (["shift", "again FUNCTION shift"], ["already tuned"]),
        (["../up FUNCTION shift"], ["cannot be a kernel's name"]),
    ],
)
def test_a_call_that_finds_no_one_function_lists_the_candidates(ask, calls, says):
    with pytest.raises(UserError) as caught:
        ask(*calls)
    for part in says:
        assert part in f"{caught.value.cause} {caught.value.remedy}"


@pytest.mark.parametrize("call", ["scale TARGET two", "scale SOURCE two.c", "two"])
def test_a_target_or_source_chooses_between_definitions(ask, call):
    assert ask(call)[0].targets == ("two",)


def test_the_spec_beside_a_source_may_name_the_function(ask, tmp_path):
    (tmp_path / "fast.yaml").write_text("function: shift\n")
    response, _ = ask("fast")
    assert {tmp_path / "one.c", tmp_path / "fast.yaml"} <= set(response.inputs)


def test_a_function_in_a_header_is_left_with_the_reason(ask):
    assert ask("inlined")[1]["reason_code"] == "defined-in-header"


def test_a_fault_of_ours_builds_the_original_unless_required(ask, monkeypatch, tmp_path):
    monkeypatch.setattr("itercomp.search.kernel_search.search", lambda *_: 1 / 0)
    response, result = ask("shift", mode="auto")
    assert (response.swaps, result["reason_code"]) == ((), "internal-error")
    assert "ZeroDivisionError" in (tmp_path / "itercomp/shift/fault.txt").read_text()
    with pytest.raises(UserError, match="REQUIRED"):
        ask("shift REQUIRED", mode="auto")


def test_a_parameter_cannot_put_code_in_the_header():
    record = replace(RECORD, parameters={"TILE": 8, "ORDER": "ikj", "ODD": 'a"\n#error'})
    lines = header("my-fir", Winner(None, None, record, "cache"), {}).decode().splitlines()
    assert lines[1:] == [
        "#define ITERCOMP_MY_FIR_TUNED 1",
        "#define ITERCOMP_MY_FIR_TILE 8",
        "#define ITERCOMP_MY_FIR_ORDER ikj",
        r'#define ITERCOMP_MY_FIR_ODD "a\"\n#error"',
    ]


@pytest.mark.parametrize(
    ("before", "now", "goes_on"),
    [
        (Effort(3, 60), Effort(4, 60), True),
        (Effort(3, 60), Effort(None, 60), True),
        (Effort(3, 60), Effort(3, 90), False),
        (Effort(3, 60), Effort(2, 60), False),
        (Effort(None, 5), Effort(None, 9), True),
        (Effort(None, 5), Effort(None, 5), False),
        (Effort(9, 5), Effort(9, 4), False),
    ],
)
def test_a_search_goes_on_only_if_the_limit_that_stopped_it_is_raised(before, now, goes_on):
    record = replace(RECORD, effort=before, trials=(Trial({}, Crashed("")),) * 3)
    assert asks_for_more(now, record) == goes_on
    assert not asks_for_more(now, replace(record, exhausted=True))

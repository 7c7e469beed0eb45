"""Past a limit comes a clear refusal, or a search over flags."""

import pytest

from itercomp.compiler.analysis.nests import find_nests
from itercomp.core.errors import CannotTune
from itercomp.search.spaces.choice import choose_space
from itercomp.search.spaces.flags import FlagsSpace
from itercomp.target.machine import memory_bytes
from tuning_rig import SLOW_SCALE, Rig


def function(body):
    return f"void f(int n, float *a, const float *b)\n{{\n{body}\n}}\n"


LOOP = "for (int i = 0; i < n; i++)"


def space_of(tmp_path, body, **settings):
    job = Rig(tmp_path).job(function(body), "f", space=("loops", "flags"), **settings)
    return choose_space(job, {"n": 100})


def test_a_nest_with_too_many_statements_gets_flags_and_a_reason(tmp_path):
    space = space_of(tmp_path, LOOP + "{" + "a[i] += b[i];" * 97 + "}")
    assert isinstance(space, FlagsSpace)
    assert "96" in space.refusal.text


def test_a_long_expression_is_rewritten_and_an_endless_one_refused(tmp_path):
    def sum_of(terms):
        return f"{LOOP} a[i] = {' + '.join(['b[i]'] * terms)};"

    space = space_of(tmp_path, sum_of(200))
    assert space.variant(space.starts()[0]).rewrite
    with pytest.raises(CannotTune, match="nested too deeply"):
        space_of(tmp_path, sum_of(5000))


def test_of_a_nest_that_is_too_deep_the_inner_loops_are_read(tmp_path):
    loops = "".join(f"for (int i{k} = 0; i{k} < 2; i{k}++)" for k in range(9))
    job = Rig(tmp_path).job(function(f"{loops} {LOOP} a[i] += b[i];"), "f")
    (nest,) = find_nests(job.kernel, job.dialect, {"n": 100}, False).nests
    assert len(nest.operations[0].counters) == 8


def test_an_analysis_that_takes_too_long_falls_back_on_flags(tmp_path, monkeypatch):
    monkeypatch.setattr("itercomp.measure.analysis_time.ANALYSIS_SECONDS", 0)
    space = space_of(tmp_path, "for (int late = 3; late < n; late++) a[late] = 1;", limit=0)
    assert "could not be analysed in" in space.refusal.text


def test_inputs_that_would_fill_the_memory_are_not_made(tmp_path):
    rig = Rig(tmp_path)
    source = SLOW_SCALE.replace("int ", "long ")
    with pytest.raises(CannotTune, match="half of this machine's memory") as refusal:
        rig.search(rig.job(source, "scale", args={"m": memory_bytes() // 8000, "n": 1000}), {})
    assert "ARGS" in refusal.value.reason.remedy


@pytest.mark.parametrize(
    ("group", "file"),
    [("0::/a/b", "a/memory.max"), ("4:memory:/a", "memory/a/memory.limit_in_bytes")],
)
def test_a_containers_memory_limit_counts(tmp_path, group, file):
    for name, text in (("proc/self/cgroup", group), (f"sys/fs/cgroup/{file}", "1048576")):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text + "\n")
    assert memory_bytes(tmp_path) == 1 << 20

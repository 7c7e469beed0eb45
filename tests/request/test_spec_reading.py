from pathlib import Path

import pytest

from itercomp.core.errors import UserError
from itercomp.core.machine import Cache
from itercomp.core.spec import ArraySpec, Selection, Spec, Workload
from itercomp.request.options.keywords import read_keywords
from itercomp.request.options.merged import merge
from itercomp.request.options.settings import read_settings
from itercomp.request.options.spec_file import read_spec

SPEC = """\
# Größen
args: {n: 08, alpha: 0.5}
arrays:
  col:
    size: n + 1
    range: [0, n - 1]
  a: {fill: positive-definite}
assume:
  - n >= 4 && n % 2 == 0
no_alias: ON
heap: false
max_stack: 0x400
tolerance: {relative: 1e-5}
source: ../k.c
budget: 7
"""


@pytest.fixture
def options(tmp_path):
    def read(spec: str | bytes = "", words: str = ""):
        path = tmp_path / "k.yaml"
        path.write_bytes(spec.encode() if isinstance(spec, str) else spec)
        return merge(read_keywords(words.split(), Path("/project"), None), read_spec(path))

    return read


@pytest.mark.parametrize(
    "saved",
    [SPEC, SPEC.replace("\n", "\r\n"), SPEC.encode("utf-8-sig"), SPEC.encode("utf-16")],
    ids=["plain", "crlf", "byte-order-mark", "utf-16"],
)
def test_a_spec_reads_the_same_however_it_is_saved(options, tmp_path, saved):
    read = options(saved)
    assert read.spec == Spec(
        args={"n": 8, "alpha": 0.5},
        arrays={
            "col": ArraySpec("n + 1", ("0", "n - 1")),
            "a": ArraySpec(fill="positive-definite"),
        },
        assume=("n >= 4 && n % 2 == 0",),
        no_alias=True,
        heap=False,
        max_stack=1024,
        relative_tolerance=1e-5,
    )
    assert (read.source, read.budget) == (tmp_path / "../k.c", 7)


def test_a_keyword_wins_and_args_replaces_all_the_files_sizes(options):
    read = options(SPEC, "ARGS m=3 BUDGET 9 SOURCE a.c REQUIRED TARGET a B_B")
    assert (read.spec.args, read.budget, read.source) == ({"m": 3}, 9, Path("/project/a.c"))
    assert (read.required, read.target, read.spec.no_alias) == (True, ("a", "B_B"), True)


MIX = """\
args: {m: 2}
workloads: [{args: {n: 64}}, {args: {n: 9, m: 5}, weight: 3}]
cache: {size: 16384, ways: 4, line: 32}
alpha: 99.5%
beta: 0.25
strategy: window
filter: pre-mod
"""


def test_workloads_and_models_read_alike_from_a_spec_and_from_keywords(options):
    spec = options(MIX).spec
    assert spec.workloads == (Workload({"m": 2, "n": 64}), Workload({"m": 5, "n": 9}, 3))
    assert spec.cache == Cache(16384, 4, 32)
    assert spec.selection == Selection(alpha=0.995, beta=0.25, filter="pre-mod")
    words = "WORKLOADS m=2,n=64 m=5,n=9:3 CACHE size=16384 ways=4 line=32 ALPHA 0.995 BETA 25%"
    assert options(words=f"{words} STRATEGY window FILTER pre-mod").spec == spec


def test_args_replaces_the_files_workloads(options):
    spec = options(MIX, "ARGS n=7").spec
    assert (spec.args, spec.workloads) == ({"n": 7}, ())


@pytest.mark.parametrize(
    ("spec", "line", "says"),
    [
        ("seed: 1\nbugdet: 3", 2, "did you mean 'budget'?"),
        ("arrays:\n  x:\n    sise: n", 3, "did you mean 'size'?"),
        ("seed: 1\nheap: no\nseed: 2", 3, "given twice, first on line 1"),
        ("args:\n  n: many", 2, "n must be a number, not 'many'"),
        ("args: {n: 1,000}", 1, "must be a number"),
        ("args: n=5", 1, "must be a mapping"),
        ("args:\n\tn: 5", 2, "indent with spaces"),
        ("budget: 0", 1, "at least 1"),
        ("time_limit: nan", 1, "above 0"),
        ("workloads: []", 1, "is empty"),
        ("workloads:\n  - {weight: 2}", 2, "has no args"),
        ("workloads:\n  - {args: {n: 1}, weight: 0}", 2, "above 0"),
        ("cache: {size: 16384}", 1, "lacks ways and line"),
        ("cache: {size: 32, ways: 8, line: 64}", 1, "in bytes"),
        ("beta: 50", 1, "50%"),
        ("seed: 1\ngamma: 60%", 2, "above delta"),
        ("filter: pre-sim", 1, "'auto' takes no filter"),
        ("heap: maybe", 1, "true or false"),
        ("fp: exakt", 1, "did you mean 'exact'?"),
        ("assume:\n  - n >", 2, "cannot read the expression"),
        ("assume:\n  - ! n", 2, "in quotes"),
        ("assume:\n  - n ? 1 : 0", 2, "in quotes"),
        ("arrays: {x: {range: [0, min(n, 4)]}}", 1, "quotes around a comma"),
        ("- args", 1, "must be a mapping"),
        ("a: &a [*a]", 1, "nested too deeply"),
        ("threads: many", 1, "all, or a number"),
        ("strategy: tournament\nspace: tile-unroll", 2, "do not cover"),
        ("seed: 1\n# Größe".encode("latin-1"), 2, "save it as UTF-8"),
    ],
)
def test_a_mistake_in_a_spec_names_its_line_and_remedy(options, spec, line, says):
    with pytest.raises(UserError) as caught:
        options(spec)
    assert caught.value.location.line == line
    assert says in f"{caught.value.cause} {caught.value.remedy}"


def test_aliases_cannot_blow_a_spec_up(options):
    lines = [f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 10)}]" for i in range(12)]
    with pytest.raises(UserError, match="over 100,000 values"):
        options("\n".join(["a0: &a0 x", *lines]))


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("budget 3", "did you mean 'BUDGET'?"),
        ("SEED 1 2", "unknown keyword '2'"),
        ("SEED 1 SEED 2", "given twice"),
        ("BUDGET", "has no value"),
        ("ARGS n = 5", "<argument>=<value>"),
        ("ARGS n=5 n=6", "twice"),
        ("SPACE loop", "did you mean 'loops'?"),
        ("ISA native", "unknown ISA"),
    ],
)
def test_a_mistaken_keyword_is_refused(options, words, says):
    with pytest.raises(UserError) as caught:
        options(words=words)
    assert says in f"{caught.value.cause} {caught.value.remedy}"


@pytest.mark.parametrize("setting", [{"MODE": "of"}, {"REQUIRED": "so"}, {"TIME_LIMIT": "1m"}])
def test_a_mistaken_setting_is_refused_by_name(setting):
    with pytest.raises(UserError, match=f"ITERCOMP_{next(iter(setting))}"):
        read_settings(setting)

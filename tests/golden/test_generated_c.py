"""The C that is generated for each corpus kernel, at a fixed point of its space, is pinned.

The first line of each file in corpus/ holds the point, so a change to the models moves nothing.
`scripts/test tests/golden --update-golden` writes the files again, for `git diff` to show.
"""

import json
import platform
from pathlib import Path

import pytest
import yaml

from itercomp.compiler.choices.hot_nests import find_hot_nests
from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.spaces.loops import LoopsSpace
from itercomp.core.machine import Cache, Machine
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import compiler_options
from itercomp.search.strategies.imported import by_name, imported_points
from projects import ROOT
from support import kernel_of

SOURCES = sorted((ROOT / "kernels/corpus").glob("*.c"))
GOLDEN = Path(__file__).with_name("corpus")
FLAGS = "-O3", "-march=haswell"
MACHINE = Machine("a CPU", "key", (Cache(32768, 8, 64), Cache(1 << 19, 8, 64)), 2, "AVX2", 32)

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the files are for x86-64")


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_the_generated_c_is_as_pinned(source, request):
    golden, spec_path = GOLDEN / source.name, source.with_suffix(".yaml")
    args = yaml.safe_load(spec_path.read_text())["args"]
    kernel, command, dialect = kernel_of(source, source.stem, FLAGS)
    spec = Spec(args=args, space=("loops",))
    job = Job(source.stem, kernel, command, dialect, MACHINE, spec, spec_path, "contract", Effort())
    # `choose_space` would also rank the starting points, which takes most of the time.
    space = LoopsSpace(find_hot_nests(kernel, compiler_options(job), args), earlier=())
    if golden.exists():
        named = json.loads(golden.read_text().partition("\n")[0].removeprefix("//"))
        points = imported_points(space, [named])
        assert points, "the pinned point is no longer in the space"
    else:
        points = space.starts()

    lines = splice(source, [(kernel, space.variant(points[0]).rewrite)]).decode().splitlines()
    # A #line holds the checkout's path.
    kept = (line for line in lines if not line.startswith("#line"))
    text = "\n".join([f"// {json.dumps(by_name(space, points[0]))}", *kept, ""])
    assert f"itercomp_{source.stem}_" in text
    if request.config.getoption("--update-golden"):
        golden.write_text(text)
    assert text == golden.read_text()

"""Verdicts on pinned variants of real C, with no search."""

from contextlib import contextmanager
from dataclasses import replace

from itercomp.core.project import Project
from itercomp.core.variant import Variant
from itercomp.job.inputs import Driver
from itercomp.measure.verification import Verified
from itercomp.measure.workloads import with_fair_inputs
from itercomp.search.preparation import prepared
from itercomp.search.verdicts.verdicts import Verdicts
from tuning_rig import Listed, Rig

PASSES = "passes"


@contextmanager
def mix_of(folder, source, flags=("-O2",), driver="", other="", **settings):
    """For the function `f`. `other` is a second source of its target."""
    rig = Rig(folder)
    job = rig.job("#include <stdint.h>\n" + source, "f", flags, **settings)
    if driver:
        (folder / "driver.c").write_text(driver)
        job = replace(job, inputs=Driver(folder / "driver.c"))
    if other:
        (folder / "other.c").write_text("#include <stdint.h>\n" + other)
        commands = job.command, replace(job.command, source=folder / "other.c")
        job = replace(job, project=Project(target="app", commands={"app": commands}))
    with prepared(with_fair_inputs(job), folder / "work", rig, lambda *_: Listed({})) as (mix, _):
        yield mix


def judged(mix, *variants):
    """Each one's fault, or PASSES."""
    verdicts = map(Verdicts(mix).of, variants)
    return [PASSES if isinstance(each, Verified) else each.detail for each in verdicts]


def with_values(folder, source, original, *values, **settings):
    """The verdict on each value of the macro `M`. Under this objective, speed plays no part."""
    source = f"#ifndef M\n#define M {original}\n#endif\n{source}"
    with mix_of(folder, source, params={"M": values}, objective="size", **settings) as mix:
        return judged(mix, *(Variant(macros={"M": value}) for value in values))

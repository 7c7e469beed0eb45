"""Takes a program's tuned files from the units that were measured to those of the build."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune
from itercomp.core.folder_names import FolderNames
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.job.tuned_files import made_exact
from itercomp.job.unit_premise import Recipe, UnitPremise
from itercomp.request.program import Program
from itercomp.request.request import CompileUnit
from itercomp.tuning.programs.decision import ChangedFile
from itercomp.tuning.programs.query import TunedProgram


def changed_files(
    tuned: TunedProgram, job: ProgramJob, built: Program, folders: FolderNames, probe: Path | None
) -> Iterator[ChangedFile]:
    """`built` is the job's program as the build compiles it, and `probe` the nested build."""
    own = {unit.copy: unit for unit in built.units}
    for unit, file in tuned.files.items():
        base, label = job.base.get(unit, TunedFile()), job.program.label(unit)
        text = file.text or base.text
        if text and probe:
            text = text.replace(os.fsencode(probe), os.fsencode(built.build))
        file = replace(file, text=text)
        if (text, file.flags) == (base.text, base.flags):
            continue
        premise = None
        if text or file.flags != file.untuned_flags:
            winners = [winner for winner in tuned.record.winners if winner.place.unit == label]
            before = file.flags[: len(file.flags) - len(tuned.record.flags.get(label, ()))]
            recipe = None if base.text else Recipe.of(winners, before, file.inlined)
            premise = UnitPremise.of(unit.command, file, folders, recipe)
        yield ChangedFile(own[unit.copy], file, base, premise)


def exact_files(
    units: Iterable[CompileUnit], earlier: Mapping[Path, TunedFile]
) -> Iterator[ChangedFile]:
    """FP exact is a promise about results, so it holds also for files that nothing has tuned."""
    for unit in units:
        base = earlier.get(unit.copy, TunedFile())
        with suppress(CannotTune):  # An unknown compiler may not take our flags.
            if exact := made_exact(unit, base):
                yield ChangedFile(unit, exact, base, None)

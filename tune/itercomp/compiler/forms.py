"""The printer and the checker of each thing that a pass can return."""

from collections.abc import Mapping

from itercomp.compiler.analysis.nests import Findings
from itercomp.compiler.ir.checking import check_finished, check_nest, check_schedule, require
from itercomp.compiler.ir.lowered import checker, printer
from itercomp.compiler.ir.printing import show_nest, show_scheduled
from itercomp.compiler.ir.schedule import ScheduledNest
from itercomp.compiler.passes import Form
from itercomp.core.variant import Rewrite


def _show_findings(findings: Findings) -> str:
    refusals = (f"refused: {reason}" for reason in findings.refusals)
    return "\n\n".join([*map(show_nest, findings.nests), *refusals]) or "no nests"


def _check_findings(findings: Findings) -> None:
    for nest in findings.nests:
        check_nest(nest)


def _show_structures(found: Mapping[str, ScheduledNest]) -> str:
    return "\n\n".join(f"{name}: {show_scheduled(each)}" for name, each in found.items())


def _check_structures(found: Mapping[str, ScheduledNest]) -> None:
    for each in found.values():
        check_schedule(each)


def _show_rewrite(rewrite: Rewrite) -> str:
    calls = (f"/* before loop {r.first + 1}: {r.call} */" for r in rewrite.replacements)
    return "\n".join([rewrite.helpers, *calls])


def _check_rewrite(rewrite: Rewrite) -> None:
    loops = [n for each in rewrite.replacements for n in range(each.first, each.last + 1)]
    require(len(loops) == len(set(loops)), "two calls stand for one loop")


FINDINGS = Form(_show_findings, _check_findings)
NEST = Form(show_nest, check_nest)
STRUCTURES: Form[Mapping[str, ScheduledNest]] = Form(_show_structures, _check_structures)
SCHEDULE = Form(show_scheduled, check_schedule)
FINISHED = Form(show_scheduled, check_finished)  # a schedule with nothing left to choose
LOWERED = Form(printer.show, checker.check)
C_CODE = Form(_show_rewrite, _check_rewrite)

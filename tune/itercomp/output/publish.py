"""Tells the user, and the build, what became of a kernel."""

from collections.abc import Sequence

from itercomp.core.errors import Reason, UserError
from itercomp.core.files import write_if_changed
from itercomp.core.meter import EMULATED_WARNING
from itercomp.core.progress import Console, Progress
from itercomp.job.flags import unoptimised
from itercomp.lock.entry import RESULT, LockEntry
from itercomp.output import results as outputs
from itercomp.output.headers import KernelResult, write_headers
from itercomp.request.locate import LocatedKernel
from itercomp.request.request import Request
from itercomp.store.cache import TuningCache
from itercomp.tuning.cache_query import Winner
from itercomp.tuning.kernel_tuner import Decision


def _winners(verdicts: Sequence[Decision]) -> list[Winner]:
    return [verdict.outcome for verdict in verdicts if isinstance(verdict.outcome, Winner)]


def write_outputs(settled: KernelResult, request: Request, cache: TuningCache) -> None:
    name, winners = settled.kernel.call.name, _winners(settled.verdicts)
    executions = sum(winner.record.executions for winner in winners if winner.origin == "tuned")
    shown = settled.shown.outcome
    if isinstance(shown, LockEntry):
        result = shown.text(RESULT)
    else:
        result = outputs.result(name, settled.kernel.options.spec, shown, executions)
    write_headers(settled, request.include)
    write_if_changed(outputs.result_path(request.build, name), result)
    cache.put_result(name, result)


def say_why_untuned(
    kernel: LocatedKernel, verdicts: Sequence[Decision], progress: Progress
) -> None:
    said = set()
    for verdict in [verdict for verdict in verdicts if verdict.unit.selected] or verdicts[:1]:
        reason = verdict.outcome
        if not isinstance(reason, Reason) or reason in said:
            continue
        said.add(reason)
        # A debug build has asked not to be optimised, which REQUIRED does not overrule.
        if kernel.required and not unoptimised(verdict.unit):
            raise UserError(
                f"'{kernel.call.name}' is REQUIRED, but is left untuned: {reason.text}",
                reason.remedy or "without REQUIRED, the original is built",
                reason.location or kernel.call.location,
            )
        is_alone = all(isinstance(each.outcome, Reason) for each in verdicts)
        where = "" if is_alone else f" for {verdict.unit.target}"
        remedy = f"; {reason.remedy}" if reason.remedy else ""
        progress.say(f"the original is built{where}: {reason}{remedy}")


def warn_of_winners(kernel: LocatedKernel, verdicts: Sequence[Decision], console: Console) -> None:
    if any(winner.record.metric == "emulated-seconds" for winner in _winners(verdicts)):
        console.warn(f"{kernel.call.name}: {EMULATED_WARNING}")
    limit = kernel.options.spec.max_code_size
    size = max((winner.record.code_size or 0 for winner in _winners(verdicts)), default=0)
    if limit is not None and size > limit:
        console.warn(
            f"'{kernel.call.name}' is built as it is, with {size:,} bytes, which exceeds"
            f" MAX_CODE_SIZE {limit}; raise the limit, or compile the file with -Os"
        )

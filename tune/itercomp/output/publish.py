"""Tells the user, and the build, what became of a kernel."""

from collections.abc import Sequence

from itercomp.core.errors import Reason, UserError
from itercomp.core.files import write_if_changed
from itercomp.core.header import header_path, header_text
from itercomp.core.meter import EMULATED_WARNING
from itercomp.core.progress import Console, Progress
from itercomp.job.flags import unoptimised
from itercomp.lock.entry import RESULT, LockEntry
from itercomp.output import results as outputs
from itercomp.output.headers import write_headers
from itercomp.request.kernels import FoundKernels
from itercomp.request.locate import LocatedKernel
from itercomp.store.cache import TuningCache
from itercomp.tuning.decision import Decision, KernelResult, Winner


def write_results(results: Sequence[KernelResult], found: FoundKernels, cache: TuningCache) -> None:
    """Each kernel's header and result.json."""
    request = found.request
    for untuned in found.untuned:
        name = untuned.call.name
        write_if_changed(header_path(request.include, name), header_text(name, untuned.macros))
        text = outputs.result(name, untuned.spec, untuned.reason, executions=0)
        write_if_changed(outputs.result_path(request.build, name), text)
    for result in results:
        name, shown = result.kernel.call.name, result.shown.outcome
        searched = (winner.record for winner in result.winners if winner.origin == "tuned")
        if isinstance(shown, LockEntry):
            text = shown.text(RESULT)
        else:
            executions = sum(record.executions for record in searched)
            text = outputs.result(name, result.kernel.options.spec, shown, executions)
        write_headers(result, request.include)
        write_if_changed(outputs.result_path(request.build, name), text)
        cache.put_result(name, text)


def report(result: KernelResult, console: Console) -> None:
    """Raises `UserError` for a REQUIRED kernel that is left untuned."""
    _say_why_untuned(result.kernel, result.decisions, result.progress)
    _warn_of_winners(result.kernel, result.winners, console)


def _say_why_untuned(
    kernel: LocatedKernel, decisions: Sequence[Decision], progress: Progress
) -> None:
    said = set()
    for decision in [decision for decision in decisions if decision.unit.selected] or decisions[:1]:
        reason = decision.outcome
        if not isinstance(reason, Reason) or reason in said:
            continue
        said.add(reason)
        # A debug build has asked not to be optimised, which REQUIRED does not overrule.
        if kernel.required and not unoptimised(decision.unit):
            raise UserError(
                f"'{kernel.call.name}' is REQUIRED, but is left untuned: {reason.text}",
                reason.remedy or "without REQUIRED, the original is built",
                reason.location or kernel.call.location,
            )
        is_alone = all(isinstance(each.outcome, Reason) for each in decisions)
        where = "" if is_alone else f" for {decision.unit.target}"
        remedy = f"; {reason.remedy}" if reason.remedy else ""
        progress.say(f"the original is built{where}: {reason}{remedy}")


def _warn_of_winners(kernel: LocatedKernel, winners: Sequence[Winner], console: Console) -> None:
    if any(winner.record.metric == "emulated-seconds" for winner in winners):
        console.warn(f"{kernel.call.name}: {EMULATED_WARNING}")
    limit = kernel.options.spec.max_code_size
    size = max((winner.record.code_size or 0 for winner in winners), default=0)
    if limit is not None and size > limit:
        console.warn(
            f"'{kernel.call.name}' is built as it is, with {size:,} bytes, which exceeds"
            f" MAX_CODE_SIZE {limit}; raise the limit, or compile the file with -Os"
        )

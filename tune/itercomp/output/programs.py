"""Serves a request's programs once its kernels are served, and adds them to the response."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.core.errors import Reason, UserError
from itercomp.core.files import write_if_changed
from itercomp.core.meter import EMULATED_WARNING
from itercomp.core.progress import Console
from itercomp.core.snapshot import Edited, Snapshot, without_dots
from itercomp.job.file_settings import FileSettings
from itercomp.job.program_job import TunedFile
from itercomp.lock.plan import LockPlan
from itercomp.output.instructions import Response
from itercomp.output.lock_drafts import write_plan
from itercomp.output.program_drafts import plan_program
from itercomp.output.program_results import program_result, program_result_path, write_untuned
from itercomp.output.program_swaps import with_program_swaps, write_program_copies
from itercomp.output.program_table import program_table
from itercomp.request.request import Request
from itercomp.tuning.decision import KernelResult
from itercomp.tuning.faults import fault_log, reason_for_fault
from itercomp.tuning.programs.decision import EarlierCalls, ProgramDecision, ProgramResult
from itercomp.tuning.programs.tuner import ProgramTuner

_UNFINISHED = Reason("error", "the configure step did not finish")
# The user has something to mend, which one line among the build's others would not get across.
_FAILURES = (
    "program-failed", "program-hangs", "program-needs-input", "build-failed", "cannot-run",
    "runner-failed", "internal-error",
)  # fmt: skip


def earlier_calls(
    kernels: Sequence[KernelResult], files: FileSettings, response: Response
) -> EarlierCalls:
    earlier = EarlierCalls(kernels)
    for swap in response.swaps:
        text = swap.copy.read_bytes() if swap.rewritten else None
        untuned = files.flags.get(swap.copy, swap.fallback_flags)
        earlier.files[swap.copy] = TunedFile(text, swap.flags, untuned_flags=untuned)
    for each in kernels:
        for unit in each.kernel.units:
            earlier.add_functions(unit, [each.kernel.function])
    return earlier


def begin_programs(request: Request) -> None:
    """So that each program.json exists, however this request ends."""
    for call in request.programs:
        if not program_result_path(request.build, call.target).exists():
            write_untuned(call, _UNFINISHED, request.build)


def serve_programs(
    tuner: ProgramTuner, response: Response, plan: LockPlan | None, console: Console
) -> Response:
    """`response` and `plan` are those of the kernels."""
    request, results = tuner.request, []
    for call in request.programs:
        try:
            results.append(tuner.tune(call))
        except UserError as error:
            write_untuned(call, Reason("error", error.cause, remedy=error.remedy), request.build)
            raise
        _write_result(results[-1], tuner)
        _report(results[-1], console)

    swaps = with_program_swaps(response.swaps, results, request)
    # The swaps have taken their digests, so whatever is saved after this will not fit them.
    if saved := _saved(results, tuner):
        for result in results:
            _drop(result, saved, console)
            _write_result(result, tuner)
        swaps = with_program_swaps(response.swaps, (), request)
    write_program_copies(response.swaps, results)
    if plan:
        for result in results:
            _plan(plan, result, request)
        write_plan(plan, request)

    decisions = [decision for result in results for decision in result.decisions]
    read = (p for d in decisions for p in (*d.snapshot.files, *d.inputs, *d.lookup.miss.files))
    watched = [path for path in dict.fromkeys(map(without_dots, read)) if not request.is_ours(path)]
    was_edited = any(each.refusal and each.refusal.code == "edited" for each in decisions)
    calls = (call for call in request.programs if call.settings.mode != "off")
    return replace(
        response,
        swaps=swaps,
        inputs=tuple(dict.fromkeys((*response.inputs, *(p for p in watched if p.is_file())))),
        outdated=response.outdated or bool(saved) or was_edited,
        program_locks={call.target: call.lock for call in calls if call.lock},
    )


def _plan(plan: LockPlan, result: ProgramResult, request: Request) -> None:
    """A fault here costs the lock, and not the build."""
    try:
        plan_program(plan, result, request)
    except Exception as fault:
        reason = reason_for_fault(fault, fault_log(request.build, result.call.target))
        plan.refusals.append(f"'{result.call.target}' cannot be locked: {reason.text}")


def _saved(results: Sequence[ProgramResult], tuner: ProgramTuner) -> Reason | None:
    """A program's text may hold a kernel's or another program's, so their files count too."""
    if not results:
        return None
    snapshots: list[Snapshot] = [d.snapshot for each in results for d in each.decisions]
    snapshots += (d.snapshot for each in tuner.earlier.kernels for d in each.decisions)
    changed = (path for snapshot in snapshots for path in snapshot.changed())
    return next((Edited(path).reason for path in changed if not tuner.request.is_ours(path)), None)


def _drop(result: ProgramResult, reason: Reason, console: Console) -> None:
    for at, decision in enumerate(result.decisions):
        if decision.changed:
            record = ProgramDecision.untuned(reason).record
            result.decisions[at] = replace(decision, origin="untuned", record=record, changed=())
            console.progress(result.call.target).say(f"the original is built: {reason}")


def _write_result(result: ProgramResult, tuner: ProgramTuner) -> None:
    target, text = result.call.target, program_result(result.call, result.shown)
    write_if_changed(program_result_path(tuner.request.build, target), text)
    if result.call.settings.mode != "off":
        tuner.cache.programs.put_result(target, text)


def _report(result: ProgramResult, console: Console) -> None:
    """Raises `UserError` for a REQUIRED program that is left untuned."""
    call, progress = result.call, console.progress(result.call.target)
    decisions = [each for each in result.decisions if not each.is_exempt] or [result.shown]
    for decision in decisions:
        if len(decisions) > 1 and decision.origin != "lock":
            progress.say(f"in {decision.config}:")
        if reason := decision.refusal:
            if call.required and not decision.is_exempt:
                raise UserError(
                    f"'{call.target}' is REQUIRED, but is left untuned: {reason.text}",
                    reason.remedy or "without REQUIRED, the original is built",
                    call.location,
                )
            if reason.code in _FAILURES:
                text = f"'{call.target}' is left untuned: {reason}"
                console.warn(f"{text}\n{reason.remedy}" if reason.remedy else text)
            elif reason.code != "off":
                remedy = f"; {reason.remedy}" if reason.remedy else ""
                progress.say(f"the original is built: {reason}{remedy}")
        elif decision.origin != "lock":
            if decision.origin == "cache":
                is_raced = decision.is_raced
                progress.say("from the cache:" if is_raced else "from the cache, not raced again:")
            for line in program_table(decision.record):
                progress.say(line)
    if any(each.metric == "emulated-seconds" for each in result.decisions):
        console.warn(f"{call.target}: {EMULATED_WARNING}")

"""A whole request: find each kernel, get its winner, and write what the build needs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from itercomp.core.errors import UserError
from itercomp.core.generator import generator_digest
from itercomp.core.params import first_values, macro_prefix
from itercomp.core.progress import Console, Silent
from itercomp.core.snapshot import Snapshot
from itercomp.job.files import FileSettings, settle_files
from itercomp.job.flags import level_note, unoptimised
from itercomp.job.header_readers import HeaderReaders
from itercomp.lock.lookup import Lookup, look_up, report_miss
from itercomp.output.copy import winning_macros
from itercomp.output.headers import KernelResult, headers_for
from itercomp.output.instructions import BuildOrder, Response
from itercomp.output.outdated import drop_edited, drop_misread
from itercomp.output.overview import overview
from itercomp.output.publish import say_why_untuned, warn_of_winners, write_outputs
from itercomp.output.response import respond
from itercomp.output.untuned import leave_off
from itercomp.request.depends import build_first
from itercomp.request.last_good import LastGood, as_reason, last_good
from itercomp.request.locate import LocatedKernel, locate, parse_ahead
from itercomp.request.macros import shared_macros
from itercomp.request.options.merged import merge
from itercomp.request.options.settings import Mode
from itercomp.request.request import CompileUnit, Request, TuneCall
from itercomp.request.untuned_headers import with_untuned_headers, write_private_header
from itercomp.store.cache import TuningCache
from itercomp.tuning import retune
from itercomp.tuning.cache_query import Winner
from itercomp.tuning.kernel_tuner import Decision, KernelTuner
from itercomp.tuning.resources import RemoteSearch, Resources
from itercomp.tuning.shared_flags import KernelInFile, agreed_records
from itercomp.tuning.time_budget import LEAST_SECONDS, TimeBudget, expected_saving

Tuned = tuple[KernelTuner, KernelResult]


def run(
    request: Request, cache: TuningCache, console: Console, workers: RemoteSearch | None = None
) -> Response:
    _check_names(request.calls)
    request = with_untuned_headers(request)
    off = [call for call in request.calls if call.settings.mode == "off"]
    kernels, lost = _located([call for call in request.calls if call not in off], request, console)
    specs = {kernel.call.name: Snapshot.of([kernel.spec_path]) for kernel in kernels}
    files = settle_files(kernels)
    left_off = [leave_off(call, request) for call in off]
    for call in off:
        retune.forget(call, request)
    modes = {kernel.call.name: retune.acting_mode(kernel.call, request) for kernel in kernels}
    lookups = look_up(kernels, modes, request)
    readers = HeaderReaders(kernels, request)
    kernels = readers.in_order()
    allowance = TimeBudget(request.total_time_limit) if request.total_time_limit else None

    def tune(
        kernel: LocatedKernel, mode: Mode, done: Sequence[Tuned], ahead: bool = False
    ) -> Tuned:
        shown, means = Silent() if ahead else console, Resources(allowance, workers, ahead)
        tuner = KernelTuner(kernel, mode, request, cache, shown.progress(kernel.call.name), means)
        return tuner, _tune(tuner, files, lookups, readers, [each for _, each in done], shown)

    tuned: list[Tuned] = []
    foreseen: list[Tuned] = []
    for kernel in kernels if allowance or workers else ():
        foreseen.append(tune(kernel, modes[kernel.call.name], foreseen, ahead=True))
    try:
        for kernel in kernels:
            for text in shared_macros(kernel, request.units):
                console.warn(text)
            tuned.append(tune(kernel, modes[kernel.call.name], tuned))
            tuner, own = tuned[-1]
            say_why_untuned(kernel, own.verdicts, tuner.progress)
            warn_of_winners(kernel, own.verdicts, console)
            retune.note(kernel.call, own.verdicts, request, console)
        for index in _second_round(tuned, allowance) if allowance else ():
            again = tune(kernels[index], "auto", tuned[:index])
            if all(isinstance(verdict.outcome, Winner) for verdict in again[1].verdicts):
                tuned[index] = again
        for copy in files.flags:
            _agree_on_flags(copy, tuned, cache)
        settled = [each for _, each in tuned]
        progress = {tuner.located.call.name: tuner.progress for tuner, _ in tuned}
        outdated = drop_edited(settled, specs, request, progress)
        drop_misread(settled, readers, progress)
    finally:
        for _, each in tuned:
            write_outputs(each, request, cache)
    for line in overview({s.kernel.call.name: s.verdicts for s in settled}) if allowance else ():
        console.progress("all").say(line)
    return replace(respond(settled, left_off, lost, files, request), outdated=outdated)


def _located(
    calls: Sequence[TuneCall], request: Request, console: Console
) -> tuple[list[LocatedKernel], list[tuple[BuildOrder, LastGood]]]:
    """The kernels, and what is left of the calls that an edit has broken."""
    parse_ahead(calls, request)
    kernels, lost = [], []
    for call in calls:
        served = last_good(call, request)
        try:
            kernel = _prepared(call, request)
            if served and kernel.options.spec.params:
                settle_files([kernel])
            kernels.append(kernel)
        except UserError as error:
            if served is None:
                raise
            reason = as_reason(error)
            console.progress(call.name).say(f"the original is built: {reason}; {reason.remedy}")
            lost.append((leave_off(call, request, reason, served.defaults), served))
    return kernels, lost


def _second_round(tuned: Sequence[Tuned], allowance: TimeBudget) -> Iterator[int]:
    """The kernels that the total cut short, the most promising first, while time is left."""
    hopes = {
        index: expected_saving(verdict.outcome.record)
        for index, (tuner, own) in enumerate(tuned)
        for verdict in own.verdicts[:1]
        if isinstance(verdict.outcome, Winner) and verdict.outcome.origin == "tuned"
        # Other macros would void the winners of the file's other kernels.
        if verdict.outcome.record.effort.total and not tuner.located.options.spec.params
    }
    order = sorted(filter(hopes.get, hopes), key=lambda index: -hopes[index])
    allowance.is_second_round, allowance.waiting = True, len(order)
    return takewhile(lambda _: allowance.remaining() >= LEAST_SECONDS, order)


def _prepared(call: TuneCall, request: Request) -> LocatedKernel:
    """The source itself may be generated, and its spec is found only with it."""
    named = merge(call.keywords, None).depends
    build_first(call, named, request)
    kernel = locate(call, request)
    if not named:
        build_first(call, kernel.options.depends, request)
    write_private_header(call, first_values(kernel.options.spec.params), request)
    return kernel


def _check_names(calls: Sequence[TuneCall]) -> None:
    seen: dict[str, TuneCall] = {}
    for call in calls:
        if not re.fullmatch(r"\w[\w.+-]*", call.name, re.ASCII):
            raise UserError(
                f"'{call.name}' cannot be a kernel's name, which becomes a file's",
                "use letters, digits and _ . + - only",
                call.location,
            )
        first = seen.setdefault(macro_prefix(call.name), call)
        if first is not call:
            raise UserError(
                f"the kernel name '{call.name}' is taken by '{first.name}' at {first.location}",
                "make one call for all targets, or rename one: itercomp_tune(<name> FUNCTION ...)",
                call.location,
            )


def _agree_on_flags(copy: Path, tuned: Sequence[Tuned], cache: TuningCache) -> None:
    places = [
        (
            own,
            at,
            KernelInFile(verdict.outcome, tuner.mode != "cached", tuner.work_dir, tuner.progress),
        )
        for tuner, own in tuned
        for at, verdict in enumerate(own.verdicts)
        if verdict.unit.copy == copy and isinstance(verdict.outcome, Winner)
    ]
    records = agreed_records([sharer for _, _, sharer in places], cache)
    for (own, at, sharer), record in zip(places, records, strict=True):
        own.verdicts[at] = replace(own.verdicts[at], outcome=replace(sharer.winner, record=record))


def _tune(
    tuner: KernelTuner,
    files: FileSettings,
    lookups: Mapping[tuple[str, Path], Lookup],
    readers: HeaderReaders,
    others: Sequence[KernelResult],
    console: Console,
) -> KernelResult:
    """`others` are the kernels that were tuned before."""
    kernel, flags = tuner.located, files.flags
    if sign := kernel.call.settings.mode_set_by:
        tuner.progress.say(
            f"{sign} is set, so the mode is portable: nothing depends on this machine."
            " ITERCOMP_MODE=auto tunes"
        )
    if note := level_note(kernel.units[0], flags[kernel.units[0].copy]):
        tuner.progress.say(note)
    settled = KernelResult(kernel, [], files.defaults[kernel.call.name])
    verdicts, earlier = settled.verdicts, [verdict for each in others for verdict in each.verdicts]
    for unit in kernel.units:
        seen = headers_for(unit, readers.read_by(unit), others)
        settled.seen[unit.copy] = {**readers.untuned(unit), **seen}
        lookup = lookups.get((kernel.call.name, unit.copy))
        if lookup and lookup.entry and lookup.entry.winning.source:
            locked = {**readers.untuned(unit), **lookup.entry.seen}
            if names := readers.differing(unit, locked, seen):
                changes = tuple(f"the winner of '{name}'" for name in names)
                lookup = replace(lookup, entry=None, changes=changes, stale=True)
            else:
                settled.seen[unit.copy] = locked
        if lookup and (verdict := _from_lock(tuner, unit, lookup, console)):
            verdicts.append(verdict)
        elif unit.selected or not verdicts:
            added = flags[unit.copy] + winning_macros(unit, earlier)
            verdict = _verdict(tuner, readers.seeing(unit, seen), added, verdicts)
            watched = verdict.watched + (lookup.files if lookup else ())
            verdicts.append(replace(verdict, unit=unit, watched=watched))
        elif reason := unoptimised(unit):
            verdicts.append(Decision(unit, reason))
    return settled


def _verdict(
    tuner: KernelTuner, unit: CompileUnit, added: tuple[str, ...], earlier: list[Decision]
) -> Decision:
    try:
        return tuner.verdict(unit, added, earlier)
    except UserError as error:
        if not (served := last_good(tuner.located.call, tuner.request)):
            raise
        return Decision(unit, as_reason(error), watched=tuple(map(Path, served.inputs)))


def _from_lock(
    tuner: KernelTuner, unit: CompileUnit, lookup: Lookup, console: Console
) -> Decision | None:
    """None where the mode goes on to the cache."""
    if lookup.entry:
        tuner.progress.say(f"from the lock: {lookup.entry.winning.summary}")
        if lookup.entry.winning.source and lookup.entry.winning.generator != generator_digest():
            tuner.progress.say(
                "another version of itercomp wrote that code; ITERCOMP_MODE=retune makes it anew"
            )
    outcome = lookup.entry or report_miss(
        tuner.located, lookup, tuner.mode, tuner.request, console, tuner.progress
    )
    return Decision(unit, outcome, lookup.files, snapshot=lookup.snapshot) if outcome else None

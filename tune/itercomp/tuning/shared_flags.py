"""Chooses one set of compiler flags for the kernels that share a file.

Each proposes the set that it found. A set stands if it slows no other kernel, and of those that
stand, the best for all together is taken.
"""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.outcome import Outcome, Timed, TuningRecord
from itercomp.core.progress import Progress
from itercomp.core.space import Value
from itercomp.core.variant import Variant
from itercomp.job.calling_program import calling_program
from itercomp.search.spaces.flags import PREFIX
from itercomp.store.cache import TuningCache
from itercomp.tuning.context import TuningContext
from itercomp.tuning.decision import KernelResult, Winner

HARMLESS = 1.04  # times a kernel's time without the flags


@dataclass(frozen=True, slots=True)
class KernelInFile:
    winner: Winner
    may_measure: bool
    work_dir: Path
    progress: Progress


def agree_on_flags(results: Sequence[KernelResult], context: TuningContext) -> None:
    """Replaces the winners whose flags the rest of their file does not take."""
    for copy in context.files.flags:
        places, kernels = [], []
        for result in results:
            may_measure, folder = result.mode != "cached", context.work_dir(result.kernel)
            for at, decision in enumerate(result.decisions):
                if decision.unit.copy == copy and isinstance(decision.outcome, Winner):
                    places.append((result.decisions, at))
                    kernels.append(
                        KernelInFile(decision.outcome, may_measure, folder, result.progress)
                    )
        records = _agreed_records(kernels, context.cache)
        for (decisions, at), kernel, record in zip(places, kernels, records, strict=True):
            decisions[at] = replace(decisions[at], outcome=replace(kernel.winner, record=record))


def _agreed_records(kernels: Sequence[KernelInFile], cache: TuningCache) -> list[TuningRecord]:
    records = [kernel.winner.record for kernel in kernels]
    proposals = {record.variant.flags: record for record in records if record.variant.flags}
    if len(kernels) < 2 or not proposals:
        return records
    standing = []
    for flags, proposal in proposals.items():
        named = {k: value for k, value in proposal.parameters.items() if k.startswith(PREFIX)}
        adopted = [_adopted(kernel, flags, named, cache) for kernel in kernels]
        if all(adopted):
            standing.append([record for record in adopted if record])
    agreed = max(
        standing,
        key=lambda each: math.prod(record.speedup for record in each),
        default=[record.without_flags() for record in records],
    )
    for kernel, before, after in zip(kernels, records, agreed, strict=True):
        if before.variant.flags != after.variant.flags:
            shown = " ".join(after.variant.flags) or "none, since no set is known to suit all"
            name = kernel.winner.job.kernel.source.name
            kernel.progress.say(f"the kernels of {name} share their flags: {shown}")
    return agreed


def _tried(kernel: KernelInFile, variant: Variant) -> Outcome | None:
    # A cache hit must start fast, and these imports bring in isl.
    job, workloads = kernel.winner.job, len(kernel.winner.record.workloads)
    if calling_program(job):
        from itercomp.search.from_program.search import try_flags_in_program

        return try_flags_in_program(job, variant, workloads, kernel.work_dir, kernel.progress)
    from itercomp.search.flag_trial import try_flags

    return try_flags(job, variant, kernel.work_dir, kernel.progress)


def _adopted(
    kernel: KernelInFile, flags: tuple[str, ...], named: Mapping[str, Value], cache: TuningCache
) -> TuningRecord | None:
    """The kernel's record under these flags. None if they harm it."""
    winner = kernel.winner
    if winner.record.variant.flags == flags:
        return winner.record
    plain = winner.record.without_flags()
    variant = replace(plain.variant, flags=flags)
    store = cache.measurements(winner.job.name, winner.key)
    key = hashlib.sha256(repr(variant).encode()).hexdigest()
    if store.get(key) is None and kernel.may_measure:
        with cache.sole_tuner(on_wait=lambda: None):
            found = _tried(kernel, variant)
            # After an edit it may be of another text than the key's.
            if found and not winner.job.snapshot.changed():
                store.put(key, found)
    trial = store.get(key)
    if not isinstance(trial, Timed):
        return None
    if winner.job.spec.objective == "size":
        if (trial.code_size or 0) > (plain.code_size or 0):
            return None
    elif max(trial.times) > HARMLESS:
        return None
    speedup = plain.speedup / trial.time
    before = plain.speedups or (1.0,) * len(trial.times)
    return replace(
        plain,
        variant=variant,
        parameters={**plain.parameters, **named},
        reason=None,
        speedup=speedup,
        speedup_range=None,
        speedups=tuple(gain / ratio for gain, ratio in zip(before, trial.times, strict=True)),
        winner_time=plain.original_time and plain.original_time / speedup,
        code_size=trial.code_size,
        rounds=(),
    )

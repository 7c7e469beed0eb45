"""A program's files as its entry in the lock has them."""

from itercomp.core.generator import generator_digest
from itercomp.core.program_record import ProgramRecord
from itercomp.core.progress import Progress
from itercomp.job.program_job import TunedFile
from itercomp.lock.program_entry import LockPlaces
from itercomp.lock.program_lookup import ProgramLookup
from itercomp.request.program import ProgramCall
from itercomp.request.request import Request
from itercomp.tuning.programs.decision import ChangedFile, EarlierCalls, ProgramDecision


def from_lock(
    lookup: ProgramLookup,
    call: ProgramCall,
    request: Request,
    earlier: EarlierCalls,
    progress: Progress,
) -> ProgramDecision:
    entry, places, changed = lookup.entry, LockPlaces(call.project, request.build), []
    assert entry is not None
    for file, part, unit in zip(entry.locked.files, entry.parts, lookup.units, strict=True):
        if file.base:
            won = part.winning
            text = places.restored(part.text(won.source), unit.source) if won.source else None
            tuned = TunedFile(text, won.added_flags, untuned_flags=won.untuned_flags)
            base = earlier.files.get(unit.copy, TunedFile())
            changed.append(ChangedFile(unit, tuned, base, part.folder))
    progress.say(f"from the lock: {entry.locked.summary}")
    if {part.winning.generator for part in entry.parts} - {"", generator_digest()}:
        progress.say(
            "another version of itercomp wrote that code; ITERCOMP_MODE=retune makes it anew"
        )
    snapshot = lookup.miss.snapshot
    return ProgramDecision(
        "lock", ProgramRecord(), tuple(changed), snapshot=snapshot, lookup=lookup
    )

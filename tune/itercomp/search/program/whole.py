"""Tunes a whole program: its profile, a winner for each hot function, and the race of the whole."""

import time
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.program_record import ProgramRecord
from itercomp.core.progress import Progress
from itercomp.job.footprint import memory_budget
from itercomp.job.program_job import FunctionWinners, ProgramJob
from itercomp.job.tuned_files import with_settled_flags
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import first_error
from itercomp.profile.building import Executable, FailedBuild, ProgramBuilder
from itercomp.profile.running import ProgramRunner
from itercomp.profile.sampling import take_profile
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.file_flags import add_file_flags, takes_file_flags
from itercomp.search.program.functions import FunctionTuner
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.nesting import NEEDLESS
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.program.permissions import ReassociationTrial
from itercomp.search.program.proof import Proof, Prover, Rounding
from itercomp.search.program.records import FunctionRecord
from itercomp.search.program.results import function_results, with_file_flags
from itercomp.search.program.site_jobs import calls_mremap
from itercomp.search.program.sites import HotFunctions, Site
from itercomp.search.spaces.loops import compiler_options
from itercomp.target.machine import usable_cores
from itercomp.toolchain.build_queue import BuildQueue, queued_builds

_LONGEST_RUN = 0.45  # of the time limit: the tuned program must run too
_PROFILING = 0.06
_AROUND = 0.04  # for the configure step before and after the search


def search_program(
    job: ProgramJob, folder: Path, winners: FunctionWinners, progress: Progress
) -> ProgramRecord:
    """Raises `CannotTune` if the program cannot be built or run."""
    job, limit = with_settled_flags(job), job.call.time_limit
    builder = ProgramBuilder(job.program, folder / "build")
    clock = Clock(limit)
    with (
        ProgramRunner(job.call.runs, job.route, job.machine, folder / "runs") as runner,
        BuildQueue(usable_cores(), memory_budget(0)) as queue,
        queued_builds(queue),
        clock.leaving(_AROUND * limit),
    ):
        bench = ProgramBench(job, builder, runner, clock, folder, progress)
        check = OutputCheck(bench, _untuned(bench))
        progress.working("finding where the time goes")
        profile = take_profile(
            builder, runner, _LONGEST_RUN * limit, _PROFILING * limit, bench.edits()
        )
        bench.note_untuned(profile.runs)
        queue.budget = memory_budget(max(own[0].peak_memory for own in profile.runs))
        with bench.building():
            hot = HotFunctions(replace(job, remaps=calls_mremap(check.untuned)), profile, folder)
            sites = hot.sites()
        count = "one hot function" if len(hot.hot) == 1 else f"{len(hot.hot)} hot functions"
        progress.say(f"it runs for {bench.seconds:.2g} s, with {count}")
        if sites:
            return _tune(bench, check, hot, sites, winners)
        functions = function_results(hot, [], {}, job.call.min_share)
        reason = _nothing_to_tune(hot, job, profile.samples)
        return ProgramRecord(functions, reason=reason, time_limit=limit, exhausted=True)


def _untuned(bench: ProgramBench) -> Executable:
    bench.progress.working("building the program")
    start = time.monotonic()
    with bench.building():
        built = bench.builder.build(bench.edits())
    bench.first_build_seconds = time.monotonic() - start
    if isinstance(built, FailedBuild):
        text = f"the program does not build: {first_error(next(iter(built.logs.values())))}"
        remedy = f"check that {bench.job.call.target} builds with ITERCOMP_MODE=off"
        raise CannotTune(Reason("build-failed", text, remedy=remedy))
    return built


def _tune(
    bench: ProgramBench,
    check: OutputCheck,
    hot: HotFunctions,
    sites: list[Site],
    winners: FunctionWinners,
) -> ProgramRecord:
    measurer = Measurer(bench, sites, check)
    tuner = FunctionTuner(bench, hot, measurer, winners)
    tuner.tune(sites)
    records = tuner.records

    fuses = any(compiler_options(site.job).fuses for site in records)
    rounding = Rounding(fuses, any(site.job.fp == "reassociate" for site in records))
    prover, proof = Prover(bench, check, rounding), Proof([])
    won = [site for site, record in records.items() if record.rewrite]
    won.sort(key=lambda site: site.share / records[site].speedup - site.share)
    if won:
        remaining = tuner.remaining_share()
        patience = 0.4 if _wanting_flags(bench, tuner) else 1
        proof = prover.prove([records[s].winner(s) for s in won], 1 / remaining, patience)
    _note_dropped(proof, records)
    tuner.store()
    if unserved := _wanting_flags(bench, tuner):
        proof = add_file_flags(bench, check, prover, proof, unserved)
        _note_dropped(proof, records)

    race = proof.race
    reason = None if proof.is_won else _not_faster(proof)
    if reason:
        for site in (site for site in won if records[site].rewrite):
            text = f"its {records[site].speedup:.2f}x does not show in the whole program"
            if records[site].speedup == 1:  # It was never measured by itself.
                text = "there was time only for a copy for this CPU, which does not pay"
            records[site] = records[site].without_winner(Reason("no-gain", text))
        unseen = Reason("no-gain", "its gain does not show in the whole program")
        records |= {s: r.without_winner(unseen) for s, r in records.items() if r.reason == NEEDLESS}
    gain = race.gain if race and not reason else 1.0
    permission = ReassociationTrial(bench, measurer, hot.shares, winners).gain(check, records, gain)
    rows = function_results(hot, tuner.roster.counted, records, bench.job.call.min_share)
    record = ProgramRecord(
        with_file_flags(rows, hot, tuner.roster.counted, {} if reason else proof.flags),
        reason=reason,
        speedup=gain,
        rounds=race.rounds if race else (),
        permissions=(permission,) if permission else (),
        time_limit=bench.clock.limit,
        exhausted=tuner.is_exhausted,
    )
    return record if reason else replace(record, winners=tuple(proof.kept), flags=proof.flags)


def _note_dropped(proof: Proof, records: dict[Site, FunctionRecord]) -> None:
    for winner, fault in proof.dropped:
        site = next(site for site in records if site.place == winner.place)
        records[site] = records[site].without_winner(fault)


def _wanting_flags(bench: ProgramBench, tuner: FunctionTuner) -> list[Site]:
    """Those that still take much of the time in their own loops, and that flags may help."""
    if bench.job.call.exclude or bench.job.tuned_already:  # Flags would reach those functions too.
        return []
    shares = tuner.open_shares()
    return [
        site
        for site, record in tuner.records.items()
        if takes_file_flags(site)
        if not (record.rewrite and record.rewrite.replacements)
        if shares[site] > 0.2
    ]


def _nothing_to_tune(hot: HotFunctions, job: ProgramJob, samples: int) -> Reason:
    hottest = hot.shares.hottest()
    if not hottest or not samples:
        text, remedy = "it ends too soon to be measured", "give it more to do, with RUN"
        return Reason("no-hot-function", text, remedy=remedy)
    if not hot.hot:
        name, share = hottest[0][0].name, hottest[0][1]
        text = (
            f"no function takes {job.call.min_share * 100:g}% of its time; {name} has {share:.1%}"
        )
        return Reason("no-hot-function", text)
    unoptimised = (each for each in hot.refusals.values() if each.code == "not-optimised")
    return next(unoptimised, Reason("no-gain", "none of its hot functions can be tuned"))


def _not_faster(proof: Proof) -> Reason:
    if proof.race:
        text = f"the whole is not clearly faster with its winners, at {proof.race.gain:.2f}x"
        return Reason("no-gain", text)
    if proof.dropped:
        winner, reason = proof.dropped[0]
        return replace(reason, text=f"{winner.place.name}: {reason.text}")
    return Reason("no-gain", "none of its hot functions got faster")

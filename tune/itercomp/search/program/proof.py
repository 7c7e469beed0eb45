"""The last word: the tuned program against the untuned one, in its outputs and in its time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from itercomp.core.errors import Reason
from itercomp.core.program_record import FunctionWinner
from itercomp.measure.compiling import UNFUSED_FLAGS
from itercomp.profile.building import Edit, Executable, FailedBuild
from itercomp.profile.outputs import difference
from itercomp.profile.race import ProgramRace, race_programs
from itercomp.profile.running import ProgramRun
from itercomp.search.program.bench import ProgramBench, UnitFlags
from itercomp.search.program.outputs import OutputCheck

_LEAST_ROUNDS = 5
_PROMISE = 1.02  # the gain that the replays must add up to, to count as evidence
_BRIEF = 4.0  # seconds
_SHORTFALL = 0.7  # of the saving that was expected: with less, some winner may be doing harm


@dataclass(frozen=True, slots=True)
class Rounding:
    """How a tuned program's floating-point results may differ."""

    fuses: bool = False
    reorders: bool = False


@dataclass(slots=True)
class Proof:
    kept: list[FunctionWinner]
    dropped: list[tuple[FunctionWinner, Reason]] = field(default_factory=list)
    flags: UnitFlags = field(default_factory=dict)
    race: ProgramRace | None = None  # of what is kept
    executable: Executable | None = None
    is_promised: bool = False  # its gain has shown in other measurements

    @property
    def is_won(self) -> bool:
        return bool(self.race and self.race.is_won)


class Prover:
    def __init__(self, bench: ProgramBench, check: OutputCheck, rounding: Rounding) -> None:
        self._bench, self._check, self._rounding = bench, check, rounding

    def prove(
        self, winners: Sequence[FunctionWinner], expected_gain: float, patience: float = 1
    ) -> Proof:
        """`winners` are in the order of what they save, the most first.

        A race that is not yet decided may take the share `patience` of the time that is left.
        """
        bench, proof = self._bench, Proof(list(winners), is_promised=expected_gain >= _PROMISE)
        longest = patience * (bench.clock.spare() - bench.rebuild_seconds)
        # However late it is, a noisy spell must not cost a gain that more rounds would show.
        longest = max(longest, min(3 * _LEAST_ROUNDS * bench.seconds, bench.clock.limit / 2))
        if self.run_race(proof, longest=longest) is not None:
            self._blame_for_faults(proof)
        race, least_saving = proof.race, _SHORTFALL * (1 - 1 / expected_gain)
        if race and (not race.is_won or 1 - 1 / race.gain < least_saving):
            self._blame_for_time(proof)
        return proof

    def run_race(
        self, proof: Proof, seconds: float | None = None, longest: float = 0
    ) -> Reason | None:
        """Sets the race of `proof`, or says what is wrong with its program."""
        bench, proof.race = self._bench, None
        if isinstance(tuned := self._bench.build_tuned(proof.kept, proof.flags), Reason):
            return tuned
        bench.progress.working("racing the whole program")
        seconds = self.race_seconds() if seconds is None else seconds
        untuned, earlier = self._check.untuned, bench.untuned_runs
        longest = min(longest, bench.clock.limit)
        race = race_programs(
            bench.runner, untuned, tuned, seconds, earlier, longest, proof.is_promised
        )
        bench.note_untuned([[run for run in own if run.status is not None] for own in race.runs[0]])
        if fault := self._fault(proof.kept, proof.flags, race.runs[1]):
            return fault
        proof.race, proof.executable = race, tuned
        return None

    def race_seconds(self) -> float:
        bench = self._bench
        wanted = max(bench.clock.limit / 9, 2 * _LEAST_ROUNDS * bench.seconds)
        # However late it is, a short program gets enough rounds for an answer.
        least = min(2 * _LEAST_ROUNDS * bench.seconds, bench.clock.limit / 6)
        return max(min(wanted, bench.clock.spare()), least, min(wanted, _BRIEF))

    def fault_of(self, winners: Sequence[FunctionWinner], flags: UnitFlags) -> Reason | None:
        if isinstance(tuned := self._bench.build_tuned(winners, flags), Reason):
            return tuned
        return self._fault(winners, flags, [[run] for run in self._run(tuned)])

    def _run(self, executable: Executable) -> list[ProgramRun]:
        bench = self._bench
        return [
            bench.runner.run(executable, w, 5 + 3 * bench.seconds_of(w)) for w in bench.workloads
        ]

    def _fault(
        self,
        winners: Sequence[FunctionWinner],
        flags: UnitFlags,
        runs: Sequence[Sequence[ProgramRun]],
    ) -> Reason | None:
        reorders = self._rounding.reorders
        for workload, own in enumerate(runs):
            for run in own:
                found = self._check.difference(workload, run, reorders)
                is_finished = run.status == self._bench.untuned_runs[workload][0].status
                if found and is_finished and self._rounding.fuses and not reorders:
                    return self._unfused_fault(winners, flags) or self._bad_end(runs)
                if found:
                    return _differs(found)
        return None

    def _bad_end(self, runs: Sequence[Sequence[ProgramRun]]) -> Reason | None:
        for untuned, own in zip(self._bench.untuned_runs, runs, strict=True):
            for run in own:
                if run.status != untuned[0].status:
                    return _differs(difference(untuned, run) or "it ends in another way")
        return None

    def _unfused_fault(self, winners: Sequence[FunctionWinner], flags: UnitFlags) -> Reason | None:
        """Where the last bits may differ, two builds that fuse nothing must agree in all."""
        bench = self._bench
        if isinstance(tuned := self._bench.build_tuned(winners, flags, UNFUSED_FLAGS), Reason):
            return tuned
        edits = bench.edits()
        for unit in bench.tuned_files(winners, flags):
            own = edits.get(unit, Edit())
            edits[unit] = replace(own, flags=own.flags + UNFUSED_FLAGS)
        with bench.building():
            untuned = bench.builder.build(edits)
        if isinstance(untuned, FailedBuild):
            return _differs("its last bits differ, and no reference build can be made")
        reference = replace(bench, untuned_runs=[[run] for run in self._run(untuned)])
        check = OutputCheck(reference, untuned)
        found = (check.difference(w, run, False) for w, run in enumerate(self._run(tuned)))
        return next((_differs(each) for each in found if each), None)

    def _blame_for_faults(self, proof: Proof) -> None:
        """Adds the winners one at a time, and keeps each that leaves the outputs as they were."""
        bench, waiting, proof.kept = self._bench, proof.kept, []
        bench.progress.working("finding the function to blame")
        for at, winner in enumerate(waiting):
            is_late = at > 0 and bench.clock.spare() < 2 * bench.seconds > bench.clock.limit / 20
            late = Reason("time-limit", "another winner changed the output, and time ran out")
            if fault := late if is_late else self.fault_of([*proof.kept, winner], {}):
                proof.dropped.append((winner, fault))
            else:
                proof.kept.append(winner)
        self._race_again(proof)

    def _race_again(self, proof: Proof) -> None:
        """A fault that shows only now does not show in every run, so no winner can be cleared."""
        if proof.kept and (fault := self.run_race(proof, longest=self._bench.clock.spare())):
            proof.dropped += ((winner, fault) for winner in proof.kept)
            proof.kept = []

    def _blame_for_time(self, proof: Proof) -> None:
        """Drops each winner without which the program is clearly faster, the smallest first."""
        bench, before = self._bench, list(proof.kept)
        for winner in reversed(before):
            seconds = 2 * _LEAST_ROUNDS * bench.seconds
            if len(proof.kept) == 1 or bench.clock.spare() < 2 * seconds + bench.rebuild_seconds:
                break
            rest = [each for each in proof.kept if each is not winner]
            if (
                isinstance(without := self._bench.build_tuned(rest, {}), Reason)
                or not proof.executable
            ):
                continue
            race = race_programs(
                bench.runner, proof.executable, without, seconds, bench.untuned_runs
            )
            if race.is_won:
                slower = Reason("no-gain", "its winner makes the whole program slower")
                proof.kept, proof.executable = rest, without
                proof.dropped.append((winner, slower))
        if proof.kept != before:
            self._race_again(proof)


def _differs(difference: str) -> Reason:
    return Reason("output-differs", f"its winner was dropped, as {difference}")

"""Runs build steps in the background, as many at once as the cores and a budget of memory allow.

Ninja can limit only their number. Here a step starts when its expected peak fits beside this
process and the other steps. If they outgrow the budget all the same, the youngest is ended and
waits for more room. One that outgrows it alone fails if it is optional, and otherwise goes on.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.toolchain.children import Process, started
from itercomp.toolchain.memory import (
    MEGABYTE,
    MemoryForecast,
    own_bytes,
    resident_bytes,
    session_members,
)

LEAST_ROOM = 150 * MEGABYTE  # with less, hardly anything would compile
_TICK = 0.015  # seconds, in which a compiler grows by a few megabytes
_RELISTING = 0.2  # seconds
_SWITCH = 2e-4  # seconds: the watch must get its turns while Python generates code

_active: "ContextVar[BuildQueue | None]" = ContextVar("queue", default=None)


@dataclass(eq=False, slots=True)
class BuildStep:
    script: Path
    kind: str  # steps of one kind need about as much for a text of one `length`
    length: int
    hung_after: float  # seconds
    is_optional: bool = False
    needs: Sequence[Path] = ()  # the scripts of other steps
    peak: int = 0
    was_ended: bool = False  # for the sake of another
    is_done: bool = False
    complaint: str = ""  # why we gave it up


@dataclass(eq=False, slots=True)
class _Running:
    step: BuildStep
    process: Process
    stack: ExitStack
    expected: int
    start: float
    members: list[int] = field(default_factory=list)
    size: int = 0


def active_queue() -> "BuildQueue | None":
    return _active.get()


@contextmanager
def queued_builds(queue: "BuildQueue | None") -> Iterator[None]:
    """Every build in this context goes through `queue`. With None, it goes through ninja."""
    before = _active.set(queue)
    try:
        yield
    finally:
        _active.reset(before)


class BuildQueue:
    def __init__(self, jobs: int, budget: int) -> None:
        self.budget = budget  # bytes, for this process and all steps
        self._jobs, self._forecast = jobs, MemoryForecast()
        self._steps: dict[Path, BuildStep] = {}  # that nobody has waited for yet
        self._running: list[_Running] = []  # the oldest first
        self._changed = threading.Condition()
        self._watch: threading.Thread | None = None
        self._fault: Exception | None = None
        self._listed = 0.0

    def __enter__(self) -> "BuildQueue":
        return self

    def __exit__(self, *_: object) -> None:
        watch = self._watch
        self._withdraw(list(self._steps))
        if watch:
            watch.join()

    def __contains__(self, script: Path) -> bool:
        return script in self._steps

    def submit(self, steps: Sequence[BuildStep]) -> None:
        with self._changed:
            self._steps |= {step.script: step for step in steps}
            if self._watch is None:
                self._watch = threading.Thread(target=self._keep_watch, daemon=True)
                self._watch.start()

    def wait(self, scripts: Sequence[Path], timeout: float) -> list[BuildStep]:
        """Their steps. Those that are not done after `timeout` seconds are ended."""
        steps = [self._steps[script] for script in scripts]
        try:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._fault or all(step.is_done for step in steps), timeout
                )
        finally:
            self._withdraw(scripts)
        if self._fault:
            raise self._fault
        return steps

    def _withdraw(self, scripts: Sequence[Path]) -> None:
        with self._changed:
            for script in scripts:
                self._steps.pop(script, None)
            for each in [each for each in self._running if each.step.script not in self._steps]:
                self._end(each)

    def _keep_watch(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH)
        with self._changed:
            try:
                while not all(step.is_done for step in self._steps.values()):
                    self._reap()
                    room = max(self.budget - own_bytes(), LEAST_ROOM)
                    self._measure()
                    self._keep_within(room)
                    self._admit(room)
                    self._changed.notify_all()
                    self._changed.wait(_TICK if self._running else 0)
            except Exception as fault:
                self._fault = fault
                self._changed.notify_all()
            sys.setswitchinterval(usual)
            self._watch = None

    def _reap(self) -> None:
        for each in list(self._running):
            step = each.step
            if each.process.poll() is not None:
                self._forecast.note(step.kind, step.length, step.peak)
            elif time.monotonic() - each.start > step.hung_after:
                step.complaint = f"the compiler hung for {step.hung_after:g} s"
            else:
                continue
            self._end(each)
            step.is_done = True

    def _measure(self) -> None:
        now = time.monotonic()
        is_new = any(now - each.start < _RELISTING for each in self._running)
        if self._running and (is_new or now - self._listed > _RELISTING):
            members, self._listed = session_members([e.process.pid for e in self._running]), now
            for each in self._running:
                each.members = members[each.process.pid]
        for each in self._running:
            each.size = resident_bytes(each.members)
            each.step.peak = max(each.step.peak, each.size)

    def _keep_within(self, room: int) -> None:
        for each in [e for e in self._running if e.step.is_optional and e.size > room]:
            self._end(each)
            self._forecast.note(each.step.kind, each.step.length, each.size, has_finished=False)
            _give_up(each.step, room)
        while len(self._running) > 1 and sum(each.size for each in self._running) > room:
            self._running[-1].step.was_ended = True
            self._end(self._running[-1])

    def _admit(self, room: int) -> None:
        for step in self._steps.values():
            if len(self._running) >= self._jobs:
                return
            needed = (self._steps[script] for script in step.needs if script in self._steps)
            is_begun = step.is_done or any(each.step is step for each in self._running)
            if is_begun or not all(each.is_done for each in needed):
                continue
            if step.is_optional and self._forecast.is_hopeless(step.kind, step.length):
                _give_up(step, room)
                continue
            expected = room if step.was_ended else self._forecast.expected(step.kind, step.length)
            claimed = sum(max(each.expected, each.size) for each in self._running)
            if not self._running or claimed + expected <= room:
                self._start(step, expected)

    def _start(self, step: BuildStep, expected: int) -> None:
        stack, folder, nowhere = ExitStack(), step.script.parent, subprocess.DEVNULL
        # A compiler that is killed leaves its temporary files behind.
        environment = {**os.environ, "TMPDIR": str(folder)}
        child = started(["/bin/sh", step.script], folder, nowhere, 0, environment, nowhere, nowhere)
        process = stack.enter_context(child)
        self._running.append(_Running(step, process, stack, expected, time.monotonic()))

    def _end(self, running: _Running) -> None:
        self._running.remove(running)
        running.stack.close()


def _give_up(step: BuildStep, room: int) -> None:
    step.complaint = f"error: the compiler took more than {room // MEGABYTE} MB"
    step.is_done = True

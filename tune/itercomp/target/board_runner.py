"""Runs programs on a bare-metal board: flashes it, and reads what it prints."""

import math
import secrets
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

import serial

from itercomp.target.board import Board
from itercomp.target.frames import TIMER_FAULTS, ends_in_kernel, is_over, read_frame
from itercomp.target.image import Image
from itercomp.target.process import MOST_OUTPUT, chunks, streams
from itercomp.target.runner import TRIES, Finished, RunnerFailure, last_words, retried
from itercomp.toolchain.children import Process, started

GRACE = 2.0  # seconds for the flashing command to end

Call = tuple[int, Sequence[str]]  # which of an image's programs, and its arguments


def script_words(calls: Sequence[Call]) -> int:
    return 3 + sum(2 + len(arguments) for _, arguments in calls)


@dataclass(frozen=True, slots=True)
class _Reception:
    answers: list[Finished]  # up to the first that did not come whole
    in_kernel: bool  # it fell silent while the kernel ran
    complaint: str


class BoardRunner:
    def __init__(self, board: Board, folder: Path) -> None:
        self.board = board
        self.latency = 0.0  # the least seconds that a run has taken
        self._folder = folder
        self._image = lru_cache(maxsize=32)(Image)
        self._control: tuple[Path, Sequence[Call], float] | None = None  # a run that went well

    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        run = program, [(0, arguments)], timeout
        hearings: list[_Reception] = []

        def attempt() -> Finished:
            hearings.append(hearing := self._hear(*run))
            if not hearing.answers:
                remedy = "check its power and cables, and 'run' and 'timeout' in its description"
                raise RunnerFailure(f"the board {self.board.cpu} {hearing.complaint}", remedy)
            return hearing.answers[0]

        try:
            finished = retried(attempt)
        except RunnerFailure:
            # A kernel can lock the processor up. It is blamed only if the board is well without it.
            is_suspect = sum(hearing.in_kernel for hearing in hearings) == TRIES
            if is_suspect and self._control and self._hear(*self._control).answers:
                return Finished("", "", -signal.SIGABRT, f"it stopped the board in {TRIES} runs")
            raise
        if finished.cause in TIMER_FAULTS:
            raise self._timer_failure(finished.cause)
        if finished.status == 0:
            self._control = run
        return finished

    def run_many(self, image: Path, calls: Sequence[Call], timeout: float) -> list[Finished] | None:
        """With one flashing. None if the board said nothing.

        Only the calls before the first that fails, or may have damaged memory, are answered.
        """
        try:
            answers = self._hear(image, calls, timeout).answers
        except RunnerFailure:
            return None
        sound = takewhile(lambda each: each.status == 0 and "\nstray" not in each.output, answers)
        return list(sound) if answers else None

    def close(self) -> None:
        pass

    def _timer_failure(self, fault: str) -> RunnerFailure:
        timer = self.board.timer if isinstance(self.board.timer, str) else "itercomp_board_ticks()"
        if timer == "dwt":
            remedy = "this core has no cycle counter: write 'timer: systick' in its description"
        elif timer == "systick":
            remedy = "give the board a timer of its own; see docs/reference/runners.md"
        else:
            remedy = "start it in itercomp_board_init(), and return a count that goes up"
        return RunnerFailure(f"the timer {timer} of the board {self.board.cpu} {fault}", remedy)

    def _hear(self, program: Path, calls: Sequence[Call], timeout: float) -> _Reception:
        number = secrets.randbits(62)
        image = self._image(program)
        script = [number, max(self.board.memory.ram - image.static_bytes, 0), len(calls)]
        for index, arguments in calls:
            script += [index, len(arguments), *(int(word, 16) for word in arguments)]
        elf = program.with_name("flashed.elf")
        elf.write_bytes(image.with_script(script))
        start = time.monotonic()
        heard, log, status = self._listen(elf, number, timeout + self.board.timeout)
        if is_over(heard, number):
            self.latency = min(self.latency or math.inf, time.monotonic() - start)

        answers: list[Finished] = []
        while answer := read_frame(heard, number + len(answers)):
            answers.append(answer)
        if status:
            complaint = f"failed: '{self.board.command[0]}' exited with status {status}"
        elif b"itercomp-" in heard:
            complaint = "sent a garbled or incomplete answer"
        else:
            complaint = "did not answer"
        return _Reception(answers, ends_in_kernel(heard, number), complaint + last_words(log))

    def _listen(self, elf: Path, number: int, timeout: float) -> tuple[bytes, str, int | None]:
        """What the board said, what the command complained of, and how that ended."""
        deadline = time.monotonic() + timeout
        with ExitStack() as resources:
            port = self._open_port(resources)  # first, or the first lines would be lost
            process = self._start(elf, resources)
            output, errors = streams(process)
            kept = {stream: b"" for stream in (output, errors, port) if stream is not None}
            # Debuggers differ in which of their streams gets the target's output.
            sources = [output, errors] if port is None else [port]
            with suppress(OSError):  # the port was unplugged
                for stream, chunk in chunks(list(kept), deadline):
                    kept[stream] = (kept[stream] + chunk)[-MOST_OUTPUT:]
                    if stream in sources and is_over(kept[stream], number):
                        if port is not None:
                            _status(process, 0.05)
                        break
                    if not chunk and (stream == port or _status(process, 0.1)):
                        break
            status = process.poll()
            if status and port is None:
                # What it printed last may still be in the pipes.
                for stream, chunk in chunks(sources, time.monotonic() + 0.1):
                    kept[stream] += chunk
        heard = max((kept[stream] for stream in sources), key=lambda text: b"itercomp-" in text)
        log = b"" if heard is kept[errors] and b"itercomp-" in heard else kept[errors]
        return heard, log.decode(errors="replace"), status

    def _open_port(self, resources: ExitStack) -> int | None:
        if (line := self.board.serial) is None:
            return None
        try:
            port = resources.enter_context(serial.Serial(line.port, line.baud, exclusive=True))
        except (OSError, ValueError) as error:
            remedy = "check 'serial' in the board's description, and close other terminals"
            raise RunnerFailure(f"cannot open the port {line.port}: {error}", remedy) from error
        return port.fileno()

    def _start(self, elf: Path, resources: ExitStack) -> Process:
        command = [word.replace("{elf}", str(elf)) for word in self.board.command]
        try:
            return resources.enter_context(started(command, self._folder, grace=GRACE))
        except OSError as error:
            text = f"the board's command '{command[0]}' cannot be run: {error.strerror}"
            raise RunnerFailure(text, "install it, or put it on PATH") from error


def _status(process: Process, seconds: float) -> int | None:
    with suppress(subprocess.TimeoutExpired):
        return process.wait(seconds)
    return None

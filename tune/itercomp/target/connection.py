"""Opens the runner that a job names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from itercomp.core.errors import CannotTune
from itercomp.core.machine import Machine, Route
from itercomp.target.board import read_board
from itercomp.target.board_runner import BoardRunner
from itercomp.target.emulator import EmulatorRunner
from itercomp.target.fork_server import ForkingRunner
from itercomp.target.machine import timing_cpus
from itercomp.target.remote_machine import probe
from itercomp.target.runner import Runner, RunnerFailure
from itercomp.target.ssh import SshRunner


@contextmanager
def connected(route: Route, machine: Machine) -> Iterator[Runner]:
    """If the runner fails, all that is within ends with `CannotTune`."""
    try:
        with closing(_open(route, machine)) as runner:
            yield runner
    except RunnerFailure as failure:
        raise CannotTune(failure.reason) from failure


def _open(route: Route, machine: Machine) -> Runner:
    match route.kind, *route.words:
        case ["emulator", *command]:
            return EmulatorRunner(tuple(command))
        case ["board", path]:
            return BoardRunner(read_board(Path(path)), Path(path).parent)
        case ["ssh", url, memo]:
            return ssh_runner(url, memo, machine)
    assert route.kind == "local", route
    return ForkingRunner(timing_cpus())


def ssh_runner(url: str, memo: str, expected: Machine) -> SshRunner:
    runner = SshRunner(url)
    found, runner.cpus = probe(runner)
    if found.key != expected.key:
        # Its times must not be stored under the old board's key.
        runner.close()
        if memo:
            Path(memo).unlink(missing_ok=True)
        text = f"{url} is now another machine ({found.cpu}) than we remembered ({expected.cpu})"
        raise RunnerFailure(text, "configure again, to tune for the new one")
    return runner

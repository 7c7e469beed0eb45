"""Where the tuner's messages go."""

from typing import Protocol


class Progress(Protocol):
    def say(self, line: str) -> None:
        """A line that stays in the output. The kernel's name is put before it."""

    def working(self, status: str) -> None:
        """What is going on now. It may be called often; few calls are shown in a log."""


class Console(Protocol):
    def progress(self, kernel: str) -> Progress: ...

    def warn(self, text: str) -> None: ...


class Silent:
    """A console, and its progress, that show nothing."""

    def progress(self, kernel: str) -> Progress:
        return self

    def warn(self, text: str) -> None:
        pass

    def say(self, line: str) -> None:
        pass

    def working(self, status: str) -> None:
        pass

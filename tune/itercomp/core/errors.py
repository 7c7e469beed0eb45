"""`UserError` stops the build; `CannotTune` leaves a kernel as it is. Failed variants are data."""

import errno
from dataclasses import dataclass

FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


@dataclass(frozen=True, slots=True)
class Location:
    file: str
    line: int
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class UserError(Exception):
    """A mistake of the user's. It stops the build, with exit status 2."""

    def __init__(self, cause: str, remedy: str = "", location: Location | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.location = location


@dataclass(frozen=True, slots=True)
class Reason:
    """Why code is left as it is. `code` is the `reason_code` of result.json."""

    code: str
    text: str
    location: Location | None = None
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.location}: {self.text}" if self.location else self.text


NO_ISL = Reason(
    "no-isl",
    "reading loops and array extents needs islpy, which has no wheel for this platform",
    remedy="build it: pip install islpy",
)


class CannotTune(Exception):
    """The original is built instead. That is an error only under `REQUIRED`."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(str(reason))
        self.reason = reason

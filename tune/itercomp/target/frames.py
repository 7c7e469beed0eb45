"""Reads a board's answers from a line that may drop, garble or add bytes.

    itercomp-begin NUMBER
    ...                                   what the harness prints anywhere
    itercomp-end ENDING DETAIL CHECKSUM

A number is never used twice, since a board that is reset for flashing runs its old image again.
"""

import re
import signal
import zlib

from itercomp.target.runner import Finished
from itercomp.toolchain.host import signal_number

OUT_OF_MEMORY = "out of memory"
TIMER_FAULTS = "does not count", "counts down"
# By `enum ending` of the harness: the status of a process that ends alike.
_ENDINGS = {
    0: (0, ""),
    1: (-signal.SIGSEGV, "the processor faulted, with the status {:#x}"),
    2: (-signal_number("SIGALRM"), ""),
    3: (71, OUT_OF_MEMORY),
    4: (-signal.SIGSEGV, "the stack ran into the data"),
    5: (1, TIMER_FAULTS[0]),
    6: (1, TIMER_FAULTS[1]),
}
_END = re.compile(rb"itercomp-end ([\da-f]{16}) ([\da-f]{16})( \w{16})\n")


def read_frame(heard: bytes, number: int) -> Finished | None:
    """None unless it came whole."""
    text = _since_begin(heard, number)
    end = _END.search(text)
    if not end or end[3] != b" %016x" % zlib.crc32(text[: end.start(3)]):
        return None
    status, words = _ENDINGS.get(int(end[1], 16), (1, "it ended in an unknown way"))
    output = text[: end.start()].partition(b"\n")[2].decode(errors="replace")
    return Finished(output, "", status, words.format(int(end[2], 16)))


def is_over(heard: bytes, number: int) -> bool:
    """Whether the last line of the image, whose first frame has `number`, has come."""
    return b"itercomp-over %016x" % number in heard


def ends_in_kernel(heard: bytes, number: int) -> bool:
    return _since_begin(heard, number).endswith(b"\ncalling\n")


def _since_begin(heard: bytes, number: int) -> bytes:
    text = heard.replace(b"\r", b"")
    start = text.rfind(b"itercomp-begin %016x\n" % number)
    return text[start:] if start >= 0 else b""

"""The table that ends the tuning of a whole program."""

import textwrap
from collections.abc import Sequence

from itercomp.core.errors import Reason
from itercomp.core.program_record import FunctionResult, ProgramRecord

# With `-- itercomp: <target>: ` before it, a line fits a log of 100 columns.
_WIDTH = 76
_WIDEST_NAME = 26


def program_table(record: ProgramRecord) -> list[str]:
    """function  share  gain  what was done, or why not
    matmul      81%  3.2x  loops rewritten
    expf         9%     -  it is in libm.so.6
    the whole program is 2.3x faster
    FP reassociate would give 4.1x
    """
    closing = [program_summary(record)]
    closing += [f"{each.keyword} would give {_gain(each.speedup)}" for each in record.permissions]
    wrapped = [line for text in closing for line in _wrap(text, _WIDTH, indent="  ")]
    return _rows(record.functions) + wrapped


def program_summary(record: ProgramRecord) -> str:
    if record.reason:
        return f"the program is left as it is: {_explained(record.reason)}"
    return f"the whole program is {_gain(record.speedup)} faster"


def _rows(functions: Sequence[FunctionResult]) -> list[str]:
    if not functions:
        return []
    rows = [("function", "share", "gain", "what was done, or why not")]
    rows += [(each.name, _share(each.share), *_outcome(each)) for each in functions]
    names = max(len(name) for name, *_ in rows if len(name) <= _WIDEST_NAME)
    gains = max(len(gain) for _, _, gain, _ in rows)
    lines = []
    for name, share, gain, note in rows:
        # A name is never cut, since EXCLUDE takes it as it is shown.
        is_long = len(name) > names
        lines += [name] if is_long else []
        start = f"{'' if is_long else name:{names}}  {share:>5}  {gain:>{gains}}  "
        first, *rest = _wrap(note, _WIDTH - len(start)) or [""]
        lines += [(start + first).rstrip(), *(" " * len(start) + line for line in rest)]
    return lines


def _outcome(function: FunctionResult) -> tuple[str, str]:
    if function.reason:
        return "-", _explained(function.reason)
    # Where time was short, a winner was raced only as a part of the whole.
    return "?" if function.speedup == 1 else _gain(function.speedup), function.change


def _explained(reason: Reason) -> str:
    place = reason.location
    # A whole path would not fit the column.
    where = f"{place.file.rpartition('/')[2]}:{place.line}: " if place else ""
    return where + reason.text + (f"; {reason.remedy}" if reason.remedy else "")


def _share(share: float) -> str:
    # Near the default MIN_SHARE, 2.6% must not read as 3%.
    return f"{share:.1%}" if share < 0.0995 else f"{share:.0%}"


def _gain(speedup: float) -> str:
    return f"{speedup:.2f}x" if speedup < 1.995 else f"{speedup:.1f}x"


def _wrap(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )

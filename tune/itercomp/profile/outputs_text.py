"""Compares texts, field by field where a line varies from one untuned run to the next."""

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

_LONGEST_LINE = 1 << 20  # bytes; a longer one is read in pieces
_MOST_UNORDERED = 32 << 20  # bytes, of all the texts that are held in memory at once
_FIELD = re.compile(rb"(?:[\w.+-]|(?<=\d)[:/](?=\d))+|\S")
_NUMBER = re.compile(rb"([-+]?\d+(?:\.(\d*))?(?:[eE]([-+]?\d{1,3}))?)([A-Za-z]{0,3}\.?)")
_TIMING = re.compile(
    rb"\d[\d.e+-]*(?= ?(?:[mun\xb5]?s|\xc2\xb5s|m?secs?|(?:milli|micro)?seconds?|fps|\w+/s(?:ec)?"
    rb"|[mg]flops?)\b)|(?<=\bin )\d+\.\d+|\d+:\d\d:\d\d[\d.]*",
    re.IGNORECASE,
)
_TIME_LABEL = re.compile(
    rb"\b(elapsed|took|seconds|\w+/s|(?:wall|cpu|run|total) ?time|^time)\b([^\d\n]{0,12})[\d.e+-]+",
    re.IGNORECASE,
)
_RELATIVE = 1e-3  # what reordering a long sum of floats may change
_MANY = 16  # numbers, enough to have a usual magnitude


def text_difference(
    untuned: Sequence[Path], tuned: Path, tolerant: bool, guesses_timings: bool
) -> str | None:
    """With `guesses_timings`, a number that has the unit or the label of a time may vary too."""
    comparison = _LineComparison(untuned[0], tolerant, guesses_timings)
    found, is_aligned = None, True
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(_lines(file))) for file in (tuned, *untuned)]
        for number, (new, *olds) in enumerate(zip_longest(*streams), 1):
            if len(set(olds)) > 1 and (None in olds or len({*map(_shape, olds)}) > 1):
                is_aligned = False
            if not found and new not in olds and not comparison.matches(olds, new):
                found = f"in line {number}: {_quoted(new, olds[0])} for {_quoted(olds[0], new)}"
            if found and len(untuned) == 1:
                break
    if len(untuned) > 1 and sum(f.stat().st_size for f in (tuned, *untuned)) < _MOST_UNORDERED:
        texts = [list(_lines(file)) for file in untuned]
        is_shuffled = all(Counter(text) == Counter(texts[0]) for text in texts)
        if is_shuffled or (not is_aligned and (found or len({*map(len, texts)}) > 1)):
            comparison = _LineComparison(untuned[0], tolerant, guesses_timings)
            found = _unaligned_difference(texts, list(_lines(tuned)), comparison)
    return found or comparison.excess()


def _unaligned_difference(
    untuned: Sequence[Sequence[bytes]], tuned: Sequence[bytes], comparison: "_LineComparison"
) -> str | None:
    """For threads that print in any order, and reports of progress whose number varies.

    Lines that are alike but for their numbers are compared with each other.
    """
    new, *olds = (_by_shape(text) for text in (tuned, *untuned))
    shapes = dict.fromkeys(shape for old in olds for shape in old)
    # A line with a random name, or a weekday, has another shape each time.
    rare = [shape for shape in shapes if not all(shape in old for old in olds)]
    for shape, lines in new.items():
        if shape not in shapes and not any(_resembles(shape, other) for other in rare):
            return f"in a line that is new: {_quoted(lines[0])}"
    for shape in shapes:
        versions, lines = [old.get(shape, []) for old in olds], new.get(shape, [])
        counts = [Counter(version) for version in versions]
        is_shuffled = versions.count(versions[0]) < len(olds) == counts.count(counts[0])
        if len({*map(len, versions)}) > 1:
            always = set.intersection(*map(set, versions))
            if missing := always - set(lines):
                return f"in a line that is missing: {_quoted(min(missing))}"
            continue
        if is_shuffled:
            versions, lines = [sorted(versions[0])], sorted(lines)
        for line, *others in zip_longest(lines, *versions):
            if line not in others and not comparison.matches(others, line):
                return f"in a line: {_quoted(line, others[0])} for {_quoted(others[0], line)}"
    return None


class _LineComparison:
    def __init__(self, untuned: Path, tolerant: bool, guesses_timings: bool) -> None:
        self._untuned, self._tolerant, self._guesses_timings = untuned, tolerant, guesses_timings
        self._steps = 0  # integers that are off by one, as an image's samples may be

    def matches(self, olds: Sequence[bytes | None], new: bytes | None) -> bool:
        lines = [old for old in olds if old is not None]
        if new is None or len(lines) < len(olds):
            return False
        is_steady = len(set(lines)) == 1
        if self._guesses_timings and _without_timings(new) != new:
            lines, new = [*map(_without_timings, lines)], _without_timings(new)
        elif is_steady and not self._tolerant:
            return False
        fields, versions = _FIELD.findall(new), [_FIELD.findall(line) for line in lines]
        if all(len(version) == len(fields) for version in versions):
            columns = zip(fields, *versions, strict=True)
            return all(len(set(old)) > 1 or self._equal(old[0], own) for own, *old in columns)
        if is_steady:
            return False
        # Only what comes before the first field that varies, and after the last, can be found.
        for step in 1, -1:
            for own, *old in zip_longest(*(each[::step] for each in (fields, *versions))):
                if len(set(old)) > 1:
                    break
                if own is None or old[0] is None or not self._equal(old[0], own):
                    return False
        return True

    def excess(self) -> str | None:
        if self._steps:
            integers = sum(sum(map(bytes.isdigit, line.split())) for line in _lines(self._untuned))
            if self._steps > integers / 100:
                return f"by 1 in {self._steps} of its {integers} integers"
        return None

    def _equal(self, old: bytes, new: bytes) -> bool:
        if old == new or not self._tolerant:
            return old == new
        first, second = _NUMBER.fullmatch(old), _NUMBER.fullmatch(new)
        if not first or not second or first[4] != second[4]:
            return False
        before, after = float(first[1]), float(second[1])
        if not (digits := [*filter(None, map(_last_digit, (first, second)))]):
            self._steps += 1
            return abs(before - after) <= 1 and abs(before) < 1 << 16
        allowed = max(1.01 * min(digits), _RELATIVE * abs(before), self._noise)
        return abs(before - after) <= allowed < math.inf

    @cached_property
    def _noise(self) -> float:
        """A residual is all rounding, of numbers like the others that are printed."""
        fields = (field for line in _lines(self._untuned) for field in _FIELD.findall(line))
        numbers = (_NUMBER.fullmatch(field) for field in islice(fields, 100_000))
        sizes = [abs(float(number[1])) for number in numbers if number and _last_digit(number)]
        usual = statistics.median_low(sizes) if len(sizes) >= _MANY else 0
        return max(1e-5 * usual, 1e-6 * min(max(sizes, default=0), 1))


def _last_digit(number: re.Match[bytes]) -> float:
    """What it is worth; 0 for an integer."""
    if not number[2] and not number[3]:
        return 0
    return float(f"1e{int(number[3] or 0) - len(number[2] or b'')}")


def _without_timings(line: bytes) -> bytes:
    return _TIME_LABEL.sub(rb"\1\2#", _TIMING.sub(b"#", line))


def _lines(file: Path) -> Generator[bytes, None, None]:
    with file.open("rb") as stream:
        yield from iter(lambda: stream.readline(_LONGEST_LINE), b"")


def _shape(line: bytes) -> tuple[bytes, ...]:
    return tuple(b"#" if re.search(rb"\d|^-?(inf|nan)$", f) else f for f in _FIELD.findall(line))


def _by_shape(lines: Sequence[bytes]) -> dict[tuple[bytes, ...], list[bytes]]:
    groups = defaultdict(list)
    for line in lines:
        groups[_shape(line)].append(line)
    return groups


def _resembles(shape: Sequence[bytes], other: Sequence[bytes]) -> bool:
    return 2 * sum(a == b for a, b in zip(shape, other, strict=False)) >= max(
        len(shape), len(other)
    )


def _quoted(line: bytes | None, other: bytes | None = None) -> str:
    """The part around its first difference from `other`."""
    if line is None:
        return "nothing"
    pairs = enumerate(zip(line, other or b"", strict=False))
    start = max(next((at for at, (a, b) in pairs if a != b), 0) - 40, 0)
    return repr(line[start : start + 70].strip().decode(errors="replace"))

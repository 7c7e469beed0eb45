"""The two files through which the tuner and a hooked program speak: see hook_runtime/runtime.h."""

import ctypes
from collections.abc import Mapping, Sequence
from ctypes import c_longlong as word
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

MOST_SITES, MOST_VALUES, MOST_RECORDS, MOST_VARIANTS = 32, 16, 512, 8192
MOST_CAPTURES, MOST_TRIALS, MOST_IN_A_CAPTURE = 256, 512, 48


class ReplayEnd(IntEnum):
    NOT_RUN = 0
    AGREES = 1
    DIFFERS = 2
    CRASHED = 3
    TOO_SLOW = 4
    REACHED_OUTSIDE = 5  # by a system call, which was not made
    NO_SANDBOX = 6


@dataclass(frozen=True, slots=True)
class HookSetting:
    """What a hooked function runs."""

    choice: int = 0  # of the bodies that its hook has; 0 is the original
    variant: int = 0  # whose helpers that body calls


Assignment = Mapping[int, HookSetting]  # by site; the others are not hooked


@dataclass(frozen=True, slots=True)
class CapturedCall:
    """The first call from `ordinal` on that has these `values`."""

    site: int
    ordinal: int
    values: Mapping[int, int]  # by their place among the site's
    seconds: float  # that the original took


@dataclass(frozen=True, slots=True)
class ReplayOrder:
    """Each of `calls` is run under each of `trials`, of which the first is the reference."""

    calls: Sequence[CapturedCall]
    trials: Sequence[Assignment]
    is_tolerant: bool  # of rounding
    repeats: int
    seconds: float  # for each call, after which there is no further repeat


def _struct(name: str, words: str, **arrays: object) -> type[ctypes.Structure]:
    """`words` names the fields in order. Those that are no plain word are given by keyword."""
    fields = [(field, arrays.get(field, word)) for field in words.split()]
    return type(name, (ctypes.Structure,), {"_fields_": fields})


_VALUES, _BY_SITE = word * MOST_VALUES, word * MOST_SITES
_TRIAL = _struct("trial", "sites", sites=_struct("setting", "choice variant") * MOST_SITES)
_CAPTURE = _struct(
    "capture",
    "site ordinal mask values first_trial trials is_tolerant repeats timeout window budget",
    values=_VALUES,
)
PLAN = _struct(
    "plan",
    "captures must_finish sweep value_counts strides program capture trial",
    value_counts=_BY_SITE,
    strides=_BY_SITE,
    program=_TRIAL,
    capture=_CAPTURE * MOST_CAPTURES,
    trial=_TRIAL * MOST_TRIALS,
)
_CENSUS = _struct(
    "census",
    "calls ticks records first least greatest record",
    **dict.fromkeys(("first", "least", "greatest"), _VALUES),
    record=_struct("record", "ordinal when ticks crossings values", values=_VALUES) * MOST_RECORDS,
)
_REPLAYED = _struct("replayed", "verdict ticks")
RESULTS = _struct(
    "results",
    "ticks_per_millisecond overhead census capture",
    census=_CENSUS * MOST_SITES,
    capture=_struct("capture_result", "is_claimed calls trial", trial=_REPLAYED * MOST_IN_A_CAPTURE)
    * MOST_CAPTURES,
)

_WINDOW = 0.012  # seconds that a replay goes on after its first call, to time more of them


def census_plan(
    settings: Assignment, value_counts: Mapping[int, int], strides: Mapping[int, float]
) -> bytes:
    """A call is recorded for each of `strides`, in seconds, that is spent in its function."""
    plan = PLAN()
    _assign(plan.program, settings)
    for site in settings:
        plan.value_counts[site], plan.strides[site] = (
            value_counts[site],
            _nanoseconds(strides[site]),
        )
    return bytes(plan)


def replay_plan(
    orders: Sequence[ReplayOrder], must_finish: bool, sweep: int
) -> tuple[bytes, list[tuple[int, int]]]:
    """With the order and the call that each capture of the results belongs to."""
    plan, firsts, count = PLAN(must_finish=must_finish, sweep=sweep), [], 0
    for order in orders:
        firsts.append(count)
        for trial in order.trials:
            _assign(plan.trial[count], trial)
            count += 1
    places = [(at, each) for at, order in enumerate(orders) for each in range(len(order.calls))]
    places.sort(key=lambda place: orders[place[0]].calls[place[1]].ordinal)
    for capture, (at, each) in zip(plan.capture, places, strict=False):
        order, call = orders[at], orders[at].calls[each]
        capture.site, capture.ordinal = call.site, call.ordinal
        for index, value in call.values.items():
            capture.mask |= 1 << index
            capture.values[index] = value
        capture.first_trial, capture.trials = firsts[at], len(order.trials)
        capture.is_tolerant, capture.repeats = order.is_tolerant, order.repeats
        capture.timeout = _nanoseconds(1 + 8 * call.seconds)
        capture.window = _nanoseconds(_WINDOW)
        capture.budget = _nanoseconds(order.seconds)
    plan.captures = len(places)
    _assign(plan.program, {call.site: HookSetting() for order in orders for call in order.calls})
    return bytes(plan), places


def read_results(exchange: Path) -> ctypes.Structure | None:
    """None if the program never started our runtime."""
    path = exchange / "results"
    if not path.is_file() or path.stat().st_size != ctypes.sizeof(RESULTS):
        return None
    results = RESULTS.from_buffer_copy(path.read_bytes())
    return results if results.ticks_per_millisecond > 0 else None


def seconds_in(results: ctypes.Structure, ticks: int, calls: int) -> float:
    """Of so many calls, without what it took to time them."""
    own = max(ticks - calls * results.overhead, ticks / 3, 1)
    return float(own / results.ticks_per_millisecond / 1000)


def _assign(trial: ctypes.Structure, settings: Assignment) -> None:
    for site, slot in enumerate(trial.sites):
        setting = settings.get(site)
        slot.choice, slot.variant = (setting.choice, setting.variant) if setting else (-1, 0)


def _nanoseconds(seconds: float) -> int:
    return int(seconds * 1e9)

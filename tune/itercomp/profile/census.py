"""A function's calls in the program's runs: how many, how long, and with which integers."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from itercomp.profile.plan import MOST_RECORDS, CapturedCall, seconds_in

NEARLY_ALL = 0.9  # of the function's time
_MOST_GROUPS = 6
_NEGLIGIBLE = 0.02


@dataclass(frozen=True, slots=True)
class SampledCall:
    workload: int
    ordinal: int
    when: float  # seconds into the run
    seconds: float
    weight: float  # the function's time that it stands for
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CallGroup:
    """Calls with the same sizes."""

    values: Mapping[int, int]  # by their place among the function's
    share: float  # of the time in all groups
    calls: tuple[SampledCall, ...]  # in the order in which they were made

    @property
    def typical(self) -> SampledCall:
        """One of the shorter, since a call that was interrupted looks long."""
        return sorted(self.calls, key=lambda call: call.seconds)[len(self.calls) // 4]


@dataclass(frozen=True, slots=True)
class Census:
    calls: int = 0
    seconds: float = 0.0
    samples: tuple[SampledCall, ...] = ()  # each call is as likely to be here as it is long
    least: tuple[int, ...] = ()  # this and the next: of each value, over all calls
    greatest: tuple[int, ...] = ()
    is_whole: bool = True  # false if a run was cut short

    @staticmethod
    def read(
        results: ctypes.Structure,
        site: int,
        count: int,
        workload: int,
        ended: float,
        is_whole: bool,
    ) -> "Census":
        """`count` is the number of the site's values, and `ended` the seconds that the run took."""
        own = results.census[site]
        if not own.calls:
            return Census(is_whole=is_whole)
        records, total = (
            own.record[: min(own.records, MOST_RECORDS)],
            seconds_in(results, own.ticks, own.calls),
        )
        crossings = sum(record.crossings for record in records) or 1
        samples = [
            SampledCall(
                workload,
                record.ordinal,
                seconds_in(results, record.when, 0),
                seconds_in(results, record.ticks, 1),
                total * record.crossings / crossings,
                tuple(record.values[:count]),
            )
            for record in records
        ]
        if not samples:  # Its calls are very short, or the first did not return.
            total = total if own.ticks else ended
            samples = [
                SampledCall(workload, 0, 0, total / own.calls, total, tuple(own.first[:count]))
            ]
        samples.sort(key=lambda sample: sample.ordinal)
        least, greatest = tuple(own.least[:count]), tuple(own.greatest[:count])
        return Census(own.calls, total, tuple(samples), least, greatest, is_whole)

    def __add__(self, other: "Census") -> "Census":
        seen = [each for each in (self, other) if each.calls]
        return Census(
            self.calls + other.calls,
            self.seconds + other.seconds,
            self.samples + other.samples,
            tuple(map(min, zip(*(each.least for each in seen), strict=True))),
            tuple(map(max, zip(*(each.greatest for each in seen), strict=True))),
            self.is_whole and other.is_whole,
        )

    def constants(self) -> dict[int, int]:
        """The values that were the same in nearly every call, by their places."""
        tops = {at: self._by([at])[0] for at in range(len(self.least))}
        return {at: top.values[at] for at, top in tops.items() if top.share >= NEARLY_ALL}

    def groups(self) -> list[CallGroup]:
        """The weightiest first. A value that keeps changing, such as a row's number, is no size."""
        places = [at for at in range(len(self.least)) if self.least[at] != self.greatest[at]]
        places.sort(key=lambda at: len(self._by([at])))
        used: list[int] = []
        for at in places:
            if sum(group.share for group in self._by([*used, at])[:_MOST_GROUPS]) >= NEARLY_ALL:
                used.append(at)
        groups = self._by(used)[:_MOST_GROUPS]
        groups = [group for group in groups if group.share >= _NEGLIGIBLE] or groups
        whole = sum(group.share for group in groups)
        return [CallGroup(group.values, group.share / whole, group.calls) for group in groups]

    def _by(self, places: Sequence[int]) -> list[CallGroup]:
        members: dict[tuple[int, ...], list[SampledCall]] = defaultdict(list)
        for sample in self.samples:
            members[tuple(sample.values[at] for at in places)].append(sample)
        whole = _weight(self.samples) or 1
        groups = (
            CallGroup(dict(zip(places, values, strict=True)), _weight(own) / whole, tuple(own))
            for values, own in members.items()
        )
        return sorted(groups, key=lambda group: -group.share)


def usual_seconds(groups: Iterable[CallGroup]) -> float:
    """Of a call in the median group: half of the time is in calls that are no longer."""
    passed = 0.0
    for group in sorted(groups, key=lambda group: group.typical.seconds):
        if (passed := passed + group.share) >= 0.5:
            return group.typical.seconds
    return math.inf


def spread_calls(
    site: int, group: CallGroup, count: int, horizon: float
) -> list[tuple[int, CapturedCall]]:
    """Up to `count` of a group's calls, evenly over its time, each with its workload.

    Those in the first `horizon` seconds of a run are preferred, since a run can end after them.
    """
    first = min(call.when for call in group.calls)
    calls = [call for call in group.calls if call.when <= max(horizon, first)]
    whole, passed, chosen = _weight(calls) or 1, 0.0, list[SampledCall]()
    for call in calls:
        passed += call.weight
        if len(chosen) < count and passed >= whole * (len(chosen) + 0.5) / count:
            chosen.append(call)
    longest = 4 * group.typical.seconds
    return [
        (call.workload, CapturedCall(site, call.ordinal, group.values, min(call.seconds, longest)))
        for call in chosen or calls[:1]
    ]


def _weight(calls: Iterable[SampledCall]) -> float:
    return sum(call.weight for call in calls)

"""Puts into words what became of each hot function."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from itercomp.core.errors import Reason
from itercomp.core.program_record import FunctionResult
from itercomp.core.variant import Rewrite
from itercomp.profile.hot_functions import definition
from itercomp.profile.stacks import Function
from itercomp.search.program.bench import UnitFlags
from itercomp.search.program.records import FunctionRecord
from itercomp.search.program.sites import HotFunctions, Site

_SHOWN_IF_FLAT = 3


def function_results(
    hot: HotFunctions, sites: list[Site], records: Mapping[Site, FunctionRecord], min_share: float
) -> tuple[FunctionResult, ...]:
    if not hot.hot:
        cold = Reason("below-min-share", f"it takes less than {min_share * 100:g}% of the time")
        hottest = hot.shares.hottest()[:_SHOWN_IF_FLAT]
        return tuple(replace(_row(function, share), reason=cold) for function, share in hottest)
    return tuple(_result(function, share, hot, sites, records) for function, share in hot.hot)


def with_file_flags(
    rows: Sequence[FunctionResult], hot: HotFunctions, sites: Sequence[Site], flags: UnitFlags
) -> tuple[FunctionResult, ...]:
    """Their gain is known only for the whole program."""
    by_function = {
        definition(s.function): flags[s.place.unit] for s in sites if s.place.unit in flags
    }
    noted = []
    for row, (function, _) in zip(rows, hot.hot, strict=True):
        if own := by_function.get(function):
            parts = filter(None, (row.change, f"{' '.join(own)} for its file"))
            row = replace(row, reason=None, change=", ".join(parts))
        noted.append(row)
    return tuple(noted)


def _row(function: Function, share: float) -> FunctionResult:
    location = f"{function.file.name}:{function.line}" if function.file else function.library
    return FunctionResult(function.name, share, location=location)


def _result(
    function: Function,
    share: float,
    hot: HotFunctions,
    sites: list[Site],
    records: Mapping[Site, FunctionRecord],
) -> FunctionResult:
    row = _row(function, share)
    own = sorted((s for s in sites if definition(s.function) == function), key=lambda s: -s.share)
    if own and own[0].census.calls:
        calls = sum(site.census.calls for site in own) if own[0].census.is_whole else None
        row = replace(row, calls=calls, arguments=usual_arguments(own[0]))
    for record in (records[site] for site in own if site in records):
        if record.rewrite:
            return replace(row, speedup=record.speedup, change=described(record.rewrite))
    for each, part in hot.shares.compilations(function).items():
        for site, record in records.items():
            is_near = site.function.unit == each.unit and not _is_refused(each, hot, "excluded")
            if record.rewrite and is_near and hot.shares.within(each, [site.function]) > part / 2:
                change = f"as a part of {site.function.name}: {described(record.rewrite)}"
                return replace(row, speedup=record.speedup, change=change)
    reasons = [records[site].reason for site in own if site in records]
    reasons += (hot.refusals.get(each) for each in hot.shares.compilations(function))
    text = "no variant of it was measured"
    if any(site.census.calls and site.has_short_calls for site in own):
        text = "its calls are too short to tune, and its callers gain nothing"
    return replace(row, reason=next(filter(None, reasons), Reason("no-gain", text)))


def _is_refused(function: Function, hot: HotFunctions, code: str) -> bool:
    return function in hot.refusals and hot.refusals[function].code == code


def usual_arguments(site: Site) -> str:
    known = site.census.constants() | dict(site.groups[0].values)
    return " ".join(f"{site.values[at]}={value}" for at, value in sorted(known.items()))


def described(rewrite: Rewrite) -> str:
    copies, parts = rewrite.copies, ["loops rewritten"] * bool(rewrite.replacements)
    parts += ["this CPU's instructions"] * any(copy.extensions for copy in copies)
    parts += dict.fromkeys(option for copy in copies for option in copy.options)
    constants = [copy.constants for copy in copies if copy.constants]
    if len(constants) == 1:
        parts.append("a copy for " + " ".join(f"{n}={v}" for n, v in constants[0].items()))
    parts += [f"copies for {len(constants)} sizes"] * (len(constants) > 1)
    return ", ".join(parts) or "its calls inlined"

"""A whole request: find each kernel, get its winner, and write what the build needs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.job import Progress
from itercomp.pipeline import outputs
from itercomp.pipeline.copy import write_copy
from itercomp.pipeline.flags import DEFAULT_LEVEL, added_flags, unoptimised
from itercomp.pipeline.locate import Located, is_c, locate, named_targets
from itercomp.pipeline.options.merged import merge
from itercomp.pipeline.options.settings import Mode
from itercomp.pipeline.request import Call, Console, Request, Response, Unit
from itercomp.pipeline.unit import KernelTuner, Verdict
from itercomp.pipeline.winner import Winner
from itercomp.store.cache import Cache
from itercomp.toolchain.compiler import probe

_OFF = Reason("off", "ITERCOMP_MODE is off")


def run(request: Request, cache: Cache, console: Console) -> Response:
    _check_names(request.calls)
    request = with_untuned_headers(request)
    kernels = [locate(call, request) for call in request.calls if call.settings.mode != "off"]
    flags = _flags_by_copy(kernels)

    targets: list[str] = []
    for call in request.calls:
        if call.settings.mode == "off":
            targets += _leave_off(call, request)
    verdicts: list[Verdict] = []
    for kernel in kernels:
        progress = console.progress(kernel.call.name)
        own = _tune(
            KernelTuner(kernel, _mode(kernel.call, request), request, cache, progress), flags
        )
        _publish(kernel, own, request, cache, progress)
        _warn_of_size(kernel, own, console)
        verdicts += own

    units = {verdict.unit.copy: verdict.unit for verdict in verdicts}
    swaps = [write_copy(unit, flags[unit.copy], verdicts) for unit in units.values()]
    specs = [kernel.spec_path for kernel in kernels]
    inputs = [path for verdict in verdicts for path in (verdict.unit.source, *verdict.headers)]
    return Response(
        include=request.include,
        targets=tuple(dict.fromkeys(targets + [unit.target for unit in units.values()])),
        swaps=tuple(swap for swap in swaps if swap),
        inputs=tuple(
            path
            for path in dict.fromkeys(inputs + specs)
            if path.is_file() and not path.resolve().is_relative_to(request.private.resolve())
        ),
        absent=tuple(path for path in specs if not path.is_file()),
    )


def _check_names(calls: Sequence[Call]) -> None:
    seen: dict[str, Call] = {}
    for call in calls:
        if not re.fullmatch(r"\w[\w.+-]*", call.name, re.ASCII):
            raise UserError(
                f"'{call.name}' cannot be a kernel's name, which becomes a file's",
                "use letters, digits and _ . + - only",
                call.location,
            )
        first = seen.setdefault(outputs.macro_prefix(call.name), call)
        if first is not call:
            raise UserError(
                f"the kernel name '{call.name}' is taken by '{first.name}' at {first.location}",
                "make one call for all targets, or rename one: itercomp_tune(<name> FUNCTION ...)",
                call.location,
            )


def with_untuned_headers(request: Request) -> Request:
    """A source may include its kernel's header. It is read as untuned, or a winner would change
    the very text that it was found for."""
    include = request.private / "include"
    for call in request.calls:
        header = outputs.header(call.name, None)
        outputs.write_if_changed(outputs.header_path(include, call.name), header)
    units = (
        replace(unit, command=replace(unit.command, flags=(f"-I{include}", *unit.command.flags)))
        for unit in request.units
    )
    return replace(request, units=tuple(units))


def _flags_by_copy(kernels: Sequence[Located]) -> dict[Path, tuple[str, ...]]:
    """Flags reach a whole file, so they are settled before any of its kernels is tuned."""
    flags = {}
    for kernel in kernels:
        for unit in kernel.units:
            sharing = [other for other in kernels if unit in other.units]
            twin = next(other for other in sharing if other.function == kernel.function)
            if twin is not kernel:
                raise UserError(
                    f"'{kernel.function}' is already tuned as '{twin.call.name}'",
                    "keep one call, or give each its own TARGET",
                    kernel.call.location,
                )
            specs = [other.options.spec for other in sharing]
            flags[unit.copy] = added_flags(unit, specs) if _takes_our_flags(unit) else ()
    return flags


def _takes_our_flags(unit: Unit) -> bool:
    try:
        return is_c(unit) and bool(probe(unit.command))
    except CannotTune:
        return False


def _leave_off(call: Call, request: Request) -> list[str]:
    """Nothing is searched for, so every target gets the header unless the call names some."""
    options = merge(call.keywords, None)
    _retune_marker(call, request).unlink(missing_ok=True)
    header = outputs.header(call.name, None)
    outputs.write_if_changed(outputs.header_path(request.include, call.name), header)
    result = outputs.result(call.name, options.spec, _OFF, executions=0)
    outputs.write_if_changed(outputs.result_path(request.build, call.name), result)
    return named_targets(call, options, request) or list(request.targets.values())


def _retune_marker(call: Call, request: Request) -> Path:
    return request.private / "retuned" / call.name


def _mode(call: Call, request: Request) -> Mode:
    mode = call.settings.mode
    return "auto" if mode == "retune" and _retune_marker(call, request).exists() else mode


def _tune(tuner: KernelTuner, flags: Mapping[Path, tuple[str, ...]]) -> list[Verdict]:
    kernel, request = tuner.located, tuner.request
    if any(DEFAULT_LEVEL in flags[unit.copy] for unit in kernel.units):
        name = kernel.units[0].source.name
        tuner.progress.say(f"there is no build type and no -O, so {name} gets {DEFAULT_LEVEL}")
    verdicts: list[Verdict] = []
    for unit in kernel.units:
        if unit.selected or not verdicts:
            verdicts.append(tuner.verdict(unit, flags[unit.copy], verdicts))
        elif reason := unoptimised(unit):
            verdicts.append(Verdict(unit, reason))
    marker = _retune_marker(kernel.call, request)
    if kernel.call.settings.mode == "retune" and request.retune_once:
        outputs.write_if_changed(marker, b"")
    else:
        marker.unlink(missing_ok=True)
    return verdicts


def _warn_of_size(kernel: Located, verdicts: Sequence[Verdict], console: Console) -> None:
    limit = kernel.options.spec.max_code_size
    winners = (verdict.outcome for verdict in verdicts if isinstance(verdict.outcome, Winner))
    size = max((winner.record.code_size or 0 for winner in winners), default=0)
    if limit is not None and size > limit:
        console.warn(
            f"'{kernel.call.name}' is built as it is, with {size:,} bytes, which exceeds"
            f" MAX_CODE_SIZE {limit}; raise the limit, or compile the file with -Os"
        )


def _publish(
    kernel: Located, verdicts: Sequence[Verdict], request: Request, cache: Cache, progress: Progress
) -> None:
    """There is one header and one result a kernel: those of its first unit that was measured."""
    name = kernel.call.name
    winners = [verdict.outcome for verdict in verdicts if isinstance(verdict.outcome, Winner)]
    executions = sum(winner.record.executions for winner in winners if winner.origin == "tuned")
    shown = winners[0] if winners else verdicts[0].outcome
    result = outputs.result(name, kernel.options.spec, shown, executions)
    header = outputs.header(name, winners[0] if winners else None)
    outputs.write_if_changed(outputs.header_path(request.include, name), header)
    outputs.write_if_changed(outputs.result_path(request.build, name), result)
    cache.put_result(name, result)

    said = set()
    for verdict in [verdict for verdict in verdicts if verdict.unit.selected] or verdicts[:1]:
        reason = verdict.outcome
        if isinstance(reason, Winner) or reason in said:
            continue
        said.add(reason)
        # A debug build has asked not to be optimised, which REQUIRED does not overrule.
        if kernel.required and not unoptimised(verdict.unit):
            raise UserError(
                f"'{name}' is REQUIRED, but is left untuned: {reason.text}",
                reason.remedy or "without REQUIRED, the original is built",
                reason.location or kernel.call.location,
            )
        where = f" for {verdict.unit.target}" if winners else ""
        remedy = f"; {reason.remedy}" if reason.remedy else ""
        progress.say(f"the original is built{where}: {reason}{remedy}")

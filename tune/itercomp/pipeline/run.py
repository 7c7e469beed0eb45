"""A whole request: find each kernel, get its winner, and write what the build needs."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import Reason, UserError
from itercomp.core.params import Params, first_values, macro_prefix
from itercomp.core.space import Value
from itercomp.pipeline import outputs
from itercomp.pipeline.copy import winning_macros, write_copy
from itercomp.pipeline.files import settle_files
from itercomp.pipeline.flags import DEFAULT_LEVEL, unoptimised
from itercomp.pipeline.locate import locate, named_targets
from itercomp.pipeline.macros import shared_macros
from itercomp.pipeline.options.merged import merge
from itercomp.pipeline.options.settings import Mode
from itercomp.pipeline.options.spec_file import read_spec
from itercomp.pipeline.placement import runner_files
from itercomp.pipeline.publish import say_why_untuned, warn_of_winners, write_outputs
from itercomp.pipeline.request import Call, Console, Request, Response
from itercomp.pipeline.shared_flags import Sharer, agreed_records
from itercomp.pipeline.unit import KernelTuner, Verdict
from itercomp.pipeline.winner import Winner
from itercomp.store.cache import Cache

_OFF = Reason("off", "ITERCOMP_MODE is off")

Tuned = tuple[KernelTuner, list[Verdict]]


def run(request: Request, cache: Cache, console: Console) -> Response:
    _check_names(request.calls)
    request = with_untuned_headers(request)
    kernels = [locate(call, request) for call in request.calls if call.settings.mode != "off"]
    for kernel in kernels:
        _write_private_header(kernel.call, first_values(kernel.options.spec.params), request)
    files = settle_files(kernels)
    flags = files.flags

    targets: list[str] = []
    for call in request.calls:
        if call.settings.mode == "off":
            targets += _leave_off(call, request)
    tuned: list[Tuned] = []
    try:
        # Macros change the text of a whole file, so the kernels that tune some go first.
        for kernel in sorted(kernels, key=lambda kernel: not kernel.options.spec.params):
            for text in shared_macros(kernel, request.units):
                console.warn(text)
            progress = console.progress(kernel.call.name)
            tuner = KernelTuner(kernel, _mode(kernel.call, request), request, cache, progress)
            own = _tune(tuner, flags, [verdict for _, each in tuned for verdict in each])
            tuned.append((tuner, own))
            say_why_untuned(kernel, own, progress)
            warn_of_winners(kernel, own, console)
        for copy in flags:
            _agree_on_flags(copy, tuned, cache)
    finally:
        for tuner, own in tuned:
            kernel = tuner.located
            write_outputs(kernel, own, files.defaults[kernel.call.name], request, cache)

    verdicts = [verdict for _, own in tuned for verdict in own]
    units = {verdict.unit.copy: verdict.unit for verdict in verdicts}
    swaps = [write_copy(unit, flags[unit.copy], verdicts) for unit in units.values()]
    specs = [kernel.spec_path for kernel in kernels]
    drivers = [kernel.options.driver for kernel in kernels if kernel.options.driver]
    inputs = [path for verdict in verdicts for path in (verdict.unit.source, *verdict.headers)]
    runners = dict.fromkeys(kernel.call.settings.runner for kernel in kernels)
    inputs += [path for runner in runners for path in runner_files(runner, request.source)]
    return Response(
        include=request.include,
        targets=tuple(dict.fromkeys(targets + [unit.target for unit in units.values()])),
        swaps=tuple(swap for swap in swaps if swap),
        inputs=tuple(
            path
            for path in dict.fromkeys(inputs + specs + drivers)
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
        first = seen.setdefault(macro_prefix(call.name), call)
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
        _write_private_header(call, {}, request)
    units = (
        replace(unit, command=replace(unit.command, flags=(f"-I{include}", *unit.command.flags)))
        for unit in request.units
    )
    return replace(request, units=tuple(units))


def _write_private_header(call: Call, values: Mapping[str, Value], request: Request) -> None:
    path = outputs.header_path(request.private / "include", call.name)
    outputs.write_if_changed(path, outputs.header(call.name, None, values))


def _agree_on_flags(copy: Path, tuned: Sequence[Tuned], cache: Cache) -> None:
    places = [
        (own, at, Sharer(verdict.outcome, tuner.mode != "cached", tuner.work_dir, tuner.progress))
        for tuner, own in tuned
        for at, verdict in enumerate(own)
        if verdict.unit.copy == copy and isinstance(verdict.outcome, Winner)
    ]
    records = agreed_records([sharer for _, _, sharer in places], cache)
    for (own, at, sharer), record in zip(places, records, strict=True):
        own[at] = replace(own[at], outcome=replace(sharer.winner, record=record))


def _leave_off(call: Call, request: Request) -> list[str]:
    """Nothing is searched for, so every target gets the header unless the call names some."""
    options = merge(call.keywords, None)
    _retune_marker(call, request).unlink(missing_ok=True)
    values = first_values(options.spec.params or _params_in_spec(call, request))
    _write_private_header(call, values, request)
    header = outputs.header(call.name, None, values)
    outputs.write_if_changed(outputs.header_path(request.include, call.name), header)
    result = outputs.result(call.name, options.spec, _OFF, executions=0)
    outputs.write_if_changed(outputs.result_path(request.build, call.name), result)
    return named_targets(call, options, request) or list(request.targets.values())


def _params_in_spec(call: Call, request: Request) -> Params:
    """A source may need them from the header. A mistake in the spec must not stop the mode off."""
    folders = (*request.folders, *(unit.source.parent for unit in request.units))
    paths = [folder / f"{call.name}.yaml" for folder in folders]
    for path in [call.keywords["spec"].path()] if "spec" in call.keywords else paths:
        with suppress(UserError):
            return merge({}, read_spec(path)).spec.params
    return {}


def _retune_marker(call: Call, request: Request) -> Path:
    return request.private / "retuned" / call.name


def _mode(call: Call, request: Request) -> Mode:
    mode = call.settings.mode
    return "auto" if mode == "retune" and _retune_marker(call, request).exists() else mode


def _tune(
    tuner: KernelTuner, flags: Mapping[Path, tuple[str, ...]], others: Sequence[Verdict]
) -> list[Verdict]:
    """`others` are of the kernels that were tuned before."""
    kernel, request = tuner.located, tuner.request
    if any(DEFAULT_LEVEL in flags[unit.copy] for unit in kernel.units):
        name = kernel.units[0].source.name
        tuner.progress.say(f"there is no build type and no -O, so {name} gets {DEFAULT_LEVEL}")
    verdicts: list[Verdict] = []
    for unit in kernel.units:
        if unit.selected or not verdicts:
            added = flags[unit.copy] + winning_macros(unit, others)
            verdicts.append(tuner.verdict(unit, added, verdicts))
        elif reason := unoptimised(unit):
            verdicts.append(Verdict(unit, reason))
    marker = _retune_marker(kernel.call, request)
    if kernel.call.settings.mode == "retune" and request.retune_once:
        outputs.write_if_changed(marker, b"")
    else:
        marker.unlink(missing_ok=True)
    return verdicts

"""Finds the function that a call means, its spec, and the units that compile it."""

import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from itercomp.compiler.source import defined_functions, definition_lines, read_kernel
from itercomp.core.errors import CannotTune, UserError
from itercomp.request.options.merged import Options, merge
from itercomp.request.options.node import suggestion
from itercomp.request.options.spec_file import read_spec
from itercomp.request.request import CompileUnit, Request, TuneCall
from itercomp.target.machine import this_machine
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of

_MOST_LISTED = 20
_MANY_CALLS = 4


@dataclass(frozen=True, slots=True)
class LocatedKernel:
    call: TuneCall
    options: Options
    spec_path: Path  # where the spec is or would be
    function: str
    units: tuple[CompileUnit, ...]

    @property
    def required(self) -> bool:
        return self.options.required or self.call.settings.required


def locate(call: TuneCall, request: Request) -> LocatedKernel:
    """The spec may say where the function is, and yet is itself looked for beside the function."""
    if "spec" in call.keywords:
        return _with_spec(call, request, call.keywords["spec"].path())
    options = merge(call.keywords, None)
    try:
        function, units = _find(call, options, request)
    except UserError:
        specs = {_spec_beside(unit, call) for unit in _candidates(call, options, request)}
        if len(specs := {path for path in specs if path.is_file()}) != 1:
            raise
        return _with_spec(call, request, specs.pop())
    spec_path = _spec_beside(units[0], call)
    if not spec_path.is_file():
        return LocatedKernel(call, merge(call.keywords, {}), spec_path, function, units)
    merged = merge(call.keywords, read_spec(spec_path))
    if _place(merged) != _place(options):
        function, units = _find(call, merged, request)
    return LocatedKernel(call, merged, spec_path, function, units)


def named_targets(call: TuneCall, options: Options, request: Request) -> list[str]:
    if request.by_make or not (request.cmake or request.targets):
        return []  # the file is named, and a spec that CMake reads too may have targets
    for name in options.target:
        if name not in request.targets:
            remedy = suggestion(name, request.targets)
            raise UserError(f"no target '{name}' compiles any source", remedy, call.location)
    return [request.targets[name] for name in options.target]


def _place(options: Options) -> object:
    return options.target, options.source, options.function


def _spec_beside(unit: CompileUnit, call: TuneCall) -> Path:
    return unit.source.with_name(f"{call.name}.yaml")


def _with_spec(call: TuneCall, request: Request, spec_path: Path) -> LocatedKernel:
    options = merge(call.keywords, read_spec(spec_path))
    return LocatedKernel(call, options, spec_path, *_find(call, options, request))


def _candidates(call: TuneCall, options: Options, request: Request) -> list[CompileUnit]:
    targets = named_targets(call, options, request)
    units = [unit for unit in request.units if not targets or unit.target in targets]
    if options.source is None:
        return units
    source = options.source.resolve()
    if matching := [unit for unit in units if unit.source.resolve() == source]:
        return matching
    if not source.exists():
        remedy = "a path is relative to the file that names it"
        raise UserError(f"the source {options.source} does not exist", remedy, call.location)
    raise UserError(
        f"{options.source} is not compiled by {' or '.join(targets) or 'any target'}",
        "add it to the target's sources",
        call.location,
    )


def parse_ahead(calls: Sequence[TuneCall], request: Request) -> None:
    """Side by side, the files that seem to hold many kernels. `locate` then finds them parsed."""
    if len(calls) < _MANY_CALLS or any(merge(call.keywords, None).depends for call in calls):
        return
    names = [call.name for call in calls]

    def parse(unit: CompileUnit) -> None:
        with suppress(OSError, UserError):
            if _seems_to_define(unit, *names):
                _functions(unit)

    with ThreadPoolExecutor(this_machine().cores + 1) as pool:
        list(pool.map(parse, request.units))


def _find(
    call: TuneCall, options: Options, request: Request
) -> tuple[str, tuple[CompileUnit, ...]]:
    candidates = _candidates(call, options, request)
    function = options.function or call.name
    # Parsing is slow, so the text picks the files to parse. Only a macro or an #include can hide a
    # definition from that.
    units = [u for u in candidates if _seems_to_define(u, function) and _defines(u, function)]
    if not units and options.program:
        units = [unit for unit in candidates if _defines_member(unit, function)]
    if not units and not options.function and call.name in request.targets:
        own = [unit for unit in candidates if unit.target == request.targets[call.name]]
        return _only_loop_function(call, own)
    units = units or [unit for unit in candidates if _defines(unit, function)]
    if not units and (unit := next((u for u in candidates if _hides(u, function)), None)):
        return function, (unit,)  # which is then left untuned, with the reason
    if not units:
        raise _not_found(call, function, candidates, request)
    if len({unit.source.resolve() for unit in units}) > 1:
        raise UserError(
            f"'{function}' has different definitions:" + _listing([(function, u) for u in units]),
            "choose one with TARGET or SOURCE",
            call.location,
        )
    for target in named_targets(call, options, request):
        if all(unit.target != target for unit in units):
            raise UserError(
                f"the target '{target}' does not define '{function}'; there is:"
                + _listing([(function, unit) for unit in units]),
                f"remove '{target}' from TARGET",
                call.location,
            )
    return function, tuple(units)


def _only_loop_function(
    call: TuneCall, units: Sequence[CompileUnit]
) -> tuple[str, tuple[CompileUnit, ...]]:
    found = _loop_functions(units)
    if not found and (unread := [unit for unit in units if _functions(unit) is None]):
        return call.name, tuple(unread)  # which is then left untuned, with the reason
    if len({(name, unit.source) for name, unit in found}) != 1:
        raise UserError(
            f"the target '{call.name}' defines "
            + ("several functions with loops:" if found else "no function with loops")
            + _listing(found),
            "name the function: itercomp_tune(<function>)",
            call.location,
        )
    return found[0][0], tuple(unit for _, unit in found)


def _not_found(
    call: TuneCall, function: str, searched: Sequence[CompileUnit], request: Request
) -> UserError:
    elsewhere = [u for u in request.units if u not in searched and _seems_to_define(u, function)]
    if elsewhere:
        return UserError(
            f"'{function}' is not defined in the TARGET or SOURCE given, but there is:"
            + _listing([(function, unit) for unit in elsewhere]),
            "name that one, or leave out TARGET and SOURCE",
            call.location,
        )
    found = _loop_functions(searched)
    names = dict.fromkeys(name for name, _ in found)
    return UserError(
        f"no source defines a function '{function}'"
        + ("; those with loops are:" + _listing(found) if found else ""),
        suggestion(function, names) if names else "add the function's source to a target",
        call.location,
    )


def _loop_functions(units: Sequence[CompileUnit]) -> list[tuple[str, CompileUnit]]:
    return [
        (name, unit)
        for unit in units
        for name, has_loops in (_functions(unit) or {}).items()
        if has_loops
    ]


def _listing(found: Sequence[tuple[str, CompileUnit]]) -> str:
    lines = [
        f"\n  {name} in {unit.source}" + (f" (target {unit.target})" if unit.target else "")
        for name, unit in found
    ]
    lines = list(dict.fromkeys(lines))
    more = len(lines) - _MOST_LISTED
    return "".join(lines[:_MOST_LISTED]) + (f"\n  and {more} more" if more > 0 else "")


def _seems_to_define(unit: CompileUnit, *functions: str) -> bool:
    """Any of them."""
    name = f"({'|'.join(map(re.escape, functions))})"
    try:
        text = unit.command.source.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False  # The build generates it.
    if language_of(unit.command) == "fortran":
        text = re.sub(r"(?ims)^\s*interface\b.*?^\s*end\s*interface", "", text)
        start = r"""(subroutine|function)\s+|name\s*=\s*["']"""
        return re.search(rf"(?im)^[^!\n]*\b({start}){name}\b", text) is not None
    return re.search(rf"\b{name}\s*\([^;{{}}]*\{{", text) is not None


def _defines(unit: CompileUnit, function: str) -> bool:
    functions = _functions(unit)
    return _seems_to_define(unit, function) if functions is None else function in functions


def _defines_member(unit: CompileUnit, function: str) -> bool:
    """Or a template. Only a program can call these for us."""
    if not _seems_to_define(unit, function.rpartition("::")[2]) or _functions(unit) is None:
        return False
    return bool(definition_lines(unit.command, probe(unit.command), function, unit.command.source))


def _hides(unit: CompileUnit, function: str) -> bool:
    """Whether the definition is in a header, or in text that does not parse."""
    if _functions(unit) is None:
        return False
    try:
        read_kernel(unit.command, probe(unit.command), function)
    except UserError:
        return False
    except CannotTune as refusal:
        return refusal.reason.code == "defined-in-header" or _seems_to_define(unit, function)
    return True


def _functions(unit: CompileUnit) -> Mapping[str, bool] | None:
    """None for a file that we cannot parse, as with a compiler that we do not know."""
    if language_of(unit.command) in (None, "fortran") or not unit.command.source.is_file():
        return None
    try:
        return defined_functions(unit.command, probe(unit.command))
    except CannotTune:
        return None

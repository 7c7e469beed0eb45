"""The first stage: finds the function that each call of a request means."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from itercomp.core.errors import UserError
from itercomp.core.params import first_values, macro_prefix
from itercomp.core.progress import Console
from itercomp.core.snapshot import Snapshot
from itercomp.request.depends import build_first
from itercomp.request.last_good import as_reason, last_good
from itercomp.request.locate import LocatedKernel, locate, parse_ahead
from itercomp.request.macros import shared_macros
from itercomp.request.options.merged import merge
from itercomp.request.request import Request, TuneCall
from itercomp.request.untuned import UntunedCall, leave_untuned
from itercomp.request.untuned_headers import with_untuned_headers, write_private_header


@dataclass(frozen=True, slots=True)
class FoundKernels:
    request: Request  # whose units read the generated headers as untuned
    kernels: Sequence[LocatedKernel]
    untuned: Sequence[UntunedCall]  # in the mode off, or broken by an edit in the mode cached
    specs: Mapping[str, Snapshot]  # by kernel: its spec file, as it was read


def find_kernels(
    request: Request, console: Console, check: Callable[[Sequence[LocatedKernel]], object]
) -> FoundKernels:
    """`check` raises `UserError` for kernels whose PARAMS do not suit their file."""
    _check_names(request.calls)
    request = with_untuned_headers(request)
    off = [call for call in request.calls if call.settings.mode == "off"]
    calls = [call for call in request.calls if call not in off]
    parse_ahead(calls, request)
    kernels, broken = [], []
    for call in calls:
        before = last_good(call, request)
        try:
            kernel = _find(call, request)
            if before and kernel.options.spec.params:
                check([kernel])
            kernels.append(kernel)
        except UserError as error:
            if before is None:
                raise
            reason = as_reason(error)
            console.progress(call.name).say(f"the original is built: {reason}; {reason.remedy}")
            broken.append(leave_untuned(call, request, reason, before))
    specs = {kernel.call.name: Snapshot.of([kernel.spec_path]) for kernel in kernels}
    for kernel in kernels:
        for warning in shared_macros(kernel, request.units):
            console.warn(warning)
    untuned = [*(leave_untuned(call, request) for call in off), *broken]
    return FoundKernels(request, kernels, untuned, specs)


def _find(call: TuneCall, request: Request) -> LocatedKernel:
    """The source itself may be generated, and its spec is found only with it."""
    named = merge(call.keywords, None).depends
    build_first(call, named, request)
    kernel = locate(call, request)
    if not named:
        build_first(call, kernel.options.depends, request)
    write_private_header(call, first_values(kernel.options.spec.params), request)
    return kernel


def _check_names(calls: Sequence[TuneCall]) -> None:
    seen: dict[str, TuneCall] = {}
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

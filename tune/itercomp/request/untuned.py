"""Calls for which nothing is searched, and what the build needs of them all the same."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from itercomp.core.errors import Reason, UserError
from itercomp.core.params import first_values
from itercomp.core.space import Value
from itercomp.core.spec import Spec
from itercomp.request.depends import real_targets
from itercomp.request.last_good import LastGood
from itercomp.request.locate import named_targets
from itercomp.request.options.merged import Options, merge
from itercomp.request.options.spec_file import read_spec
from itercomp.request.request import Request, TuneCall
from itercomp.request.untuned_headers import write_private_header

_OFF = Reason("off", "ITERCOMP_MODE is off")


@dataclass(frozen=True, slots=True)
class UntunedCall:
    call: TuneCall
    reason: Reason
    spec: Spec
    macros: Mapping[str, Value]  # for its header
    function: str
    targets: tuple[str, ...]  # known only if the call names them
    depends: tuple[str, ...]
    last_good: LastGood | None  # for a call that an edit has broken


def leave_untuned(
    call: TuneCall, request: Request, reason: Reason = _OFF, last_good: LastGood | None = None
) -> UntunedCall:
    options, in_spec = merge(call.keywords, None), _in_spec(call, request)
    macros = last_good.defaults if last_good else {}
    macros = macros or first_values(options.spec.params or in_spec.spec.params)
    write_private_header(call, macros, request)
    known = request.cmake.targets if request.cmake else {}
    depends = options.depends or [name for name in in_spec.depends if name in known]
    return UntunedCall(
        call,
        reason,
        options.spec,
        macros,
        function=options.function or in_spec.function or call.name,
        targets=tuple(named_targets(call, options, request)),
        depends=real_targets(call, depends, request),
        last_good=last_good,
    )


def _in_spec(call: TuneCall, request: Request) -> Options:
    """A source may need its parameters. A mistake in the spec must not stop the mode off."""
    folders = (*request.folders, *(unit.source.parent for unit in request.units))
    paths = [folder / f"{call.name}.yaml" for folder in folders]
    for path in [call.keywords["spec"].path()] if "spec" in call.keywords else paths:
        with suppress(UserError):
            return merge({}, read_spec(path))
    return Options()

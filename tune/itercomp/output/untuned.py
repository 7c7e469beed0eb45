"""The headers and results of kernels as they are without tuning."""

from collections.abc import Mapping
from contextlib import suppress

from itercomp.core.errors import Reason, UserError
from itercomp.core.files import write_if_changed
from itercomp.core.header import header_path
from itercomp.core.params import first_values
from itercomp.core.space import Value
from itercomp.output import results as outputs
from itercomp.output.instructions import BuildOrder
from itercomp.request.depends import real_targets
from itercomp.request.locate import named_targets
from itercomp.request.options.merged import Options, merge
from itercomp.request.options.spec_file import read_spec
from itercomp.request.request import Request, TuneCall
from itercomp.request.untuned_headers import write_private_header

_OFF = Reason("off", "ITERCOMP_MODE is off")


def leave_off(
    call: TuneCall,
    request: Request,
    reason: Reason = _OFF,
    values: Mapping[str, Value] | None = None,
) -> BuildOrder:
    """Nothing is searched for, so the targets are known only if the call names them."""
    options, in_spec = merge(call.keywords, None), _in_spec(call, request)
    values = values or first_values(options.spec.params or in_spec.spec.params)
    write_private_header(call, values, request)
    header = outputs.header(call.name, None, values)
    write_if_changed(header_path(request.include, call.name), header)
    result = outputs.result(call.name, options.spec, reason, executions=0)
    write_if_changed(outputs.result_path(request.build, call.name), result)
    known = request.cmake.targets if request.cmake else {}
    depends = options.depends or [name for name in in_spec.depends if name in known]
    function = options.function or in_spec.function or call.name
    targets = tuple(named_targets(call, options, request))
    return BuildOrder(targets, function, real_targets(call, depends, request))


def _in_spec(call: TuneCall, request: Request) -> Options:
    """A source may need its parameters. A mistake in the spec must not stop the mode off."""
    folders = (*request.folders, *(unit.source.parent for unit in request.units))
    paths = [folder / f"{call.name}.yaml" for folder in folders]
    for path in [call.keywords["spec"].path()] if "spec" in call.keywords else paths:
        with suppress(UserError):
            return merge({}, read_spec(path))
    return Options()

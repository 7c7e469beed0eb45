"""Private copies of the generated headers, with the values that the originals are built with."""

from collections.abc import Mapping
from dataclasses import replace

from itercomp.core.files import write_if_changed
from itercomp.core.header import header_path, header_text
from itercomp.core.space import Value
from itercomp.request.request import Request, TuneCall


def with_untuned_headers(request: Request) -> Request:
    """A source may include its kernel's header. It is read as untuned, or a winner would change
    the very text that it was found for."""
    include = request.private / "include"
    for call in request.calls:
        write_private_header(call, {}, request)
    units = (
        replace(unit, command=replace(unit.command, flags=(f"-I{include}", *unit.command.flags)))
        for unit in request.units
    )
    return replace(request, units=tuple(units))


def write_private_header(call: TuneCall, values: Mapping[str, Value], request: Request) -> None:
    path = header_path(request.private / "include", call.name)
    write_if_changed(path, header_text(call.name, values))

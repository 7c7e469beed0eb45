"""Parses RUN, WORKING_DIRECTORY and OUTPUT_FILES, which say how a program is run."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from itercomp.core.errors import Location, UserError
from itercomp.request.options.node import OptionNode
from itercomp.request.program import ProgramRuns


def read_runs(
    groups: Mapping[str, Sequence[str]],
    directory: Path,
    location: Location | None,
    prefix: str = "",
) -> ProgramRuns:
    """From the values of RUN, WORKING_DIRECTORY and OUTPUT_FILES."""
    for keyword in ("RUN", "WORKING_DIRECTORY", "OUTPUT_FILES"):
        for value in groups.get(keyword, ()):
            if found := re.search(r"\$<[A-Z_]+[:>]", value):
                cause = f"{prefix}{keyword} cannot hold a generator expression, as in {found[0]}"
                remedy = "the program runs before the build is generated: use variables"
                raise UserError(cause, remedy, location)
    folder = None
    for value in groups.get("WORKING_DIRECTORY", ()):
        node = OptionNode(f"{prefix}WORKING_DIRECTORY", value, location, directory)
        folder = Path(os.path.normpath(node.path()))
    arguments = (_split(value, f"{prefix}RUN", location) for value in groups.get("RUN") or [""])
    files = map(Path, list_items(groups.get("OUTPUT_FILES", ())))
    return ProgramRuns(tuple(arguments), folder, tuple(files))


def _split(value: str, name: str, location: Location | None) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(value))
    except ValueError as error:
        cause = f"{name} cannot be split into arguments ({str(error).lower()}): {value}"
        raise UserError(cause, "quote it as for a shell", location) from None


def list_items(values: Sequence[str]) -> tuple[str, ...]:
    """A quoted list variable arrives as one word."""
    return tuple(dict.fromkeys(item for value in values for item in value.split(";") if item))

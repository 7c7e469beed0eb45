"""Compiles one tuned object, through the launcher that CMake builds use too."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from itercomp.cli.makefile.rules import prerequisites, rules
from itercomp.toolchain.options import flatten, options

_LISTING = ("-MD", "-MMD", "-MP", "-MF", "-MT", "-MQ", "-Wp,-MD,", "-Wp,-MMD,")


@dataclass(frozen=True, slots=True)
class Plan:
    """What the tuning step leaves for an object, which is compiled again when this changes."""

    stamp: str  # of the tuning step, as Make spells it
    outputs: str  # the folder of all that we write
    launcher: tuple[str, ...]
    flags: tuple[str, ...]  # those that no launcher adds
    lists_headers: bool
    digest: str  # of the command and the winners


def compile_object(path: Path, command: Sequence[str]) -> int:
    """Returns the compiler's status. `path` is the plan's, which lies beside the object."""
    plan = msgspec.json.decode(path.read_bytes(), type=Plan)
    words = [*flatten(o for o in options(command) if not o.name.startswith(_LISTING)), *plan.flags]
    listing = path.with_suffix(".read")
    words += ["-MD", "-MF", str(listing)] if plan.lists_headers else []
    status = subprocess.run([*plan.launcher, *words], check=False, close_fds=False).returncode
    if status == 0 and plan.lists_headers:
        read = prerequisites(os.fsdecode(listing.read_bytes()))
        # The tuning step cannot know of a header that was generated after it.
        theirs = [file for file in read if not file.absolute().is_relative_to(plan.outputs)]
        target = str(path.with_suffix(".o"))
        path.with_suffix(".d").write_bytes(rules(target, read) + rules(plan.stamp, theirs))
    return status

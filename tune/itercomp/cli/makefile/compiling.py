"""Compiles one tuned object, through the launcher that CMake builds use too."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import msgspec

from itercomp.cli.makefile.rules import prerequisites, rules
from itercomp.cli.makefile.usual_compilation import UsualCompilation
from itercomp.core.errors import UserError
from itercomp.toolchain.options import flatten, options

_LISTING = ("-MD", "-MMD", "-MP", "-MF", "-MT", "-MQ", "-Wp,-MD,", "-Wp,-MMD,")


@dataclass(frozen=True, slots=True)
class CompilePlan:
    """What the tuning step leaves for an object, which is compiled again when this changes."""

    stamp: str  # of the tuning step, as Make spells it
    outputs: str  # the folder of all that we write
    usual: UsualCompilation
    shell: str  # with its flags
    launcher: tuple[str, ...]
    flags: tuple[str, ...]  # those that no launcher adds
    lists_headers: bool
    digest: str  # of the command and the winners


def compile_object(path: Path) -> int:
    """Returns the compiler's status. `path` is the plan's, which lies beside the object."""
    plan = msgspec.json.decode(path.read_bytes(), type=CompilePlan)
    target = path.with_suffix(".o")
    if not (command := plan.usual.command):
        return _run_recipe(plan, target)
    if any(folder in command.text for folder in re.findall(".*/", plan.usual.name)):
        Path(plan.usual.name).parent.mkdir(parents=True, exist_ok=True)  # for a listing, say
    words = [*flatten(o for o in options(command.words()) if not o.name.startswith(_LISTING))]
    words += ["-c", "-o", str(target), command.source, *plan.flags]
    listing = path.with_suffix(".read")
    words += ["-MD", "-MF", str(listing)] if plan.lists_headers else []
    status = subprocess.run([*plan.launcher, *words], check=False, close_fds=False).returncode
    if status == 0 and plan.lists_headers:
        read = prerequisites(os.fsdecode(listing.read_bytes()))
        # The tuning step cannot know of a header that was generated after it.
        theirs = [file for file in read if not file.absolute().is_relative_to(plan.outputs)]
        text = rules(str(target), read) + rules(plan.stamp, theirs)
        target.with_suffix(".d").write_bytes(text)
    return status


def _run_recipe(plan: CompilePlan, target: Path) -> int:
    """Makes the usual object in the user's own way, and takes it for `target`."""
    made, lines = Path(plan.usual.name), plan.usual.lines
    read = list[Path]()
    if not plan.usual.is_built:
        folders = filter(None, (os.environ.get("CPATH"), f"{plan.outputs}/include"))
        environment = {**os.environ, "CPATH": os.pathsep.join(folders)}
        began = _written(made.with_suffix(".d"))
        for line in lines:
            script = [*shlex.split(plan.shell), line.removeprefix("-")]
            status = subprocess.run(script, env=environment, check=False).returncode
            if status and not line.startswith("-"):
                return status
        if _written(made.with_suffix(".d")) != began:
            read = prerequisites(os.fsdecode(made.with_suffix(".d").read_bytes()))
    if not made.is_file():
        raise UserError(f"the recipe for {made} did not make it", "have it write to $@")
    content = made.read_bytes()
    # Where the recipe does not list the headers, only running it shows whether they changed.
    is_tracked = bool(read) or plan.usual.is_built
    if is_tracked or not target.is_file() or target.read_bytes() != content:
        target.write_bytes(content)
    listed = read if is_tracked else [Path("_itercomp_force")]
    target.with_suffix(".d").write_bytes(rules(str(target), listed))
    if not plan.usual.is_built:
        made.unlink()
    return 0


def _written(path: Path) -> int:
    return path.stat().st_mtime_ns if path.is_file() else 0

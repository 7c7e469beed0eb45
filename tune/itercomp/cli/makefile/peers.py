"""What a kernel's object is linked with in the makefile, which its driver may need too."""

import os
import shlex
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from itercomp.cli.makefile.candidates import peers_of
from itercomp.cli.makefile.database import read_database
from itercomp.cli.makefile.invocation import Invocation
from itercomp.cli.makefile.recipe import Command, compile_command, language
from itercomp.cli.makefile.usual_compilation import only, recipes_in, stand_in_name
from itercomp.core.errors import UserError
from itercomp.core.machine import CompileCommand
from itercomp.measure.link_line import library_files
from itercomp.request.options.spec_file import read_spec
from itercomp.request.request import TuneCall


def has_driver(call: TuneCall, source: Path) -> bool:
    named = call.keywords.get("spec")
    spec = named.path() if named else source.with_name(f"{call.name}.yaml")
    with suppress(UserError):  # the tuner will report it
        return "driver" in call.keywords or (spec.is_file() and "driver" in read_spec(spec))
    return False


def peer_commands(make: Invocation, tuned: Collection[str]) -> Iterator[Command]:
    """Of the objects that are linked with those `tuned`, also through the project's libraries.

    The objects themselves will not do: they may wait for the tuning step.
    """
    database = read_database(make.dry_run(["--touch", *make.goals]))
    sources = {}
    for target in tuned:
        own = database.find(make.sources[target])
        for peer in peers_of(own, stand_in_name(target), make.goals, database):
            source = next(filter(language, map(database.find, peer.inputs)), "")
            if Path(source).is_file():
                sources[peer.target] = source
    edited = (f"--what-if={source}" for source in sources.values())
    words = "--trace", *edited, *only({*sources}, sources.values(), database), *make.goals
    recipes = recipes_in(make.dry_run([*words, *sources]))
    make.dry_run(["--touch", "_itercomp_as_is=yes"])  # as after any dry run with stand-ins
    for name, source in sources.items():
        command = compile_command(recipes.get(name, ""), source, name)
        yield command or Command.plain(source, make.variables)


def outside_libraries(make: Invocation, command: CompileCommand) -> list[str]:
    """Those in LDLIBS and LIBS that are not the project's, which may be yet to be built."""
    with suppress(ValueError):
        words = shlex.split(" ".join(make.variables[n] for n in ("LDFLAGS", "LDLIBS", "LIBS")))
        folders = (Path(os.path.normpath(Path(w[2:]).absolute())) for w in words if w[:2] == "-L")
        places = [f"-L{path}" for path in folders if not path.is_relative_to(Path.cwd())]
        named = (word for word in words if word.startswith("-l"))
        found = [word for word in named if any(library_files([*places, word], command))]
        return [*places, *found] if found else []
    return []

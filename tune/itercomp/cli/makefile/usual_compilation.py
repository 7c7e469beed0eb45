"""Finds the command with which a makefile would compile a source if it were not tuned.

A first dry run gives its rules. In a second, the usual object takes the tuned one's place among the
prerequisites, so Make itself picks the rule, applies the variables and prints the recipe.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from itercomp.cli.makefile.candidates import Candidate, candidates, peers_of, stem_of
from itercomp.cli.makefile.database import MakeDatabase, Rule, read_database
from itercomp.cli.makefile.invocation import Invocation
from itercomp.cli.makefile.recipe import (
    Command,
    compile_command,
    lines_of,
    reads_variable,
    variables_for,
)

_SPECIAL = re.compile(r"\.[A-Z_]+|_itercomp.*")
_EXPORT = re.compile(r"""export \w+=(['"]).*\1""")
_TRACE = re.compile(r"^.*: (?:update )?target '(.*)' (?:due to: .*|does not exist)\n", re.M)


@dataclass(frozen=True, slots=True)
class UsualCompilation:
    name: str
    source: str
    command: Command | None  # None where the recipe does more than compile
    lines: Sequence[str] = ()  # of such a recipe; a leading `-` lets one fail
    is_built: bool = False  # by the makefile itself, for another target
    inputs: Sequence[str] = ()
    order_only: Sequence[str] = ()
    late: Sequence[str] = ()  # the prerequisites that wait for the tuning step
    peer: str = ""  # a file that `make clean` would have removed with it


@dataclass(frozen=True, slots=True)
class LastStep:
    """What the last tuning step went by."""

    invocation: str
    usuals: Mapping[str, UsualCompilation]


def prerequisites(make: Invocation, record: Path) -> Iterator[str]:
    """Words `TARGET:NAME` for itercomp.mk, where the target is an object or `stamp`."""
    try:
        last = msgspec.json.decode(record.read_bytes(), type=LastStep)
    except (OSError, msgspec.DecodeError):
        last = LastStep("", {})
    # As for any object, other flags count only if it is to be compiled anyway.
    is_cleaned = any("clean" in goal for goal in make.goals) or not all(
        Path(name).exists() for o, usual in last.usuals.items() for name in (o, usual.peer or o)
    )
    is_known = last.invocation == make.digest() and not is_cleaned
    usuals = last.usuals if is_known else usuals_of(make)
    first, then = list[str](), list[str]()
    for target, usual in usuals.items():
        old = last.usuals.get(target)
        if not old or old.name != usual.name or (is_cleaned and _way(old) != _way(usual)):
            first.append("_itercomp_force")
        first += usual.inputs
        then += usual.order_only
        built = [usual.name] if usual.is_built else []
        yield from (f"{target}:{name}" for name in (*usual.inputs, *built, "|", *usual.late))
    yield from (f"stamp:{name}" for name in (*first, "|", *then))


def usuals_of(make: Invocation) -> dict[str, UsualCompilation]:
    """By the tuned object."""
    # Under --touch Make expands no recipe, which could write files.
    database = read_database(make.dry_run(["--touch", *make.goals]))
    sources = {target: database.find(source) for target, source in make.sources.items()}
    peers = {
        t: peers_of(source, stand_in_name(t), make.goals, database) for t, source in sources.items()
    }
    waiting = {
        t: candidates(source, stand_in_name(t), peers[t], database) for t, source in sources.items()
    }
    usuals = dict[str, UsualCompilation]()
    while chosen := {t: left.pop(0) for t, left in waiting.items() if left and t not in usuals}:
        printed = _trace(make, chosen, database)
        recipes, after = recipes_in(printed), read_database(printed)
        for target, one in chosen.items():
            if recipes.get(one.name, "").strip() and one.name in after.files:
                users = (r for r in database.files.values() if stand_in_name(target) in r.inputs)
                linked = (user for user in users if user.recipe.strip())
                peer = next((r.target for r in (*one.mates, *peers[target], *linked)), "")
                exports = _own_exports(one.name, recipes)
                usuals[target] = _usual(one, recipes[one.name], exports, peer, database, after)
    # A makefile may write the names of its objects to a file as it is read. Give it the real ones.
    make.dry_run(["--touch", "_itercomp_as_is=yes"])
    # A makefile that came from standard input cannot be read again.
    for target, source in make.sources.items():
        usuals.setdefault(
            target, UsualCompilation(target, source, Command.plain(source, make.variables))
        )
    return usuals


def _way(usual: UsualCompilation) -> object:
    return usual.command, list(usual.lines)


def stand_in_name(target: str) -> str:
    """The name that itercomp.mk gives to a tuned object in a dry run."""
    name = "/itercomp/.make/as/".join(target.rsplit("/itercomp/obj/", 1))
    return re.sub(r"^(\./+)+", "", name)


def _own_exports(name: str, printed: Mapping[str, str]) -> list[str]:
    """The shell's commands for what only the object `name` exports."""
    stops = (text for target, text in printed.items() if target.endswith(f"/.make/stop/{name}"))
    shared = next(stops, "").splitlines()
    own = printed.get(f"_itercomp_exports/{name}/all", "").splitlines()
    return [line for line in own if _EXPORT.fullmatch(line) and line not in shared]


def _trace(make: Invocation, chosen: Mapping[str, Candidate], database: MakeDatabase) -> str:
    words, rules = ["--trace"], []
    for target, one in chosen.items():
        words += f"_itercomp_as.{target}={one.name}", f"--what-if={one.source}"
        own = database.files.get(os.path.normpath(target), Rule(target))
        rules += [f"{one.name}: {text}" for text in own.variables]
        rules += [_lacking_rule(one)] if one.is_lacking else _listing_rules(one)
    needed = {*map(stand_in_name, make.sources), *(one.name for one in chosen.values())}
    words += only(needed, (one.source for one in chosen.values()), database)
    goals = [chosen[goal].name if goal in chosen else goal for goal in make.goals]
    return make.dry_run([*words, *goals], "\n".join(rules))


def only(objects: Set[str], sources: Iterable[str], database: MakeDatabase) -> list[str]:
    """Make's options that keep it from expanding any recipe but those that lead to `objects`."""
    needed = set(objects)
    while more := {
        rule.target
        for rule in database.files.values()
        if rule.target not in needed and needed.intersection((*rule.inputs, *rule.order_only))
    }:
        needed |= more
    needed.update(sources)
    others = (name for name, rule in database.files.items() if rule.origin and name not in needed)
    return [f"--old-file={name}" for name in others if not _SPECIAL.fullmatch(name)]


def recipes_in(printed: str) -> dict[str, str]:
    """By target, from a dry run with --trace."""
    pieces = _TRACE.split(printed.partition("\n# Make data base")[0])
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def _lacking_rule(one: Candidate) -> str:
    rule = one.rule
    if not rule.origin:
        flags = " ".join(f"$({name})" for name in variables_for(one.source))
        return f"{one.name}: {one.source}\n\t{flags} -c -o $@ $<"
    inputs = " ".join((one.source, *rule.inputs[1:], "|", *rule.order_only))
    return f"{one.name}: {rule.target}: {inputs}\n\t" + rule.recipe.replace("\n", "\n\t")


def _listing_rules(one: Candidate) -> list[str]:
    """A pattern rule may need a dependency file, which is a target only for the listed sources."""
    pattern = one.rule.target
    folder, name = ("", one.name) if "/" in pattern else os.path.split(one.name)
    stem = stem_of(pattern, name)
    listings = (each for each in one.rule.inputs if "%" in each and each.endswith(".d"))
    return [str(Path(folder, each.replace("%", stem, 1))) + ":" for each in listings]


def _usual(
    one: Candidate,
    recipe: str,
    exports: Sequence[str],
    peer: str,
    before: MakeDatabase,
    after: MakeDatabase,
) -> UsualCompilation:
    rule = after.files[one.name]
    # The second run looked for no rule for the files that it was told to take as they are.
    known = replace(after, files={**after.files, **before.files})
    # A dependency file of the usual object is no longer renewed, and may name a deleted header.
    live = [
        name
        for name in (*rule.inputs, *rule.order_only)
        if name in known.files and (Path(name).exists() or _is_made(known.files[name]))
        if not _SPECIAL.fullmatch(name)
    ]
    late = [n for n in live if any(r.target.endswith("/.make/tuned") for r in known.below([n]))]
    early = [name for name in live if name not in late]
    is_plain = not any(reads_variable(recipe, line.split()[1].split("=")[0]) for line in exports)
    command = compile_command(recipe, one.source, one.name) if is_plain else None
    return UsualCompilation(
        one.name,
        one.source,
        command,
        () if command else lines_of(recipe, rule.recipe, exports, ".ONESHELL" in after.files),
        not command and any(one.name in other.inputs for other in before.files.values()),
        [name for name in early if name in rule.inputs],
        [name for name in early if name not in rule.inputs],
        late,
        peer,
    )


def _is_made(rule: Rule) -> bool:
    """One with neither recipe nor suffix is the likes of FORCE."""
    return bool(rule.recipe.strip() or rule.inputs or not Path(rule.target).suffix)

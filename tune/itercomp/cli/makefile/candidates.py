"""Guesses which object file a makefile would make of a source if it were not tuned.

The makefile no longer links that object, and may have rules for several: debug/%.o, pic/%.o. The
evidence is what it still says of each, and how it makes the peers, which are the objects that are
linked with the tuned one.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.cli.makefile.database import MakeDatabase, Rule

_OBJECTS = (".o", ".obj")


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    source: str  # as its rule spells it
    rule: Rule  # with patterns for the object and the source
    mates: Sequence[Rule]  # the peers whose names follow those patterns
    is_lacking: bool = False  # the rule does not reach this object, so Make must be given it


def peers_of(source: str, tuned: str, goals: Sequence[str], database: MakeDatabase) -> list[Rule]:
    """Those of the first program, unless they are made otherwise and from afar, as tests are."""
    reached = database.below(goals)
    users = [rule for rule in (*reached, *database.files.values()) if tuned in rule.inputs]
    first, *others = [_objects(database.below(user.inputs)) for user in users] or [[]]
    first = first or _objects(reached)
    if any(one.mates and one.rule.origin for one in _found(source, first, database)):
        return first

    def nearness(peers: Sequence[Rule]) -> int:
        return max((_shared_folders(source, peer.inputs[0]) for peer in peers), default=0)

    return max([first, *others], key=nearness)


def candidates(
    source: str, tuned: str, peers: Sequence[Rule], database: MakeDatabase
) -> list[Candidate]:
    """The likeliest first. Only Make can tell whether a rule applies."""
    found = _found(source, peers, database)
    others = {n for rule in database.files.values() for n in rule.inputs if n.endswith(_OBJECTS)}
    others -= {*(n for n in others if "itercomp/.make/" in n), *(peer.target for peer in peers)}
    beside_it = {n for rule in database.files.values() if tuned in rule.inputs for n in rule.inputs}

    def is_foreign(one: Candidate) -> bool:
        """Its rule serves another program or configuration."""
        if one.mates or not one.rule.origin:
            return False
        passed_over = one.name not in database.files and any(
            _made(one.rule, peer.inputs[0], database) for peer in peers
        )
        return passed_over or any(stem_of(one.rule.target, name) for name in others)

    def is_outdone(one: Candidate) -> bool:
        """A rule that does reach the object stands, unless the peers follow a narrower one."""
        rivals = [other for other in found if other.name == one.name and not other.is_lacking]
        if not one.rule.origin:
            return one.is_lacking and bool(rivals)
        return one.is_lacking and any(
            (other.rule.origin or any(mate.origin == "built-in" for mate in other.mates))
            and len(other.rule.target) >= len(one.rule.target)
            for other in rivals
        )

    def rank(one: Candidate) -> tuple[int, ...]:
        own = database.files.get(one.name)
        return (  # a rule of its own; the peers' rule; a mention; a rule that the user wrote
            bool(own and own.origin) and Path(one.name).stem == Path(source).stem,
            bool(one.mates and one.rule.origin),
            bool(own),
            bool(one.rule.origin),
            max((_shared_folders(source, mate.inputs[0]) for mate in one.mates), default=0),
            not one.is_lacking,
            any(Path(mate.target).parent == Path(one.name).parent for mate in one.mates),
            len(one.rule.target),
            -len(one.name),
        )

    kept = (c for c in found if not (c.name in beside_it or is_foreign(c) or is_outdone(c)))
    last = Candidate(tuned, source, Rule(tuned, [source]), (), is_lacking=True)
    return [*sorted(kept, key=rank, reverse=True), last]


def _objects(rules: Sequence[Rule]) -> list[Rule]:
    return [
        rule for rule in rules if rule.target.endswith(_OBJECTS) and rule.inputs and rule.origin
    ]


def _found(source: str, peers: Sequence[Rule], database: MakeDatabase) -> list[Candidate]:
    return [*_explicit(source, peers, database), *_by_pattern(source, peers, database)]


def _explicit(source: str, peers: Sequence[Rule], database: MakeDatabase) -> Iterator[Candidate]:
    path = Path(source)
    for rule in (rule for rule in database.files.values() if rule.target.endswith(_OBJECTS)):
        for spelt in (database.find(name) for name in rule.inputs if name.endswith(path.name)):
            if _absolute(spelt) == _absolute(source):
                pattern = _pattern(rule.target, path.stem)
                mates = [p for p in peers if "/" not in (stem_of(pattern, p.target) or "/")]
                general = Rule(pattern, [spelt], origin=rule.origin or "a pattern rule")
                yield Candidate(rule.target, spelt, general, mates)


def _by_pattern(source: str, peers: Sequence[Rule], database: MakeDatabase) -> Iterator[Candidate]:
    written = [r for r in database.patterns if r.origin != "built-in" and r.inputs]
    rules = [(rule, False) for rule in written if rule.target.endswith(_OBJECTS)]
    origins = {rule.origin for rule in database.patterns}
    rules += [(rule, rule.origin not in origins) for rule in _generalised(peers, database)]
    # Make has no built-in rule for some suffixes, and gives no CPPFLAGS to Fortran.
    suffix = Path(source).suffix
    is_known = suffix != ".f" and any(
        rule.target == "%.o" and f"%{suffix}" in rule.inputs for rule in database.patterns
    )
    for rule, is_lacking in (*rules, (Rule("%.o", [f"%{suffix}"]), not is_known)):
        if made := _made(rule, source, database):
            mates = [p for p in peers if p.target in _made(rule, p.inputs[0], database)]
            for name, spelt in made.items():
                yield Candidate(name, spelt, rule, mates, is_lacking)


def _generalised(peers: Sequence[Rule], database: MakeDatabase) -> Iterator[Rule]:
    """The patterns that the peers follow, as under a static pattern rule or $(eval)."""
    groups = dict[tuple[str, ...], dict[str, Rule]]()
    for peer in (peer for peer in peers if peer.origin != "built-in"):
        stem = peer.stem or Path(peer.inputs[0]).stem
        for folder in ("", *database.folders):
            source = _pattern(peer.inputs[0].removeprefix(folder and f"{folder}/"), stem)
            key = _pattern(peer.target, stem), source, peer.origin, peer.recipe
            groups.setdefault(key, {})[peer.target] = peer
    for (target, source, *_), group in groups.items():
        first, *rest = group.values()
        shared = [name for name in first.inputs[1:] if all(name in p.inputs for p in rest)]
        if first.stem or rest:
            yield replace(first, target=target, inputs=[source, *shared])
        elif "%" in target:  # one object's own recipe says nothing of another's
            yield Rule(target, [source])


def _made(rule: Rule, source: str, database: MakeDatabase) -> dict[str, str]:
    """The names that a pattern rule gives to a source's object, each with the source's spelling."""
    made = {}
    for pattern in (name for name in rule.inputs if "%" in name):
        for folder in ("", *database.folders):
            full = str(Path(folder, pattern))
            stems = stem_of(full, source), stem_of(_absolute(full), _absolute(source))
            for stem in filter(None, stems):
                made[rule.target.replace("%", stem, 1).removeprefix("./")] = full.replace("%", stem)
    return made


def stem_of(pattern: str, name: str) -> str:
    before, percent, after = pattern.partition("%")
    if not percent:
        return name if name == pattern else ""
    fits = name.startswith(before) and name.endswith(after)
    return name[len(before) : len(name) - len(after)] if fits else ""


def _pattern(name: str, stem: str) -> str:
    suffix = Path(name).suffix
    return "%".join(name.removesuffix(suffix).rsplit(stem, 1)) + suffix


def _absolute(name: str) -> str:
    return os.path.normpath(Path(name).absolute())


def _shared_folders(one: str, other: str) -> int:
    return len(os.path.commonpath([_absolute(one), _absolute(other)]))

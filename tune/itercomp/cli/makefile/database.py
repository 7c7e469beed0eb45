"""The rules of a makefile, from what `make --print-data-base` says."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

_HEAD = re.compile(r"^([^#\n].*?)::?(?: (.*))?\n#  ", re.M)
_RECIPE = re.compile(r"^#  recipe to execute \((.*)\):\n((?s:.*))", re.M)
_STEM = re.compile(r"^#  Implicit/static pattern stem: '(.*)'", re.M)
_VARIABLE = re.compile(r"^# \w+.*?( private)? \(from .*\n\S+: (\S+ [:+?]?= .*)", re.M)
_FOLDERS = re.compile(r"^(?:vpath \S+|# General .*\n#) (.*)", re.M)


@dataclass(frozen=True, slots=True)
class Rule:
    target: str
    inputs: Sequence[str] = ()
    order_only: Sequence[str] = ()
    recipe: str = ""
    origin: str = ""  # where the recipe is written; empty if there is none
    stem: str = ""
    variables: Sequence[str] = ()  # the target-specific assignments


@dataclass(frozen=True, slots=True)
class MakeDatabase:
    patterns: Sequence[Rule]
    files: Mapping[str, Rule]
    folders: Sequence[str]  # of VPATH and vpath

    def find(self, name: str) -> str:
        paths = (name, *(f"{folder}/{name}" for folder in self.folders))
        return next((path for path in paths if Path(path).exists()), name)

    def below(self, targets: Iterable[str]) -> list[Rule]:
        """These and all that they depend on, in the order in which Make comes to them."""
        seen, waiting = dict[str, Rule](), list(targets)[::-1]
        while waiting:
            if (name := waiting.pop()) not in seen and (rule := self.files.get(name)):
                seen[name] = rule
                waiting += [*rule.inputs, *rule.order_only][::-1]
        return list(seen.values())


def read_database(printed: str) -> MakeDatabase:
    patterns, _, rest = printed.rpartition("\n# Implicit Rules\n")[2].partition("\n# Files\n")
    files, _, paths = rest.partition("\n# files hash-table stats:")
    by_name = dict[str, Rule]()
    for rule in _rules(files):
        if other := by_name.get(rule.target):  # double-colon rules
            rule = Rule(rule.target, [*other.inputs, *rule.inputs], origin=rule.origin)
        by_name[rule.target] = rule
    folders = [folder for path in _FOLDERS.findall(paths) for folder in path.split(":")]
    return MakeDatabase(list(_rules(patterns)), by_name, folders)


def _rules(text: str) -> Iterator[Rule]:
    for block in text.split("\n\n"):
        if not (head := _HEAD.search(block)):
            continue
        inputs, _, order_only = (head[2] or "").partition("|")
        origin, recipe = found.groups() if (found := _RECIPE.search(block)) else ("", "")
        recipe = re.sub(f"(?m)^{re.escape(recipe[:1])}", "", recipe)  # without .RECIPEPREFIX
        stem = "".join(_STEM.findall(block)[:1])
        variables = [" ".join(each) for each in _VARIABLE.findall(block[: head.start()])]
        for target in head[1].split():
            yield Rule(target, inputs.split(), order_only.split(), recipe, origin, stem, variables)

"""Writes the Make rules that run the tuning step again when one of its inputs changes."""

import os
import re
from collections.abc import Iterable
from pathlib import Path


def rules(target: str, inputs: Iterable[Path], patterns: Iterable[Path] = ()) -> bytes:
    """An input that is deleted has a rule of its own, so that Make goes on."""
    lines = [f"{target}: {name}\n{name}:" for name in map(_escaped, inputs)]
    lines += [f"{target}: $(wildcard {name})" for name in map(_escaped, patterns)]
    return os.fsencode("\n".join([*lines, ""]))


def prerequisites(rule: str) -> list[Path]:
    """Of the first rule that a compiler wrote."""
    line = rule.replace("\\\n", " ").partition("\n")[0].partition(": ")[2]
    words = re.findall(r"(?:\\[ #]|\S)+", line)
    return [Path(re.sub(r"\\([ #])", r"\1", word).replace("$$", "$")) for word in words]


def _escaped(path: Path) -> str:
    name = re.sub(r"[ #:]", r"\\\g<0>", str(path)).replace("$", "$$")
    return name.replace("=", "$(_itercomp_equals)")

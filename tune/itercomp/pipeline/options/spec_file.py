"""Reads a spec's YAML into nodes."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

import yaml

from itercomp.core.errors import Location, UserError
from itercomp.pipeline.options.node import Node

# Aliases let a few lines stand for billions of values.
_MOST_VALUES = 100_000
_QUOTE = "indent with spaces, and put an expression in quotes if it has any of : , ! & * ? { ["


def read_spec(path: Path) -> Mapping[str, Node]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(
            f"cannot read the spec {path}: {error.strerror}",
            "a path is relative to the file that names it",
        ) from None
    try:
        root = yaml.compose(data, Loader=yaml.BaseLoader)
        if root is None:
            return {}
        return _node("the spec", root, root.start_mark, path, count()).entries("args: {n: 512}")
    except yaml.MarkedYAMLError as error:
        cause = ": ".join(part for part in (error.context, error.problem) if part)
        mark = error.problem_mark or error.context_mark
        raise UserError(f"not valid YAML: {cause}", _QUOTE, _location(path, mark)) from None
    except yaml.reader.ReaderError as error:
        line = Location(str(path), data[: error.position].count(b"\n") + 1)
        raise UserError(f"not UTF-8 text: {error.reason}", "save it as UTF-8", line) from None
    except RecursionError:
        start = Location(str(path), 1)
        raise UserError("the spec is nested too deeply", "flatten it", start) from None


def _node(name: str, node: yaml.Node, mark: object, path: Path, counter: Iterator[int]) -> Node:
    """`mark` is where the key is, if there is one."""
    location = _location(path, mark)
    if next(counter) > _MOST_VALUES:
        raise UserError(f"the spec has over {_MOST_VALUES:,} values", "use fewer aliases", location)
    start = node.start_mark
    if start.buffer and start.buffer[start.pointer] == "!":
        # YAML would take C's `!` for a tag, and silently drop the negation.
        raise UserError("YAML reads '!' as a tag", "put the expression in quotes", location)
    if isinstance(node, yaml.ScalarNode):
        return Node(name, node.value, location, path.parent)
    if isinstance(node, yaml.SequenceNode):
        items = tuple(_node(name, item, item.start_mark, path, counter) for item in node.value)
        return Node(name, items, location, path.parent)
    entries: dict[str, Node] = {}
    for key_node, value in node.value:
        key = _node("a key", key_node, key_node.start_mark, path, counter).text()
        entry = _node(key, value, key_node.start_mark, path, counter)
        if (first := entries.get(key)) and first.location:
            raise entry.error(
                f"'{key}' is given twice, first on line {first.location.line}", "keep one of them"
            )
        entries[key] = entry
    return Node(name, entries, location, path.parent)


def _location(path: Path, mark: object) -> Location:
    if isinstance(mark, yaml.Mark):
        return Location(str(path), mark.line + 1, mark.column + 1)
    return Location(str(path), 1)

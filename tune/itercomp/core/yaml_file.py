"""A user's YAML file as a tree whose nodes know their lines. Every scalar stays text."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import yaml

from itercomp.core.errors import Location, UserError

# Aliases let a few lines stand for billions of values.
_MOST_VALUES = 100_000


def compose(data: bytes, path: Path, name: str, quoting: str) -> yaml.Node | None:
    """None for an empty file. `name` says what it is; `quoting` is the remedy for bad syntax."""
    try:
        root: yaml.Node | None = yaml.compose(data, Loader=yaml.BaseLoader)
        if root is not None:
            _check(root, root, path, name, count())
    except yaml.MarkedYAMLError as error:
        cause = ": ".join(part for part in (error.context, error.problem) if part)
        mark = error.problem_mark or error.context_mark
        raise UserError(f"not valid YAML: {cause}", quoting, _at_mark(path, mark)) from None
    except yaml.reader.ReaderError as error:
        line = Location(str(path), data[: error.position].count(b"\n") + 1)
        raise UserError(f"not UTF-8 text: {error.reason}", "save it as UTF-8", line) from None
    except RecursionError:
        start = Location(str(path), 1)
        raise UserError(f"{name} is nested too deeply", "flatten it", start) from None
    return root


def location(path: Path, node: yaml.Node) -> Location:
    return _at_mark(path, node.start_mark)


def _check(node: yaml.Node, shown: yaml.Node, path: Path, name: str, seen: Iterator[int]) -> None:
    """`shown` is the node's key, if it has one."""
    where = location(path, shown)
    if next(seen) > _MOST_VALUES:
        raise UserError(f"{name} has over {_MOST_VALUES:,} values", "use fewer aliases", where)
    start = node.start_mark
    if start.buffer and start.buffer.startswith("!", start.pointer):
        # YAML would take C's `!` for a tag, and silently drop the negation.
        raise UserError("YAML reads '!' as a tag", "put the value in quotes", where)
    for item in node.value if isinstance(node, yaml.SequenceNode) else ():
        _check(item, item, path, name, seen)
    lines: dict[str, int] = {}
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        _check(key, key, path, name, seen)
        where = location(path, key)
        if not isinstance(key, yaml.ScalarNode) or not key.value:
            raise UserError("a key must be one word", "put text that has { or [ in quotes", where)
        if key.value in lines:
            cause = f"'{key.value}' is given twice, first on line {lines[key.value]}"
            raise UserError(cause, "keep one of them", where)
        lines[key.value] = where.line
        _check(value, key, path, name, seen)


def _at_mark(path: Path, mark: object) -> Location:
    if isinstance(mark, yaml.Mark):
        return Location(str(path), mark.line + 1, mark.column + 1)
    return Location(str(path), 1)

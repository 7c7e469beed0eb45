"""Parses a kernel's YAML spec file."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from itercomp.core.errors import UserError
from itercomp.core.yaml_file import compose, location
from itercomp.request.options.node import OptionNode

_QUOTE = "indent with spaces, and put an expression in quotes if it has any of : , ! & * ? { ["


def read_spec(path: Path) -> Mapping[str, OptionNode]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(
            f"cannot read the spec {path}: {error.strerror}",
            "a path is relative to the file that names it",
        ) from None
    root = compose(data, path, "the spec", _QUOTE)
    return _node("the spec", root, root, path).entries("args: {n: 512}") if root else {}


def _node(name: str, node: yaml.Node, shown: yaml.Node, path: Path) -> OptionNode:
    """`shown` is the node's key, if it has one."""
    where = location(path, shown)
    if isinstance(node, yaml.ScalarNode):
        return OptionNode(name, node.value, where, path.parent)
    if isinstance(node, yaml.SequenceNode):
        items = tuple(_node(name, item, item, path) for item in node.value)
        return OptionNode(name, items, where, path.parent)
    entries = {key.value: _node(key.value, value, key, path) for key, value in node.value}
    return OptionNode(name, entries, where, path.parent)

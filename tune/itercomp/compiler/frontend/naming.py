"""Makes up names that no variable of the kernel, file-scope name or macro has."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit


class UniqueNames:
    """One serves a kernel and all the functions that are inlined into it."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._taken: set[str] = set()
        self._untried: dict[str, Iterator[int]] = {}  # numbers, by the stem of a name
        self._members: dict[tuple[str, int], str] = {}  # by spelling and scope

    def of_kernel(self, variables: Iterable[Node]) -> dict[int, str]:
        """By identity. Parameters keep their spelling first, then globals, then locals in order."""
        ordered = sorted(variables, key=lambda v: (v.kind != "parameter", not v.has_linkage))
        self._taken |= {variable.name for variable in ordered}
        names: dict[int, str] = {}
        given = {""}
        for variable in ordered:
            name, key = variable.name, variable.identity
            names[key] = self._numbered(name or "unnamed", 2) if name in given else name
            given.add(name)
        return names

    def of_inlined(self, function: Node, name: str) -> str:
        """`dot_sum_1` for the `sum` of the first call of `dot`."""
        stem = function.name if function.name.isidentifier() else "operator"
        return self._numbered(f"{stem}_{name or 'unnamed'}", 1)

    def of_part(self, label: str) -> str:
        """`sum_x_1` for the first `sum.x`."""
        return self._numbered("_".join(re.findall(r"[\w$]+", label)) or "unnamed", 1)

    def of_member(self, spelling: str, label: str, scope: int = 0) -> str:
        """`m_rows` for `m->rows`, each time."""
        if (spelling, scope) not in self._members:
            name = "_".join(re.findall(r"[\w$]+", label))
            while name in self._taken:
                name += "_"
            self._taken.add(name)
            self._members[spelling, scope] = name
        return self._members[spelling, scope]

    def _numbered(self, stem: str, first: int) -> str:
        used = self._taken, self._unit.names, self._unit.file.macros
        candidates = (f"{stem}_{n}" for n in self._untried.setdefault(stem, count(first)))
        name = next(each for each in candidates if not any(each in names for names in used))
        self._taken.add(name)
        return name

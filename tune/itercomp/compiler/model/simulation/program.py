"""A loop program: all that a cache sees of the lowered IR, and its tables for engine/program.h."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints


class ByteAddress(NamedTuple):
    """In bytes: `linear + position // width * jump`. Only packed panels need the second term."""

    linear: Affine
    position: Affine = Affine()
    width: int = 0
    jump: int = 0


class AccessList(NamedTuple):
    addresses: Sequence[ByteAddress]
    each: Sequence[tuple[int, int, int]]  # an index into `addresses`, an offset, and bytes


class Repeat(NamedTuple):
    """A loop over the values of `variable` from the least to the greatest in any of `domains`."""

    variable: str
    domains: Sequence[Constraints]
    body: Sequence[Statement]
    step: int = 1  # 0: one pass, at the least value
    reach: int = 1  # how many values must be left for a pass to run
    after: int = 0  # if not 0, it takes what passes of this width have left


Statement = AccessList | Repeat


class Tables:
    def __init__(self, program: Sequence[Statement]) -> None:
        self.terms, self.forms, self.domains = array("q"), array("q"), array("q")
        self.addresses, self.accesses, self.nodes = array("q"), array("q"), array("q")
        self.variables: dict[str, int] = {}
        self.access_count = self.node_count = 0
        self._form_count = 0
        self._known: dict[ByteAddress, int] = {}
        self.root = self._siblings(program)

    def _siblings(self, statements: Sequence[Statement]) -> tuple[int, int]:
        rows = [self._node(statement) for statement in statements]
        for row in rows:
            self.nodes.extend(row)
        self.node_count += len(rows)
        return self.node_count - len(rows), self.node_count

    def _node(self, node: Statement) -> tuple[int, ...]:
        if isinstance(node, AccessList):
            numbers = [self._address(address) for address in node.addresses]
            for index, offset, size in node.each:
                self.accesses.extend((numbers[index], offset, size))
            self.access_count += len(node.each)
            return self.access_count - len(node.each), self.access_count, *[0] * 8
        first = len(self.domains) // 2
        for domain in node.domains:
            self.domains.extend((self._form_count, self._form_count + len(domain)))
            for bound in domain:
                self._form(bound, node.variable)
        domains = first, first + len(node.domains)
        passes = self._variable(node.variable), node.step, node.reach, node.after
        return 0, 0, *domains, *self._siblings(node.body), *passes

    def _variable(self, name: str) -> int:
        return self.variables.setdefault(name, len(self.variables))

    def _form(self, form: Affine, variable: str = "") -> int:
        first, own = len(self.terms) // 2, 0
        for name, factor in form.terms:
            if name == variable:
                own = factor
            else:
                self.terms.extend((self._variable(name), factor))
        self.forms.extend((form.constant, own, first, len(self.terms) // 2))
        self._form_count += 1
        return self._form_count - 1

    def _address(self, address: ByteAddress) -> int:
        if address not in self._known:
            self._known[address] = len(self._known)
            forms = self._form(address.linear), self._form(address.position)
            self.addresses.extend((*forms, address.width, address.jump))
        return self._known[address]

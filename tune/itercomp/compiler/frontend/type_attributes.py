"""Finds `may_alias` and lowered alignment, which libclang's canonical types do not show."""

from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import Unit

_TYPED = ("typedef", "variable", "parameter", "field")


def may_be_misaligned(node: Node, aligned: set[int]) -> bool:
    """Whether a declaration or a member leads to a typedef such as `float aligned(1)`.

    Variables are followed too, since `typeof` and `auto` take their types. `aligned` has the
    declarations that are known to lead to none, and gains those that this search clears.
    """
    pending, seen = [node], set()
    while pending:
        for part in pending.pop().walk():
            named = part.declaration
            if named and named.kind in _TYPED and named.identity not in seen:
                if named.identity in aligned:
                    continue
                if named.kind == "typedef" and named.is_underaligned:
                    return True
                seen.add(named.identity)
                pending.append(named)
    aligned |= seen
    return False


def uses_may_alias(function: Node, unit: Unit) -> bool:
    """Whether it, or a type, global or helper that it leads to, has the attribute `may_alias`."""
    pending = [(function.start, function.end)] if "may_alias" in unit.text else []
    seen: set[str] = set()
    while pending:
        names = {t[0] for t in tokens(unit.text, *pending.pop()) if t.lastgroup == "name"} - seen
        if names & {"may_alias", "__may_alias__"}:
            return True
        seen |= names
        pending += [(each.start, each.end) for name in names for _, each in unit.named(name)]
    return False

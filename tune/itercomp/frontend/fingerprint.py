"""What a function uses, and a digest of each such thing."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator

from itercomp.core.errors import CannotTune, Reason
from itercomp.frontend.cplusplus import chooser
from itercomp.frontend.inlining import definition_to_inline
from itercomp.frontend.library import callee, pure_name
from itercomp.frontend.syntax import Node
from itercomp.frontend.tokens import tokens
from itercomp.frontend.unit import TAGS, Declaration, Unit

_LABELS = {"function": "function", "variable": "global", "enumerator": "enum"}


def used_by(function: str, unit: Unit) -> dict[str, list[Declaration]]:
    """The function and all that it uses, by label.

    This goes by the names in the text, since the tree silently lacks a statement that uses a
    broken declaration.
    """
    used: dict[str, list[Declaration]] = defaultdict(list)
    seen: set[tuple[str, bool]] = set()
    pending = [(function, False)]
    while pending:
        name, is_tag = wanted = pending.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        for node, declaration in unit.named(name):
            label = f"{_LABELS.get(node.kind, 'type')} {name}"
            # The C++ library has many overloads and classes, and none of them reaches the IR.
            is_member = node.parent is not None and node.parent.kind in TAGS
            if unit.is_cplusplus and unit.is_system(node) and (node.kind != "typedef" or is_member):
                continue
            is_meant = unit.is_cplusplus or (node.kind in TAGS) == is_tag
            if is_meant and declaration not in used[label]:
                used[label].append(declaration)
                if not (node.kind == "function" and unit.is_system(node)):
                    pending.extend(_names(declaration, unit))
                if node.is_invalid and not declaration.errors:
                    declaration.errors.append((node.start, f"'{name}' has a type with an error"))
    return {label: declarations for label, declarations in used.items() if declarations}


def check_parsed(used: dict[str, list[Declaration]], unit: Unit) -> None:
    """After an error the tree is a guess: types become `int`, and statements go missing."""
    for label, declarations in used.items():
        for declaration in declarations:
            node = declaration.nodes[-1]
            # Calls of these are never rewritten, and gcc's headers hold much that only gcc reads.
            excused = node.kind == "function" and unit.is_system(node) and not node.is_invalid
            if declaration.errors and not excused:
                raise parse_error(label, declaration.errors[0], unit)


def parse_error(subject: str, error: tuple[int, str], unit: Unit) -> CannotTune:
    return CannotTune(
        Reason(
            "parse-error",
            f"cannot read {subject}: {error[1]}",
            unit.positions.location(min(error[0], len(unit.text) - 1)),
            "if this is an extension of your compiler, keep it out of the kernel and what it uses",
        )
    )


def digests(used: dict[str, list[Declaration]], unit: Unit) -> dict[str, str]:
    found = {label: _digest(used[label], unit) for label in sorted(used)}
    if unit.is_cplusplus:
        # Templates, operators and constructors are used without being named.
        own = [each for each in unit.declarations if not unit.is_system(each.nodes[-1])]
        found["the file's declarations"] = _digest(own, unit)
    return found


def _digest(declarations: list[Declaration], unit: Unit) -> str:
    words = " ".join(word for part in declarations for word in _words(part, unit))
    return hashlib.sha256(words.encode()).hexdigest()[:32]


def _names(declaration: Declaration, unit: Unit) -> Iterator[tuple[str, bool]]:
    """Each name that may refer to file scope, and whether it is a tag."""
    local = set()
    for top in declaration.nodes:
        for node in top.walk() if top.kind != "variable" else ():
            target = node.declaration if node.kind in ("name", "member") else node
            if target is None or target.kind not in ("variable", "parameter", "field"):
                continue
            if target.kind != "variable" or not target.has_linkage:
                local.add(node.name_offset)
            else:
                yield target.name, False
    previous = ""
    for token in tokens(unit.text, declaration.start, declaration.end):
        if token.lastgroup == "name" and token.start() not in local:
            yield token[0], previous in TAGS
        previous = token[0]


def _words(declaration: Declaration, unit: Unit) -> Iterator[str]:
    """The tokens and pragmas, without what `__FILE__` and `__LINE__` became."""
    body = declaration.body
    hidden = {offset for part in _positional(body, unit) for offset in range(*part)}
    pragmas = [p for p in unit.file.pragmas if declaration.start < p[0] < declaration.end]
    if any(node.kind in TAGS for node in declaration.nodes):
        packing = re.findall(r"^#.*", unit.text[: declaration.start], re.MULTILINE)
        yield from (line.replace(" ", "") for line in packing)
    for token in tokens(unit.text, declaration.start, declaration.end):
        while pragmas and pragmas[0][0] <= token.start():
            yield from ("#", *(word[0] for word in tokens(pragmas.pop(0)[1])), "#")
        if token.start() not in hidden:
            yield "__FILE__" if token[0] in unit.file.file_literals else token[0]


def _positional(body: Node | None, unit: Unit) -> Iterator[tuple[int, int]]:
    """Arguments that tell where a call is. One that reaches the IR must stay in the digest."""
    for call in body.walk() if body else ():
        if call.kind != "call" or pure_name(call, unit) or chooser(call):
            continue
        if (function := callee(call)) and definition_to_inline(function, unit):
            continue
        is_assertion = function is not None and function.name.startswith("__assert")
        follows_file = False
        for argument in call.operands[1:]:
            text = unit.source_of(argument)
            is_line = text.isdigit() and (
                follows_file or unit.positions.is_line_number(argument.start, text)
            )
            if is_assertion or is_line:
                yield argument.start, argument.end
            follows_file = text in unit.file.file_literals
            for token in tokens(unit.text, argument.start, argument.end):
                if token[0] == f'"{unit.positions.line(token.start())}"':
                    yield token.span()

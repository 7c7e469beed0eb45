"""The types, globals and functions that a kernel uses, each with a digest for the cache key."""

import hashlib
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from itercomp.compiler.frontend.call_sites import call_site
from itercomp.compiler.frontend.cplusplus import chooser
from itercomp.compiler.frontend.inlining import definition_to_inline
from itercomp.compiler.frontend.library import block_name, callee, pure_name
from itercomp.compiler.frontend.pragmas import own_options
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import TAGS, Declaration, Unit
from itercomp.core.errors import CannotTune, Reason

_LABELS = {"function": "function", "variable": "global", "enumerator": "enum"}
OPTIONS = "the function's options"
PRAGMAS = "the pragmas in force"
_CPLUSPLUS = "the file's declarations"
# They change no code, or `own_options` and `words` know just where they do.
_ACCOUNTED_FOR = re.compile(
    r"(once|message|warning|(end)?region|mark|(push|pop)_macro|comment|ident|IWYU|float_control"
    r"|(GCC|clang) (diagnostic|system_header|visibility|poison|warning|dependency|assume_nonnull"
    r"|(push|pop|reset)_options|optimize|target|fp|attribute|deprecated|final|module|aarch64|arm)"
    r"|STDC (FP_CONTRACT|FENV_\w+)|omp (end )?declare)\b"
)
STRING = re.compile(r'"(?:\\.|[^"\\\n])*"')


def is_label(name: str) -> bool:
    """Whether a fingerprint may have it."""
    kind = name.partition(" ")[0]
    return kind in (*_LABELS.values(), "type") or name in (OPTIONS, PRAGMAS, _CPLUSPLUS)


def used_by(function: str, unit: Unit, others: Iterable[str] = ()) -> dict[str, list[Declaration]]:
    """The function and all that it uses, by label.

    This goes by the names in the text, since the tree silently lacks a statement that uses a
    broken declaration.
    """
    used: dict[str, list[Declaration]] = defaultdict(list)
    seen: set[tuple[str, bool]] = set()
    pending = [(name, False) for name in (*others, function)]
    while pending:
        name, is_tag = wanted = pending.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        for node, declaration in unit.named(name):
            label = f"{_LABELS.get(node.kind, 'type')} {name}"
            # C++ libraries have many overloads and classes. `_reached_in_cplusplus` covers them.
            is_member = node.parent is not None and node.parent.kind in TAGS
            if unit.is_cplusplus and unit.is_system(node) and (node.kind != "typedef" or is_member):
                continue
            is_meant = unit.is_cplusplus or (node.kind in TAGS) == is_tag
            if is_meant and declaration not in used[label]:
                used[label].append(declaration)
                # A system header's helper may be inlined, with all that it uses in turn.
                is_readable = declaration.body and not declaration.errors
                if node.kind != "function" or not unit.is_system(node) or is_readable:
                    pending.extend(names_in(declaration, unit))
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
        found[_CPLUSPLUS] = hashed(_in_cplusplus(_reached_in_cplusplus(used, unit), unit))
    if pragmas := other_pragmas(unit):
        found[PRAGMAS] = hashed(pragmas)
    return found


def helper_options(function: str, used: dict[str, list[Declaration]], unit: Unit) -> dict[str, str]:
    """Of the helpers that have options of their own, which keep them from being inlined."""
    return {
        label: reason.text
        for label, declarations in used.items()
        for each in declarations
        if each.body and label != f"function {function}"
        if (reason := own_options(each, declarations, unit, strict=True))
    }


def _digest(declarations: list[Declaration], unit: Unit) -> str:
    return hashed(word for part in declarations for word in words(part, unit))


def hashed(parts: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def other_pragmas(unit: Unit) -> list[str]:
    """Such as `weak` or `scalar_storage_order`, and any that we do not know, between functions."""
    unknown = [pair for pair in unit.file.pragmas if not _ACCOUNTED_FOR.match(pair[1])]
    starts = [declaration.start for declaration in unit.declarations] if unknown else []
    return [
        text
        for offset, text in unknown
        if not (at := bisect_left(starts, offset)) or unit.declarations[at - 1].end <= offset
    ]


def _reached_in_cplusplus(used: dict[str, list[Declaration]], unit: Unit) -> list[Declaration]:
    """With templates, methods and other libraries' headers. Operators are used without a name.

    The standard library is left out: it comes with the compiler, which is in every key.
    """
    others: dict[str, list[Declaration]] = defaultdict(list)
    pending = [declaration for each in used.values() for declaration in each]
    for declaration in unit.declarations:
        for node in () if is_standard(declaration, unit) else declaration.nodes:
            if node.kind not in ("other", "function"):
                continue
            if node.name.isidentifier() and not re.match(
                r"using\s+namespace", unit.source_of(node)
            ):
                others[node.name].append(declaration)
            elif not (unit.is_system(node) and re.match("operator (new|delete)", node.name)):
                pending.append(declaration)
    reached: set[Declaration] = set()
    seen: set[str] = set()
    while pending:
        if (declaration := pending.pop()) in reached or is_standard(declaration, unit):
            continue
        reached.add(declaration)
        if unit.is_system(declaration.nodes[-1]):
            names = set(re.findall(r"\w+", STRING.sub("", unit.source_of(declaration))))
        else:
            names = {name for name, _ in names_in(declaration, unit)}
        for name in names - seen:
            pending += (*others.get(name, ()), *(each for _, each in unit.named(name)))
        seen |= names
    return sorted(reached, key=lambda declaration: declaration.start)


def _namespaces(declaration: Declaration) -> list[str]:
    """The outermost is last."""
    return [scope.name for scope in declaration.nodes[-1].ancestors() if scope.kind == "namespace"]


def is_standard(declaration: Declaration, unit: Unit) -> bool:
    outermost = "".join(_namespaces(declaration)[-1:])
    is_reserved = outermost == "std" or outermost.startswith("__")
    return is_reserved and unit.is_system(declaration.nodes[-1])


def _in_cplusplus(declarations: list[Declaration], unit: Unit) -> Iterator[str]:
    yield from _packing(unit, len(unit.text))
    for declaration in declarations:
        yield from _namespaces(declaration)
        if unit.is_system(declaration.nodes[-1]):
            yield from plain_words(declaration, unit)
        else:
            yield from words(declaration, unit)


def plain_words(declaration: Declaration, unit: Unit) -> list[str]:
    """A library of templates is too long to go through token by token."""

    def without_path(string: re.Match[str]) -> str:
        return "__FILE__" if string[0] in unit.file.file_literals else string[0]

    return STRING.sub(without_path, unit.source_of(declaration)).split()


def _packing(unit: Unit, end: int) -> list[str]:
    return [line.replace(" ", "") for line in re.findall(r"#\s*pragma\s+pack.*", unit.text[:end])]


def names_in(declaration: Declaration, unit: Unit) -> Iterator[tuple[str, bool]]:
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


def words(
    declaration: Declaration,
    unit: Unit,
    bodies: Sequence[Node] = (),
    left_out: Sequence[range] = (),
) -> Iterator[str]:
    """The tokens and pragmas, without what `__FILE__` and `__LINE__` became in its `bodies`."""
    searched: Sequence[Node | None] = bodies if bodies else (declaration.body,)
    places = (part for body in searched for part in _positional(body, unit))
    hidden = {offset for part in places for offset in range(*part)}.union(*left_out)
    pragmas = [p for p in unit.file.pragmas if declaration.start < p[0] < declaration.end]
    pragmas = [p for p in pragmas if not any(p[0] in part for part in left_out)]
    has_tag = any(node.kind in TAGS for node in declaration.nodes)
    if has_tag or re.search(r"\b(struct|union|class)\b[^;()]*\{", unit.source_of(declaration)):
        yield from _packing(unit, declaration.start)
    for token in tokens(unit.text, declaration.start, declaration.end):
        while pragmas and pragmas[0][0] <= token.start():
            yield from ("#", *(word[0] for word in tokens(pragmas.pop(0)[1])), "#")
        if token.start() not in hidden:
            yield "__FILE__" if token[0] in unit.file.file_literals else token[0]


def _positional(body: Node | None, unit: Unit) -> Iterator[tuple[int, int]]:
    """Arguments that tell where a call is. One that reaches the IR must stay in the digest."""
    for call in body.walk() if body else ():
        if call.kind != "call" or pure_name(call, unit) or chooser(call) or block_name(call, unit):
            continue
        if (site := call_site(call)) and (
            definition_to_inline(site.function, unit)
            or site.function.name in ("operator[]", "operator=")
        ):
            continue
        function = callee(call)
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

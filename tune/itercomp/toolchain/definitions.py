"""The names that a C or C++ file offers to the linker, judged from its text alone.

The file may not compile yet, and a project may have thousands, so no parser is asked.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

_NOT_CODE = re.compile(r"""^#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.MULTILINE)
_ATTRIBUTE = re.compile(r"__attribute__ ?\(\((?:[^()]|\([^()]*\))*\)\)|\[\[.*?\]\]")
_SCOPE = re.compile(r"(?:\bnamespace\b[\w:\s]*|\bextern\s*)$")
_CALLED = re.compile(r"((?:\w+(?:<[^()]*?>)?::)*[~\w]+)[^\w(]*\(")
_VARIABLE = re.compile(r"(\w+)\s*(?:[\[=,]|$)|\(\s*\*\s*(\w+)")


@lru_cache(maxsize=4096)
def defined_names(code: str) -> frozenset[str]:
    """`code` has no comments. A member function counts for its class too. It errs towards more."""
    names: set[str] = set()
    for head, has_body in _heads(_ATTRIBUTE.sub(" ", _NOT_CODE.sub(" ", code))):
        declared, is_initialised, _ = head.partition("=")
        if re.match(r"\s*(static|typedef|using|template)\b", declared):
            continue
        if has_body and "(" in head and (not is_initialised or "operator" in declared):
            names.update(re.findall(r"\w+", " ".join(_CALLED.findall(head))))
        elif is_initialised or not re.search(r"\bextern\b|\w\s*\((?!\s*\*)", declared):
            names.update(name or pointer for name, pointer in _VARIABLE.findall(head))
    return frozenset(names)


def _heads(code: str) -> Iterator[tuple[str, bool]]:
    """The text of each declaration at file scope up to its `;`, or up to the `{` of its body."""
    depth = start = 0
    for stop in re.finditer(r"[{};]", code):
        if depth:
            depth += {"{": 1, "}": -1}.get(stop[0], 0)
        elif stop[0] == ";":
            yield code[start : stop.start()], False
        elif stop[0] == "{" and not _SCOPE.search(head := code[start : stop.start()]):
            depth = 1
            if not re.fullmatch(r"\s*(struct|union|enum|class)\b[^(=]*", head):
                yield head, True
        start = stop.end()

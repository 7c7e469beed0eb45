"""Pragmas and attributes that change what a function's code means."""

import re
from collections.abc import Iterator, Sequence

from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import Declaration, Unit
from itercomp.core.errors import Reason

_CHANGES_CODE = re.compile(
    r"STDC (FP_CONTRACT|FENV_)|GCC (optimize|target)|clang (fp\b|optimize off)|float_control"
    r"|fenv_access|fp_contract|clang attribute.*(target|optnone|section)|clang section.*text"
)
_UNFUSING = re.compile(
    r"STDC FP_CONTRACT OFF|clang fp contract ?\( ?off ?\)"
    r'|GCC optimize ?\(? ?"(-f)?fp-contract=off" ?\)?'
)
_PUSH = re.compile(r"GCC push_options|clang (attribute (\w+\.)?push|optimize off)")
_POP = re.compile(r"GCC pop_options|clang (attribute (\w+\.)?pop|optimize on)")
_PLAIN_PARALLEL_FOR = re.compile(
    r"omp parallel for( simd)?"
    r"([ ,]*((private|shared|schedule|collapse) ?\([^()]*\)|default ?\( ?(none|shared) ?\)))*"
)
_READS_NOTHING = re.compile(r"\b(private|shared) ?\([^()]*\)")
_ATTRIBUTES = ("optimize", "target", "target_clones", "target_version", "cpu_specific", "optnone")
_EXEMPTIONS = re.compile("no_sanitize|no_address_safety_analysis|disable_sanitizer")
_REMEDY = "remove it, and set the option for the whole file instead"


def parallel_directive(offset: int, unit: Unit) -> str | None:
    """The kind of directive, if any, that precedes `offset` and that the flags activate."""
    flags, macros = unit.command.flags, unit.dialect.macros
    for _, pragma in unit.positions.pragmas_before(offset):
        words = re.findall(r"\w+", pragma)
        is_simd = "-fopenmp-simd" in flags and not {"simd", "loop", "scan"}.isdisjoint(words)
        if words[:1] == ["omp"] and ("_OPENMP" in macros or is_simd):
            return "OpenMP"
        if words[:1] == ["acc"] and "_OPENACC" in macros:
            return "OpenACC"
    return None


def has_binding_pragma(offset: int, unit: Unit) -> bool:
    """Whether one before `offset` may apply to its statement, as those that are off do not."""
    texts = (text for _, text in unit.positions.pragmas_before(offset))
    is_other = any(not text.startswith(("omp ", "acc ")) for text in texts)
    return is_other or parallel_directive(offset, unit) is not None


def plain_parallel_for(offset: int, unit: Unit) -> frozenset[str] | None:
    """The private names of an `omp parallel for` whose loop means the same without it."""
    pragmas = [text for _, text in unit.positions.pragmas_before(offset)]
    if len(pragmas) != 1 or not _PLAIN_PARALLEL_FOR.fullmatch(pragmas[0]):
        return None
    return frozenset(re.findall(r"\w+", " ".join(re.findall(r"private ?\((.*?)\)", pragmas[0]))))


def names_in_clauses(offset: int, unit: Unit) -> set[str]:
    """The words in those clauses of the pragmas before `offset` that may read a variable."""
    pragmas = (_READS_NOTHING.sub("", text) for _, text in unit.positions.pragmas_before(offset))
    return {word for text in pragmas for word in re.findall(r"\w+", text.partition("(")[2])}


def attributes(declarations: Sequence[Declaration], unit: Unit) -> dict[str, tuple[int, str]]:
    """Those outside any body, by plain name, each with its offset and its string argument."""
    found = {}
    for declaration in declarations:
        end = declaration.body.start if declaration.body else declaration.end
        for name, offset, argument in attributes_in(unit.text, declaration.start, end):
            found[name] = offset, argument
    return found


def is_alias(name: str, declarations: Sequence[Declaration], unit: Unit) -> bool:
    """Whether a variable takes the symbol of another, which the loops may also use."""
    renaming = re.compile(rf"weak {re.escape(name)} ?=|redefine_extname {re.escape(name)} ")
    if declarations and any(renaming.match(text) for _, text in unit.file.pragmas):
        return True
    return not {"alias", "weakref"}.isdisjoint(attributes(declarations, unit)) or any(
        token[0] in ("asm", "__asm", "__asm__")
        for declaration in declarations
        for token in tokens(unit.text, declaration.start, declaration.end)
    )


def attributes_in(text: str, start: int, end: int) -> Iterator[tuple[str, int, str]]:
    if not re.search(r"__attribute|\[\s*\[", text[start:end]):
        return
    found = tokens(text, start, end)
    words = [token[0] for token in found]
    depth, inside = 0, None
    for index, word in enumerate(words):
        if word.startswith("__attribute") or words[index : index + 2] == ["[", "["]:
            inside = depth
        depth += (word in ("(", "[")) - (word in (")", "]"))
        if word in (")", "]") and depth == inside:
            inside = None
        elif inside is not None and depth == inside + 2 and found[index].lastgroup == "name":
            argument = ""
            for literal in words[index + 2 :] if words[index + 1 : index + 2] == ["("] else ():
                if not literal.startswith('"'):
                    break
                argument += literal[1:-1]
            yield word.strip("_"), found[index].start(), argument


def is_unfused(function: Declaration | Node, unit: Unit) -> bool:
    """Whether its pragmas only forbid fused multiply-adds, and do so for code put before it too."""
    pragmas = _in_force(function, unit)
    # In C++ that code goes before the namespaces, and gcc 11 forgets the command line's options.
    if not pragmas or unit.is_cplusplus:
        return False
    is_old_gcc = unit.dialect.family == "gcc" and unit.dialect.major_version < 12
    return all(
        _UNFUSING.fullmatch(text)
        and not (is_old_gcc and text.startswith("GCC"))
        and unit.positions.is_ahead_of(offset, function.start)
        for offset, text in pragmas
    )


def own_options(
    definition: Declaration, declarations: Sequence[Declaration], unit: Unit, strict: bool = False
) -> Reason | None:
    """Helper functions would be compiled under other rules than the loops that they replace.

    With `strict`, pragmas count too that would reach those helpers.
    """
    pragmas = _in_force(definition, unit) if strict or not is_unfused(definition, unit) else []
    found = [(offset, f"'#pragma {text}'") for offset, text in pragmas]
    given = attributes(declarations, unit)
    is_sanitized = any(flag.startswith("-fsanitize=") for flag in unit.command.flags)
    found += [
        (offset, f"the attribute '{name}'")
        for name, (offset, _) in given.items()
        if name in _ATTRIBUTES or (is_sanitized and _EXEMPTIONS.match(name))
    ]
    if found:
        text = f"{found[0][1]} gives the function compiler options of its own"
        location = unit.positions.location(found[0][0])
        return Reason("function-options", text, location, _REMEDY)
    for _, pragma in unit.positions.pragmas_before(definition.start):
        binds = re.match(r"omp declare (simd|variant)|acc routine", pragma)
        if binds and parallel_directive(definition.start, unit):
            text = f"'#pragma {pragma}' has the compiler make other forms of the function"
            location = unit.positions.location(definition.start)
            return Reason("function-options", text, location)
    return None


def _in_force(definition: Declaration | Node, unit: Unit) -> list[tuple[int, str]]:
    scopes: list[list[tuple[int, str]]] = [[]]
    for offset, text in unit.file.pragmas:
        if offset >= definition.end:
            break
        if offset > definition.start:
            if _CHANGES_CODE.match(text):
                return [(offset, text)]
            continue
        if _PUSH.match(text):
            scopes.append([])
        if _POP.match(text) and scopes[1:]:
            scopes.pop()
        elif text == "GCC reset_options":
            scopes[-1] = [pragma for pragma in scopes[-1] if not pragma[1].startswith("GCC")]
        elif _CHANGES_CODE.match(text) and not _ends_with_its_block(offset, text, unit):
            scopes[-1].append((offset, text))
    return [pragma for scope in scopes for pragma in scope]


def _ends_with_its_block(offset: int, text: str, unit: Unit) -> bool:
    is_scoped = text.startswith(("STDC", "clang fp", "float_control"))
    return is_scoped and any(other.start < offset < other.end for other in unit.declarations)

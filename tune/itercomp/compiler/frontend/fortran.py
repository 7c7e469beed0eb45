"""Reads what gfortran says of a procedure: enough to call it, and never enough to rewrite it."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from itercomp.compiler.ir.expressions import Pointer, Type, Variable
from itercomp.compiler.ir.kernel import Array, Kernel, Parameter, Scalar
from itercomp.compiler.ir.ssa import Opaque, Span
from itercomp.core.errors import CannotTune, Location, Reason, UserError
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.project import Project
from itercomp.toolchain.children import ask
from itercomp.toolchain.fortran_modules import Modules
from itercomp.toolchain.texts import read_texts

_REASON = "it is Fortran"
_INTERFACE = re.compile(r"(?ims)^\s*(?:abstract\s+)?interface\b.*?^\s*end\s*interface")
_HEADING = re.compile(
    r"(?im)^(?![c*][^ho]|\s*end\s*(?:sub|fun))[^!\n'\"]*?\b(?:subroutine|function)\s+(\w+)"
)
_BINDING = re.compile(r"""(?i)(?:[^\n]|&\s*\n)*?\bname\s*=\s*["'](\w+)["']""")
_PROTOTYPE = re.compile(r"^(\w[\w ]*?[ *]+)(\w+) \((.*)\);$", re.MULTILINE)
_COMPLEX = re.compile(r"__GFORTRAN_(\w+)_COMPLEX")
_LOOP = re.compile(r"(\d*\s*)DO\b(.*)")
_TIME_LIMIT = 600


def fortran_procedures(source: Path) -> list[str]:
    """Those that the file defines, in lower case."""
    return list(_headings(source))


def fortran_is_alone(source: Path, function: str) -> bool:
    """Whether every procedure of the file is the kernel, or is named by it or by its helpers."""
    lines = re.sub(r"!.*", "", source.read_text(encoding="latin-1").lower()).split("\n")
    starts = {name: line for name, (_, line) in _headings(source).items()}
    reached = [_find(source, function)[0]]
    for name in reached:
        end = min((line for line in starts.values() if line > starts[name]), default=len(lines) + 1)
        words = re.findall(r"\w+", " ".join(lines[starts[name] : end - 1]))
        reached += (word for word in dict.fromkeys(words) if word in starts and word not in reached)
    has_program = any(re.match(r"\s*program\s+\w", line) for line in lines)
    return len(reached) == len(starts) and not has_program


def read_fortran_kernel(
    command: CompileCommand, dialect: Dialect, function: str, project: Project
) -> Kernel:
    """`function` is its name in Fortran, or the one that it is bound to."""
    name, label, location = _find(command.source, function)
    with tempfile.TemporaryDirectory(prefix="itercomp-") as folder:
        modules = Modules(project, Path(folder, "modules"))
        flags = modules.flags(command, command.flags, Path(folder, "kernel"))
        prototypes = _ask(command, [*flags, "-fc-prototypes", "-fc-prototypes-external"])
        whole = _ask(command, [*flags, "-fdump-fortran-original"])
    tree = _own_part(whole, name)
    prototypes = re.sub(r" /\* WARNING.*?\*/ ", "", prototypes)
    prototypes = _COMPLEX.sub(lambda m: f"{m[1].lower().replace('_', ' ')} _Complex", prototypes)
    found = {match[2]: match for match in _PROTOTYPE.finditer(prototypes)}
    prototype = next((found[each] for each in (label, f"{name}_") if each in found), None)

    types = _types(dialect)
    scalars: dict[str, Scalar] = {}
    arrays: dict[str, Array] = {}
    parameters = []
    for text in filter(None, prototype[3].split(", ") if prototype else ()):
        argument = re.findall(r"\w+", text)[-1]
        parameters.append(Parameter(argument, text, location))
        element = types.get(text.removesuffix(argument).removeprefix("const ").strip(" *"))
        entry = re.search(rf"symbol: '{argument}' *\n((?:(?!.*symtree:| *code:).*\n)*)", tree)
        # A descriptor or a hidden length is not what the prototype claims.
        if (
            not element
            or not entry
            or re.search(r"SHAPE|RANK|DEFERRED|CHARACTER|POINTER", entry[1])
        ):
            continue
        if "DIMENSION" in entry[1]:
            const = text.startswith("const ")
            arrays[argument] = Array(
                argument, argument, element, (None,), "parameter", True, const, restrict=True
            )
        else:
            scalars[argument] = Scalar(argument, argument, element, "parameter", "*" in text)

    returned = prototype[1].strip() if prototype else "void"
    is_callable = prototype and (returned == "void" or returned in types)
    texts = [read_texts(each, each.source) for each in (command, *modules.sources)]
    integers = {name: scalar for name, scalar in scalars.items() if not scalar.type.is_float}
    uses = Opaque(
        "other", _REASON, location, reads=tuple(map(Pointer, arrays)), exposes=frozenset(arrays)
    )
    return Kernel(
        function=function,
        source=command.source,
        location=location,
        span=Span(0, 0),
        parameters=tuple(parameters),
        returns=types.get(returned),
        scalars=scalars,
        arrays=arrays,
        body=(uses, *_loops(iter(tree.partition("code:")[2].splitlines()), integers, location)),
        fingerprint={
            f"function {function}": texts[0].digest,
            "a module": " ".join(each.digest for each in texts[1:]),
        },
        headers=tuple(path for each in texts for path in each.files)[1:],
        reserved=frozenset(),
        unset_members=_shared_variables(whole, name),
        qualified_name=prototype[2] if prototype and is_callable else "",
    )


def _headings(source: Path) -> dict[str, tuple[str, int]]:
    """For each procedure, the name that `bind(c)` gives or would give it, and its line."""
    text = source.read_text(encoding="latin-1")
    text = _INTERFACE.sub(lambda block: "\n" * block[0].count("\n"), text)
    headings = {}
    for heading in _HEADING.finditer(text):
        name, binding = heading[1].lower(), _BINDING.match(text, heading.end())
        headings[name] = binding[1] if binding else name, text.count("\n", 0, heading.end()) + 1
    return headings


def _find(source: Path, function: str) -> tuple[str, str, Location]:
    headings = _headings(source)
    for name, (label, line) in headings.items():
        if function == label or function.lower() == name:
            return name, label, Location(str(source), line)
    close = get_close_matches(function.lower(), headings, n=1)
    remedy = (
        f"did you mean '{close[0]}'?" if close else f"it defines {', '.join(headings) or 'none'}"
    )
    raise UserError(f"{source} does not define a procedure '{function}'", remedy)


def _ask(command: CompileCommand, flags: Sequence[str]) -> str:
    words = (*command.compiler, *flags, "-w", "-fsyntax-only", str(command.source))
    try:
        done = ask(words, command.directory, seconds=_TIME_LIMIT)
    except OSError as error:
        raise CannotTune(Reason("unknown-compiler", f"gfortran cannot be run: {error}")) from error
    if done.returncode:
        errors = os.fsdecode(done.stderr)
        error_line = re.search(r"[Ee]rror: (.*)", errors)
        place = re.search(r"^(.+):(\d+):(\d+):", errors, re.MULTILINE)
        location = Location(place[1], int(place[2]), int(place[3]) or 1) if place else None
        text = f"{command.source.name} does not compile: {error_line[1] if error_line else '?'}"
        raise CannotTune(Reason("parse-error", text, location))
    return done.stdout.decode("latin-1")


def _own_part(tree: str, name: str) -> str:
    parts = re.split(r"^ *procedure name = (\w+)$", tree, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True)).get(name, "")


def _shared_variables(tree: str, name: str) -> tuple[str, ...]:
    """Those of modules and common blocks that the procedure names."""
    symbols, _, code = _own_part(tree, name).partition("code:")
    shared = re.findall(r"symbol: '(\w+)' *\n.*\n.*\(VARIABLE.*(?:USE-ASSOC|IN-COMMON)", symbols)
    scopes = re.findall(r"^ *procedure name = (\w+)$", tree, re.MULTILINE)
    named = re.findall(r"\b(\w+):([a-z]\w*)", code)
    return tuple(
        dict.fromkeys(
            variable
            for scope, variable in named
            if variable in shared
            or (scope in scopes and scope != name and _is_variable(variable, tree, scope))
        )
    )


def _is_variable(name: str, tree: str, scope: str) -> bool:
    return bool(re.search(rf"symbol: '{name}' *\n.*\n.*\(VARIABLE", _own_part(tree, scope)))


def _loops(
    lines: Iterator[str], integers: dict[str, Scalar], location: Location, depth: int = -1
) -> Iterator[Opaque]:
    """The `do` loops and the arguments that bound them, which tell how work grows with size."""
    for line in lines:
        if line.split()[-2:] == ["END", "DO"] and depth >= 0:
            return
        if loop := _LOOP.fullmatch(line):
            named = sorted(integers.keys() & re.findall(r"\w:(\w+)", loop[2]))
            reads = tuple(Variable(name, integers[name].type) for name in named)
            body = tuple(_loops(lines, integers, location, depth + 1))
            yield Opaque("loop", _REASON, location, reads=reads, body=body)


def _types(dialect: Dialect) -> dict[str, Type]:
    """By the names in a prototype."""
    types = {"_Bool": Type("_Bool", "bool", 1), "signed char": Type("signed char", "signed", 1)}
    for name in ("short", "int", "long", "long long", "float", "double", "long double"):
        size = int(dialect.macros[f"__SIZEOF_{name.upper().replace(' ', '_')}__"])
        kind = Type(name, "float" if name.endswith(("float", "double")) else "signed", size)
        types[name] = types[name.replace(" ", "_")] = kind
    return types

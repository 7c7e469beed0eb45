"""A function that holds many variants of itself, and lets code of the tuner's choose among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

from itercomp.compiler.codegen.copies import Copier, SideFunction
from itercomp.compiler.codegen.dispatch import with_suffix
from itercomp.compiler.codegen.insertions import Insertion, SourceText, before_function, with_tables
from itercomp.compiler.codegen.tables import NamedCopies, copies_of
from itercomp.compiler.ir.kernel import Kernel
from itercomp.core.variant import FunctionCopy, Rewrite

_POOL = re.compile(r"\bitercomp_pool\d+_(\d+)x(\d+)\b")
_VERDICT = re.compile(r"\bitercomp_verdict\d+_\w+")
_OPAQUE = '__asm__ __volatile__("" : : "r"(&itercomp_value) : "memory");'
_ORIGINAL = Rewrite("", ())


@dataclass(frozen=True, slots=True)
class Hook:
    """C that is also C++, where its declarations need their own `extern "C"`."""

    declarations: str  # at file scope, before the function
    condition: str  # where it is false, the original runs
    entry: str  # statements that define `int itercomp_choice`, and see the parameters
    keep: str  # a function that is shown the result's address and size
    scratch: str = ""  # a function that is shown, at the start, memory that only variants use


def splice_hooks(
    source: Path, hooked: Sequence[tuple[Kernel, Hook, Sequence[Rewrite]]], text: bytes
) -> bytes:
    """Choice k runs as the k-th rewrite would, and choice 0 is the function as it was.

    int f(int n) {             int f(int n) { if (!CONDITION) { BODY } else return hook(n); }
        BODY            ->     int hook(int n) {
    }                              ENTRY
                                   if (itercomp_choice == 1) return KEEP(body1(n));
                                   return KEEP(body0(n));
                               }
    """
    file = SourceText(source, text)
    insertions: list[Insertion] = []
    tables: NamedCopies = {}
    for index, (kernel, hook, rewrites) in enumerate(hooked):
        insertions += _hooked(file, index, kernel, hook, rewrites)
        tables |= copies_of(kernel, rewrites)
    return file.whole(with_tables(file, tables, insertions))


def static_buffers(rewrite: Rewrite) -> Mapping[str, int]:
    """The symbols of the pools and flags that its helpers share with others, and their bytes."""
    pools = {found[0]: int(found[1]) * int(found[2]) for found in _POOL.finditer(rewrite.helpers)}
    return pools | dict.fromkeys(_VERDICT.findall(rewrite.helpers), 1)


def _hooked(
    source: SourceText, index: int, kernel: Kernel, hook: Hook, rewrites: Sequence[Rewrite]
) -> Iterator[Insertion]:
    copier = Copier(source, kernel)
    loops: list[Rewrite] = []  # without their copies
    bodies: list[tuple[int, FunctionCopy]] = []
    ways: list[tuple[str, int]] = []  # a test, and a body

    def number(rewrite: Rewrite, copy: FunctionCopy) -> int:
        own = replace(rewrite, copies=())
        loops.extend([own] * (own not in loops))
        body = loops.index(own), copy
        bodies.extend([body] * (body not in bodies))
        return bodies.index(body)

    number(_ORIGINAL, FunctionCopy())
    for choice, rewrite in enumerate(rewrites, 1):
        for copy in (*copier.usable(rewrite.copies), None):
            test = f"itercomp_choice == {choice}" + (f" && {copier.test(copy)}" if copy else "")
            ways.append((test, number(rewrite, copy or FunctionCopy())))
    named = [with_suffix(each, f"hook{index}v{n}") for n, each in enumerate(loops)]
    functions = [copier.function(f"body{n}", named[k], copy) for n, (k, copy) in enumerate(bodies)]

    choosing = [f"if ({test}) {_kept(functions[n], hook, copier)}" for test, n in ways if n]
    choosing.append(_kept(functions[0], hook, copier))
    text = f"{hook.entry}\n" + copier.plain("\n".join(choosing))
    is_nested = copier.form.is_cplusplus  # as the bodies may capture the hook's parameters
    inner = "".join(function.definition for function in functions) if is_nested else ""
    entry = copier.side_function("hook", inner + text, ["__noinline__"])
    helpers = "".join(each.helpers for each in named) + copier.prelude([*functions, entry])
    if copier.form.signature.result == "deduced":
        helpers += files(__package__).joinpath("hooks.h").read_text()
    for name in copies_of(kernel, rewrites) if hook.scratch else ():
        head = f"__attribute__((__constructor__(101))) static void {name}_show(void)"
        helpers += f"\n{head} {{ {hook.scratch}((char *)&{name}, sizeof {name}); }}\n"
    yield before_function(source, kernel, f"{hook.declarations}\n{helpers}")
    condition = f"({hook.condition}) && {copier.test(FunctionCopy())}"
    yield from copier.detour([(condition, entry)], () if is_nested else functions)


def _kept(body: SideFunction, hook: Hook, copier: Copier) -> str:
    """Statements that return the body's result."""
    match copier.form.signature.result:
        case "plain":
            shown = f"{hook.keep}((void *)&itercomp_value, sizeof itercomp_value);"
            declared = f"__typeof__({body.call}) itercomp_value = {body.call};"
            if padding := copier.form.signature.padding:
                # It holds what was on the stack, and would reach the caller's memory.
                cleared = (f"((char *)&itercomp_value)[{at}] = 0;" for at in padding)
                shown = f"{' '.join(cleared)} {_OPAQUE} {shown}"
            return f"{{ {declared} {shown} return itercomp_value; }}"
        case "deduced":
            result = f"decltype({body.call})"
            call = f"[&]() -> {result} {{ return {body.call}; }}"
            keep = f"[&](void *at_, decltype(sizeof 0) size_) {{ {hook.keep}(at_, size_); }}"
            return f"{{ return ::itercomp_result<{result}>::shown_({call}, {keep}); }}"
    return f"{{ {copier.returning(body.call)} }}"

"""The C that joins a user's driver to the kernel and to the harness."""

import os
import re
from pathlib import Path

from itercomp.compiler.arguments import settable
from itercomp.compiler.function import Kernel, Scalar
from itercomp.compiler.source import tokens
from itercomp.core.c_text import literal
from itercomp.core.errors import UserError
from itercomp.core.spec import Spec
from itercomp.job.inputs import MadeUpAfterSetUp
from itercomp.measure.compiling import DRIVER_INCLUDE
from itercomp.measure.entry import entry_stub, keeping_stub


def argument_names(spec: Spec) -> list[str]:
    """One program serves every workload, so it knows the names of all."""
    return sorted({*spec.args, *(name for each in spec.workloads for name in each.args)})


def definitions(driver: Path, spec: Spec) -> str:
    names = "".join(f"{_literal(name)}, " for name in argument_names(spec))
    return (
        f"const char *const itercomp_argument_names[] = {{{names}0}};\n"
        f"const char itercomp_driver_folder[] = {_literal(driver.absolute().parent)};\n"
    )


def set_up_definitions(set_up: MadeUpAfterSetUp) -> str:
    """What a driver calls, for a program that runs only its set-up."""
    values = "".join(
        f"    if (!__builtin_strcmp(name, {_literal(name)})) return {value!r};\n"
        for name, value in set_up.args.items()
    )
    folder = _literal(set_up.driver.absolute().parent)
    return (
        f"long long itercomp_arg(const char *name) {{\n{values}    return 0;\n}}\n"
        f"double itercomp_arg_f64(const char *name) {{\n{values}    return 0;\n}}\n"
        + "".join(f"void itercomp_output_{of}() {{}}\n" for of in ("bytes", "f32", "f64"))
        + "void itercomp_enter(const char *), itercomp_setup(void);\n"
        f"void itercomp_enter_and_set_up(void) {{ itercomp_enter({folder}); itercomp_setup(); }}\n"
    )


def set_up_stub(set_up: MadeUpAfterSetUp, kernel: Kernel, family: str, is_cxx: bool) -> str:
    """Goes at the end of the kernel's file, in place of `entry_stub`."""
    declaration = 'extern "C" ' * is_cxx + "void itercomp_enter_and_set_up(void);"
    stub = entry_stub(kernel, family, is_cxx, " itercomp_enter_and_set_up();")
    return inclusion(set_up.driver) + declaration + stub


def inclusion(driver: Path) -> str:
    """A header's name has no escapes, only two kinds of brackets."""
    path = str(driver.absolute())
    if "\n" in path or {'"', ">"} <= set(path):
        raise UserError(f"C cannot include the driver {path!r}", "move it to a plainer folder")
    name = f"<{path}>" if '"' in path else f'"{path}"'
    return f"\n\n#include <itercomp/driver.h>\n#include {name}\n"


def apart(kernel: Kernel, spliced: bytes, family: str) -> bytes:
    """Keeps a C kernel from being inlined into the driver, or specialised for its constants."""
    name, attribute = kernel.function, " __attribute__((noipa))" * (family == "gcc")
    declaration = f"\n\nextern __typeof__({name}) {name}{attribute};"
    return spliced + (declaration + keeping_stub(kernel, False)).encode()


def apart_in_cxx(kernel: Kernel, spliced: bytes, family: str) -> bytes:
    """The same for C++, where a later declaration can add no attribute.

    void dsp::scale(int n) {   ->   void __attribute__((noipa)) dsp::scale(int n) {
    """
    source, span = kernel.source.read_bytes(), kernel.span
    heading = source[span.start : span.end].partition(b"{")[0]
    name = re.escape(kernel.function.rpartition("::")[2].encode())
    found = re.search(rb"\b(?:\w+\s*::\s*)*%s\s*\(" % name, heading)
    start = spliced.rfind(heading + b"{", 0, len(spliced) - len(source) + span.end)
    if not found or start < 0 or b"always_inline" in heading:
        return spliced
    at = start + found.start()
    attribute = b"__attribute__((%s)) " % (b"noipa" if family == "gcc" else b"noinline")
    return spliced[:at] + attribute + spliced[at:] + keeping_stub(kernel, True).encode()


def flags(kernel: Kernel, family: str) -> tuple[str, ...]:
    """clang ignores an attribute that comes after the definition, but takes it as a flag."""
    forced = ("-mllvm", f"-force-attribute={kernel.function}:noinline")
    return (DRIVER_INCLUDE, *(forced if family == "clang" else ()))


def observable(kernel: Kernel) -> list[Scalar]:
    """The integers that can be read as the function starts."""
    parameters = {parameter.name for parameter in kernel.parameters}
    fields = (
        scalar
        for scalar in kernel.scalars.values()
        if scalar.storage == "field" and re.split(r"\W", scalar.spelling)[0] in parameters
    )
    scalars = {scalar.name: scalar for scalar in (*settable(kernel).values(), *fields)}
    return [scalar for scalar in scalars.values() if not scalar.type.is_float]


def watched(kernel: Kernel, spliced: bytes, is_cxx: bool) -> bytes:
    """The original, which now reports its integers at each call.

    void f(int n, img *a) {   ->   void f(int n, img *a) { itercomp_observe({n, a->rows}, 2);
    """
    scalars = observable(kernel)
    values = "".join(f"(long long)({scalar.safe_spelling}), " for scalar in scalars)
    call = f" {{ const long long itercomp_values[] = {{{values}0}};"
    call += f" itercomp_observe(itercomp_values, {len(scalars)}); }}"
    linkage = 'extern "C" ' * is_cxx
    declaration = f"{linkage}void itercomp_observe(const long long *, int);\n"
    start = kernel.span.start + len(spliced) - kernel.source.stat().st_size
    depth = 0
    for token in tokens(spliced.decode("latin-1"), start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[0] == "{" and depth == 0:
            at = token.end()
            if at < start + kernel.span.end - kernel.span.start:
                return declaration.encode() + spliced[:at] + call.encode() + spliced[at:]
            break
    return b"#error a macro hides the start of the function's body\n"


def _literal(text: str | Path) -> str:
    return os.fsdecode(literal(text))

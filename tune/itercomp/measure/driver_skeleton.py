"""Writes the outline of a driver, for the message that asks the user for one."""

import re
import textwrap
from collections.abc import Iterator

from itercomp.compiler.function import Kernel, Parameter
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.job.job import Job
from itercomp.toolchain.language import Language, language_of

_OUTPUTS = {"float": "itercomp_output_f32", "double": "itercomp_output_f64"}
_C_WORDS = r"const|void|char|signed|unsigned|short|int|long|float|double|_Bool|_Complex|size_t"
_REFERENCE_OR_QUALIFIER = r"(?:\s|&|\b(?:const|_*restrict_*)\b)*$"


def needs_driver(job: Job, text: str, location: Location | None = None) -> CannotTune:
    language = language_of(job.command) or "c"
    file = f"{job.name}_driver.{'cpp' if language == 'c++' else 'c'}"
    code = textwrap.indent(skeleton(job.kernel, language), "    ")
    remedy = (
        "under CMake, name an executable that calls it with PROGRAM <target>;"
        f" or complete this as {file}, and add DRIVER {file}:\n{code}"
    )
    return CannotTune(Reason("needs-driver", text, location or job.kernel.location, remedy))


def skeleton(kernel: Kernel, language: Language) -> str:
    """It compiles as it stands. What it cannot know is left in comments."""
    holder = "call"
    while holder in kernel.reserved:
        holder += "_"
    members, setup, arguments = [], [], []
    check: list[str] = []
    for number, parameter in enumerate(kernel.parameters, 1):
        name = parameter.name or f"argument{number}"
        members.append(_member(parameter, name, kernel, language))
        place, scalar = f"{holder}.{name}", kernel.scalars.get(name)
        if language == "fortran" and scalar and scalar.address_taken:
            arguments.append(f"&{place}")
        elif "&&" in parameter.declaration:
            arguments.append(f"static_cast<decltype({place}) &&>({place})")
        else:
            arguments.append(place)
        if scalar:
            may_be_enum = language == "c++" and scalar.type.name not in parameter.declaration
            value = f'itercomp_arg{"_f64" * scalar.type.is_float}("{name}")'
            setup.append(f"{place} = {f'(decltype({place}))' * may_be_enum}{value};")
        else:
            setup.append(f"/* {place} = ...; */")
            check += _output(parameter, place, kernel)

    call = f"{kernel.qualified_name or kernel.function}({', '.join(arguments)});"
    if kernel.returns:
        members.append(f"{kernel.returns.name.replace('_Bool', 'int')} returned")
        call = f"{holder}.returned = {call}"
        check.append(f"itercomp_output_bytes(&{holder}.returned, sizeof {holder}.returned);")
        if output := _OUTPUTS.get(kernel.returns.name):
            check[-1] = f"{output}(&{holder}.returned, 1);"
    return "\n".join(
        [
            "#include <itercomp/driver.h>",
            *(_prototype(kernel) if language == "fortran" else _namespaces(kernel)),
            *([f"static struct {{ {'; '.join(members)}; }} {holder};"] if members else []),
            _function("setup", "fresh inputs; not timed", setup),
            _function("run", "timed", [call]),
            _function("check", "names the outputs; for floats, itercomp_output_f32 or _f64", check),
        ]
    )


def _namespaces(kernel: Kernel) -> Iterator[str]:
    """The parameters' types are named as they are where the kernel stands."""
    scopes = [scope for scope in kernel.qualified_name.split("::")[:-1] if scope]
    for depth in range(len(scopes)):
        yield f"using namespace {'::'.join(scopes[: depth + 1])};"


def _prototype(kernel: Kernel) -> Iterator[str]:
    declarations = [parameter.declaration for parameter in kernel.parameters]
    words = (word for text in declarations for word in re.findall(r"\w+", text)[:-1])
    for name in dict.fromkeys(word for word in words if not re.fullmatch(_C_WORDS, word)):
        yield f"typedef struct {{ char unknown; /* its components */ }} {name};"
    returns = kernel.returns.name if kernel.returns else "void"
    line = f"{returns} {kernel.qualified_name or kernel.function}({', '.join(declarations)});"
    yield line + " /* or a bind(c) procedure that calls it */" * (not kernel.qualified_name)


def _member(parameter: Parameter, name: str, kernel: Kernel, language: Language) -> str:
    """The parameter as a variable that can be assigned to.

    const image &in      ->   image in
    float rows[][8]      ->   float (*rows)[8]
    """
    if language == "fortran" and (scalar := kernel.scalars.get(name)):
        return f"{scalar.type.name} {name}"
    text = parameter.declaration.partition("=")[0].strip().removeprefix("register ")
    # The last mention, as in `struct image *image`, but not one in a callback's own parameters.
    found = re.fullmatch(rf"((?:(?!\) ?\().)*)\b{name}\b(.*)", text)
    before, after = (found[1], found[2].strip()) if found else (text, "")
    if after.startswith(("[", "(")):
        after = re.sub(r"^\[[^]]*\] *", "", after)
        if language == "c" and after.startswith("["):
            return f"void *{name}"  # a row's length may be another argument
        return f"{before}(*{name}){after}" if after else f"{before}*{name}"
    before = re.sub(_REFERENCE_OR_QUALIFIER, "", before)
    if not before.endswith("*"):
        before = before.removeprefix("const ") + " "
    return f"{before}{name}{after}"


def _output(parameter: Parameter, place: str, kernel: Kernel) -> Iterator[str]:
    text, array = parameter.declaration, kernel.arrays.get(parameter.name)
    if array and not array.const and array.element.name in _OUTPUTS:
        yield f"/* {_OUTPUTS[array.element.name]}({place}, <count>); */"
    elif re.search(r"[*&\[]", text) and not re.search(r"^const |\) ?\(", text):
        yield f"/* itercomp_output_bytes(<the data in {place}>, <bytes>); */"


def _function(name: str, comment: str, lines: list[str]) -> str:
    body = "".join(f"    {line}\n" for line in lines)
    return f"void itercomp_{name}(void) {{ /* {comment} */\n{body}}}"

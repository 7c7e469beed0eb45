"""The start of a driver, for a kernel that needs one."""

import re
import textwrap

from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.job import Job
from itercomp.core.kernel import Kernel, Parameter
from itercomp.toolchain.language import language_of

_OUTPUTS = {"float": "itercomp_output_f32", "double": "itercomp_output_f64"}


def needs_driver(job: Job, text: str, location: Location | None = None) -> CannotTune:
    language = language_of(job.command)
    file = f"{job.name}_driver.{'cpp' if language == 'c++' else 'c'}"
    code = textwrap.indent(skeleton(job.kernel, language == "fortran"), "    ")
    remedy = f"complete this as {file}, and add DRIVER {file}:\n{code}"
    return CannotTune(Reason("needs-driver", text, location or job.kernel.location, remedy))


def skeleton(kernel: Kernel, is_fortran: bool = False) -> str:
    """It compiles as it stands. What it cannot know is left in comments."""
    function = kernel.qualified_name or kernel.function
    head = ["#include <itercomp/driver.h>"]
    if is_fortran:
        returns = kernel.returns.name if kernel.returns else "void"
        declarations = ", ".join(parameter.declaration for parameter in kernel.parameters)
        head.append(f"{returns} {function}({declarations or 'void'});")
        if not kernel.qualified_name:
            head[-1] += " /* or a bind(c) procedure that calls it */"
    members, setup, arguments, check = [], [], [], []
    for number, parameter in enumerate(kernel.parameters, 1):
        name = parameter.name or f"argument{number}"
        members.append(_member(kernel, parameter, name))
        scalar, array = kernel.scalars.get(name), kernel.arrays.get(name)
        by_reference = is_fortran and scalar and scalar.address_taken
        cast = "(void *)" if array and len(array.dimensions) > 1 else ""
        arguments.append(f"{'&' if by_reference else cast}call.{name}")
        if scalar:
            setup.append(f'call.{name} = itercomp_arg{"_f64" * scalar.type.is_float}("{name}");')
            continue
        setup.append(f"/* call.{name} = ...; */")
        if array and not array.const and array.element.name in _OUTPUTS:
            check.append(f"/* {_OUTPUTS[array.element.name]}(call.{name}, <count>); */")
        elif re.search(r"[*&\[]", parameter.declaration) and "const" not in members[-1].split():
            check.append(f"/* itercomp_output_bytes(<the data in call.{name}>, <bytes>); */")
    call = f"{function}({', '.join(arguments)});"
    if kernel.returns:
        members.append(f"{kernel.returns.name.replace('_Bool', 'int')} returned")
        call = f"call.returned = {call}"
        check.append("itercomp_output_bytes(&call.returned, sizeof call.returned);")
        if output := _OUTPUTS.get(kernel.returns.name):
            check[-1] = f"{output}(&call.returned, 1);"
    head += [f"static struct {{ {'; '.join(members)}; }} call;"] if members else []
    return "\n".join(
        [
            *head,
            _function("setup", "fresh inputs; not timed", setup),
            _function("run", "timed", [call]),
            _function("check", "names the outputs; for floats, itercomp_output_f32 or _f64", check),
        ]
    )


def _member(kernel: Kernel, parameter: Parameter, name: str) -> str:
    """The parameter as a variable that can be assigned to."""
    if scalar := kernel.scalars.get(name):
        return f"{scalar.type.name.replace('_Bool', 'int')} {name}"
    if array := kernel.arrays.get(name):
        return f"{'const ' * array.const}{array.element.name} *{name}"
    text = parameter.declaration.partition("=")[0].strip() + f" {name}" * (not parameter.name)
    text = re.sub(rf"\b{name}\[[^]]*\]$", f"*{name}", text)
    text = re.sub(r"\*\s*(?:(?:const|_*restrict_*)\s+)+", "*", text)
    return text if "*" in text else " ".join(re.sub(r"^const\b|&", " ", text).split())


def _function(name: str, comment: str, lines: list[str]) -> str:
    body = "".join(f"    {line}\n" for line in lines)
    return f"void itercomp_{name}(void) {{ /* {comment} */\n{body}}}"

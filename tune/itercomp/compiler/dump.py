"""The IR after one pass, for `itercomp explain --dump`."""

from difflib import get_close_matches

from itercomp.compiler import driver
from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.choices.fusion import fused_nests
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.passes import dumping
from itercomp.compiler.reading import read_kernel
from itercomp.compiler.spaces.ragged import every_loop_space
from itercomp.core.errors import UserError
from itercomp.core.machine import CompileCommand
from itercomp.core.spec import Arguments


def check_pass_name(name: str) -> None:
    names = [each.name for each in (*driver.PASSES, driver.LOWER_RAGGED, driver.OPEN_BLOCKS)]
    if name not in names:
        guess = "".join(f"did you mean '{n}'? " for n in get_close_matches(name, names, n=1))
        raise UserError(
            f"unknown pass '{name}'", f"{guess}the passes, in order: {', '.join(names)}"
        )


def dump(
    name: str, command: CompileCommand, function: str, options: CompilerOptions, args: Arguments
) -> str:
    """A pass that needs a point gets the one that a search of the `loops` space tries first.

    Raises `CannotTune` where the compiler does not get as far as that pass.
    """
    check_pass_name(name)
    with dumping(name) as texts:
        kernel = read_kernel(command, options.dialect, function)
        findings = driver.nests(kernel, options, args)
    if not texts:
        fused = [nest for nest, _ in fused_nests(HotNests.of(kernel, options, args, findings))]
        with dumping(name) as texts:
            for nest in (*findings.nests, *fused):
                driver.structures(nest, options)
    if texts:
        return "\n\n".join(texts)
    space = every_loop_space(kernel, options, args)
    for point in space.starts()[:2]:  # one for the ragged nests, and one for the others
        with dumping(name) as texts:
            space.variant(point)
        if texts:
            settings = (f"{axis}={value}" for axis, value in space.parameters(point).items())
            return "\n\n".join([f"/* At {', '.join(settings)}. */", *texts])
    raise refuse(f"none of its loops goes through the pass '{name}'", kernel.location)

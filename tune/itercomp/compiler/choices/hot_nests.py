"""The nests of a function that do enough of its work to be worth rewriting."""

from collections.abc import Sequence
from dataclasses import dataclass

from itercomp.compiler import driver
from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.analysis.nests import Findings
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Band
from itercomp.compiler.options import CompilerOptions
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.spec import Arguments

_NEGLIGIBLE_SHARE = 0.002  # of the function's work: such a nest is left as it is


@dataclass(frozen=True, slots=True)
class HotNests:
    kernel: Kernel
    options: CompilerOptions
    args: Arguments
    findings: Findings  # the other nests too, and the refusals
    nests: Sequence[tuple[Nest, float]]  # with how many operations each runs
    work: float  # how many all the function's nests run
    memory: int  # the most bytes that the buffers of one may take

    @staticmethod
    def of(
        kernel: Kernel, options: CompilerOptions, args: Arguments, findings: Findings
    ) -> "HotNests":
        work = [(nest, _work(nest)) for nest in findings.nests]
        total = sum(runs for _, runs in work)
        hot = [(nest, runs) for nest, runs in work if runs > _NEGLIGIBLE_SHARE * total]
        return HotNests(kernel, options, args, findings, hot, total, options.memory.most(len(hot)))


def find_hot_nests(kernel: Kernel, options: CompilerOptions, args: Arguments) -> HotNests:
    """Raises `CannotTune` where there is none."""
    hot = HotNests.of(kernel, options, args, driver.nests(kernel, options, args))
    if not hot.nests:
        text = "it has no loop that does anything at these sizes"
        idle = Reason("no-loops", text, kernel.location)
        raise CannotTune(next(iter(hot.findings.refusals), idle))
    return hot


def _work(nest: Nest) -> float:
    return sum(band_shape(Band(op, op.counters), (), nest).runs for op in nest.operations)

"""Makes the jobs of a request without tuning them, for training and for the CTest tests."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from itercomp.core.errors import CannotTune
from itercomp.core.params import first_values
from itercomp.job.file_settings import settle_files
from itercomp.job.flags import unoptimised
from itercomp.job.job import Job
from itercomp.job.make_job import make_job
from itercomp.job.target_machine import with_target_machine
from itercomp.request.locate import LocatedKernel, locate
from itercomp.request.request import Request
from itercomp.request.untuned_headers import with_untuned_headers, write_private_header


def jobs_of(request: Request, cache_dir: Path) -> list[Callable[[], Job]]:
    """For each kernel, in the first target that has it. Each may raise `CannotTune`."""
    request = with_untuned_headers(request)
    kernels = [locate(call, request) for call in request.calls]
    for kernel in kernels:
        write_private_header(kernel.call, first_values(kernel.options.spec.params), request)
    flags = settle_files(kernels).flags

    def job(kernel: LocatedKernel) -> Job:
        unit, runner = kernel.units[0], kernel.call.settings.runner
        if reason := unoptimised(unit):
            raise CannotTune(reason)
        found, _ = make_job(kernel, unit, flags[unit.copy], request)
        emulator, is_cross = request.emulator, request.cross_compiling
        return with_target_machine(found, runner, emulator, is_cross, request.source, cache_dir)

    return [partial(job, kernel) for kernel in kernels]

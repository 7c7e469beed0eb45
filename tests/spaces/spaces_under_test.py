from pathlib import Path

from itercomp.core.machine import Cache, Machine
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from support import kernel_of

MACHINE = Machine("a CPU", "key", (Cache(32768, 8, 64), Cache(1 << 19, 8, 64)), 2, "SSE2", 16)


def job_for(source, function, args, **spec):
    kernel, command, dialect = kernel_of(source, function, ("-O3",))
    spec = Spec(args=args, **spec)
    return Job(
        function, kernel, command, dialect, MACHINE, spec, Path("k.yaml"), "contract", Effort()
    )

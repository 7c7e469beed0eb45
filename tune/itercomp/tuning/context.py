"""What all the kernels of a request are tuned with."""

from pathlib import Path

from itercomp.job.file_settings import FileSettings
from itercomp.job.header_readers import HeaderReaders
from itercomp.lock.lookup import look_up
from itercomp.request.kernels import FoundKernels
from itercomp.request.locate import LocatedKernel
from itercomp.store.cache import TuningCache
from itercomp.tuning import retune
from itercomp.tuning.resources import RemoteSearch, Resources
from itercomp.tuning.time_budget import time_budget


class TuningContext:
    def __init__(
        self,
        found: FoundKernels,
        files: FileSettings,
        cache: TuningCache,
        cluster: RemoteSearch | None,
    ) -> None:
        self.request, self.files, self.cache = found.request, files, cache
        self.modes = retune.acting_modes(found)
        self.lock = look_up(found.kernels, self.modes, self.request)
        self.readers = HeaderReaders(found.kernels, self.request)
        self.kernels = self.readers.in_order()  # each after those whose headers it reads
        self.resources = Resources(time_budget(found), cluster)

    def work_dir(self, kernel: LocatedKernel) -> Path:
        return self.request.private / "work" / kernel.call.name

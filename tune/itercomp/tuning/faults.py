"""A fault of our own costs one tuning, and not the build."""

import traceback
from pathlib import Path

from itercomp.core.errors import FULL_DISK, Reason
from itercomp.core.files import kernel_folder, write_if_changed
from itercomp.toolchain.host import missing_module


def fault_log(build: Path, name: str) -> Path:
    return kernel_folder(build, name) / "fault.txt"


def reason_for_fault(fault: Exception, log: Path) -> Reason:
    """Writes the traceback to `log`. A full disk is raised again: the build would fail anyway."""
    if isinstance(fault, OSError) and fault.errno in FULL_DISK:
        raise fault
    if isinstance(fault, ImportError) and (missing := missing_module(fault)):
        return missing
    write_if_changed(log, "".join(traceback.format_exception(fault)).encode(errors="replace"))
    summary = f"{type(fault).__name__}: {fault}".splitlines()[0]
    return Reason("internal-error", f"itercomp failed ({summary}); please report {log}")

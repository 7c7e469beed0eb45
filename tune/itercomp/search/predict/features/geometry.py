"""The caches that features are simulated on."""

from itercomp.core.machine import USUAL_CACHES, Cache, Machine

TLB = Cache(64 * 4096, 4, 4096)


def data_caches(machine: Machine) -> tuple[Cache, ...]:
    """Two levels. A machine with fewer gets usual ones, so that a model still knows the kernel."""
    return (*machine.caches[:2], *USUAL_CACHES[len(machine.caches) :])

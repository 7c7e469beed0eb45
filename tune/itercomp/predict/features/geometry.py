"""The caches that features are simulated on."""

from itercomp.core.machine import Cache, Machine

TLB = Cache(64 * 4096, 4, 4096)
_USUAL = (Cache(32 << 10, 8, 64), Cache(512 << 10, 8, 64))


def data_caches(machine: Machine) -> tuple[Cache, ...]:
    """Two levels. A machine with fewer gets usual ones, so that a model still knows the kernel."""
    return (*machine.caches[:2], *_USUAL[len(machine.caches) :])

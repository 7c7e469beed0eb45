"""Training data in which kernels with much reuse want other options than the rest."""

from random import Random

from itercomp.core.sequence import OPTIONS, random_sequence
from itercomp.search.predict.records import KernelTimings, Platform

_random = Random(0)
SEQUENCES = [random_sequence(_random) for _ in range(160)]


def speedup(reuse, settings):
    suits = settings["TIME_TILING"] == (reuse > 0.5) and settings["FUSION"] == (reuse < 0.5)
    return (1 + settings["VECTORS"]) * (3 if suits else 1) * (1 + settings["PADDING"] / 4)


def records(count=16):
    return [
        KernelTimings(
            kernel=f"kernel{number}",
            family=f"family{number % 4}" if number < 8 else f"family{number % 3}",
            key="",
            platform=Platform("gcc 1", "a CPU", "key"),
            args={},
            features={"simulated": {"reuse": number / count, "other": number % 3}},
            options=list(OPTIONS),
            sequences=[list(each.values()) for each in SEQUENCES],
            original=[1.0],
            fast_math=[0.5],
            times=[[1 / speedup(number / count + 0.01, each)] for each in SEQUENCES],
            costs=[0.0] * len(SEQUENCES),
        )
        for number in range(count)
    ]

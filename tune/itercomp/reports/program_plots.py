"""The plots of a whole program."""

from collections.abc import Iterator
from statistics import median

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from itercomp.reports.plots import drawn, race_dots
from itercomp.reports.programs import StoredProgram, profile_rows

_LONGEST_LABEL = 28


def program_plots(program: StoredProgram) -> Iterator[tuple[str, bytes]]:
    """Each title, with its SVG."""
    height = max(3.1, 1.2 + 0.3 * len(program.functions))
    yield from drawn({"The profile, before and after": _profile}, program, height)
    yield from drawn({"The race of the whole program": _race}, program)


def _profile(axes: Axes, program: StoredProgram) -> bool:
    if not program.functions:
        return False
    names, before, after = zip(*profile_rows(program), strict=True)
    places = np.arange(len(names))
    for offset, shares, label, color in (-0.2, before, "untuned", 1), (0.2, after, "tuned", 0):
        bars = axes.barh(places + offset, shares, 0.4, label=label, color=f"C{color}")
        axes.bar_label(bars, [f"{share:.1%}" for share in shares], padding=2, fontsize=7)
    axes.set_yticks(places, list(map(_shortened, names)))
    axes.invert_yaxis()
    axes.margins(x=0.22)
    axes.set_xlabel("time, as a share of the untuned run")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return True


def _shortened(name: str) -> str:
    """The end of a C++ name says the most."""
    return name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"


def _race(axes: Axes, program: StoredProgram) -> bool:
    if not program.rounds:
        return False
    spreads = {
        "untuned": [each.untuned for each in program.rounds],
        "tuned": [each.tuned for each in program.rounds],
    }
    race_dots(axes, spreads, list(map(median, spreads.values())), program.metric)
    return True

"""Runs and profiles small programs."""

from collections import defaultdict

from itercomp.core.machine import Route
from itercomp.profile.building import ProgramBuilder
from itercomp.profile.running import ProgramRunner
from itercomp.profile.sampling import take_profile
from itercomp.request.program import ProgramRuns
from itercomp.target.machine import this_machine

# About 40 ms of work, in the function where it stands.
SPIN = """
#define SPIN(x) for (int i_ = 0; i_ < 20000000; i_++) { x = x * 1664525u + (x >> 9); }
"""


def runner_in(folder, route=None, **runs):
    return ProgramRunner(ProgramRuns(**runs), route or Route(), this_machine(), folder / "runs")


def profile_of(program, route=None, longest=60, spare=0, edits=None, **runs):
    folder = program.build
    with runner_in(folder, route, **runs) as runner:
        builder = ProgramBuilder(program, folder / "built")
        return take_profile(builder, runner, longest, spare, edits or {})


def innermost(profile):
    """Each function's own share."""
    shares = defaultdict(float)
    for stack, share in profile.stacks.items():
        shares[stack[0].function] += share
    return shares


def by_name(profile):
    return {function.name: function for function in innermost(profile)}

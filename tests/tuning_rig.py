"""Searches over hand-written variants of real C."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from itercomp.core.space import Axis, Estimate, Space
from itercomp.core.spec import Effort, Spec
from itercomp.core.variant import Replacement, Rewrite, Variant
from itercomp.job.job import Job
from itercomp.search.kernel_search import search
from itercomp.target.machine import this_machine
from support import kernel_of

# The idle loop makes any rewrite win by a margin that no noise can hide.
SLOW_SCALE = """
void scale(int m, int n, const float *in, float *out)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            for (volatile int idle = 0; idle < 40; idle++) {}
            out[i * n + j] += 0.3f * in[i * n + j];
        }
}
"""
SCALE_LOOP = "for (int i = 0; i < m * n; i++) out[i] += 0.3f * in[i];"


def scale_variant(before="", after="", loop=SCALE_LOOP, blocks=()):
    helper = (
        "static int fast(int m, int n, const float *in, float *out)\n"
        f"{{ {before} {loop} {after} return 1; }}\n"
    )
    return Variant(Rewrite(helper, (Replacement(0, 0, "fast(m, n, in, out)"),), {}, blocks))


def with_frame(size):
    helper = (
        "static __attribute__((noinline)) void itercomp_scale_0_loops(void)\n"
        f'{{ char spilled[{size}]; __asm__ volatile("" : : "r"(spilled)); }}\n'
    )
    rewrite = scale_variant("itercomp_scale_0_loops();").rewrite
    return Variant(replace(rewrite, helpers=helper + rewrite.helpers))


class Listed(Space):
    """A space of a few named variants."""

    def __init__(self, variants):
        self.variants = variants
        self.axes = [Axis("NAME", tuple(variants), "choice")]
        self.size = len(variants)

    def live_axes(self, point):
        return range(len(self.axes))

    def canonical(self, point):
        return point

    def sample(self, random):
        return (random.choice(self.axes[0].values),)

    def starts(self):
        return [(name,) for name in self.variants]

    def plain_points(self):
        return []

    def estimate(self, point):
        return Estimate()

    def parameters(self, point):
        return {"NAME": point[0]}

    def variant(self, point):
        return self.variants[point[0]]


@dataclass
class Rig:
    folder: Path
    stored: dict = field(default_factory=dict)
    lines: list = field(default_factory=list)

    def get(self, key):
        return self.stored.get(key)

    def put(self, key, outcome):
        self.stored[key] = outcome

    def say(self, line):
        self.lines.append(line)

    def working(self, status):
        pass

    def job(self, source, function, flags=("-O2",), compiler="gcc", fp="contract", **settings):
        if isinstance(source, str):
            (self.folder / "kernel.c").write_text(source)
            source = self.folder / "kernel.c"
        kernel, command, dialect = kernel_of(source, function, flags, compiler)
        effort = Effort(settings.pop("budget", None), settings.pop("limit", 60))
        spec, spec_path = Spec(**settings), Path(f"{function}.yaml")
        return Job(function, kernel, command, dialect, this_machine(), spec, spec_path, fp, effort)

    def search(self, job, variants):
        return search(job, self.folder / "work $1: it's", self, self, lambda *_: Listed(variants))


def outcomes(record):
    return {t.parameters["NAME"]: t.outcome.__struct_config__.tag for t in record.trials}

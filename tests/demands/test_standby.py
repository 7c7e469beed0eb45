"""A winner that has a pool gets a verified standby, for more callers than the pool holds."""

from dataclasses import replace

import pytest

from itercomp.search.kernel_search import search
from itercomp.search.spaces.loops import loops_space
from itercomp.search.strategies.imported import by_name
from tuning_rig import SCALE_LOOP, SLOW_SCALE, Rig, scale_variant

PRODUCT = """
void f(int n, float *c, const float *a, const float *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
"""


@pytest.mark.long
def test_the_winner_without_its_packed_copies_stands_by(tmp_path):
    rig, args = Rig(tmp_path), {"n": 256}
    job = rig.job(PRODUCT, "f", args=args, space=("loops",), limit=600)
    space = loops_space(job, args)
    point = next(point for point in space.starts() if space.needs_pool(point))
    job = replace(job, imported=(by_name(space, point),))
    rewrite = search(job, tmp_path / "work", rig, rig).variant.rewrite
    first, _, second = rewrite.helpers.partition("itercomp_f_0_loops_standby(")
    assert "itercomp_claim(pool" in first and second and "itercomp_claim(" not in second
    assert "itercomp_f_0_standby(" in rewrite.replacements[0].call


def test_a_standby_that_is_wrong_at_other_sizes_is_passed_over(tmp_path):
    def named(name, variant, uses_pool=False):
        rewrite, entry = variant.rewrite, "itercomp_scale_0("
        calls = tuple(replace(r, call=r.call.replace("fast(", entry)) for r in rewrite.replacements)
        helpers = rewrite.helpers.replace("fast(", entry) + f"/* {name} */\n"
        rewrite = replace(rewrite, helpers=helpers, replacements=calls, uses_pool=uses_pool)
        return replace(variant, rewrite=rewrite)

    def idling(passes):
        return SCALE_LOOP.replace(
            "i++)", f"i++) for (volatile int k = {passes}; k >= 0;) if (!k--)"
        )

    variants = {
        "pooled": named("pooled", scale_variant(), uses_pool=True),
        "wrong": named("wrong", scale_variant("if (n != 200) out[0] += 1;", loop=idling(0))),
        "sound": named("sound", scale_variant(loop=idling(1))),
    }
    rig = Rig(tmp_path)
    job = rig.job(SLOW_SCALE.replace("40", "400"), "scale", args={"m": 50, "n": 200}, limit=600)
    rewrite = rig.search(job, variants).variant.rewrite
    assert rewrite.uses_pool
    assert "/* sound */" in rewrite.helpers and "/* wrong */" not in rewrite.helpers

"""When a search stops early, to leave time for flags."""

import pytest

from itercomp.search.preparation import prepared
from itercomp.search.trials import Trials
from tuning_rig import SLOW_SCALE, Listed, Rig, scale_variant

LIMIT, AMPLE, SCANT = 1e5, 1e4, 1e-3
FASTER, WRONG = scale_variant(), scale_variant(after="out[0] = 1e9f;")


@pytest.mark.parametrize(
    ("variant", "asked", "seconds", "kept"),
    [
        (FASTER, (), AMPLE, AMPLE),
        (FASTER, (), SCANT, 0),
        (FASTER, ("loops", "flags"), SCANT, SCANT),
        (WRONG, (), SCANT, SCANT),
    ],
    ids=["many trials", "few trials", "asked for", "no leader"],
)
def test_a_leader_keeps_the_time_that_would_try_few_flags(tmp_path, variant, asked, seconds, kept):
    rig = Rig(tmp_path)
    job = rig.job(SLOW_SCALE, "scale", args={"m": 100, "n": 120}, limit=LIMIT, space=asked)
    with prepared(job, tmp_path / "work", rig, lambda *_: Listed({"it": variant})) as (mix, space):
        trials = Trials(mix, space, rig, rig, "exhaustive", LIMIT - seconds, seconds)
        trials.run(None)
        assert trials.kept_for_flags() == kept

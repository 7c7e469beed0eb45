"""Nothing that was measured across a save is kept."""

import shlex

import pytest

from cached_tuning import DRIVEN, DRIVER, STEP, tune, write
from support import require

HARMFUL, HARMLESS = "#define START 500\n", "#define START 1\n"


def saving_compiler(folder, saves):
    """The user's editor, which runs `saves` when the variant is compiled."""
    (script := folder / "saving-gcc").write_text(
        f"#!/bin/sh\ncd {shlex.quote(str(folder))}\ngcc={shlex.quote(require('gcc'))}\n"
        f'case "$*" in *-DIDLE=0*" -c "*) {saves};; esac\ncd "$OLDPWD"\nexec "$gcc" "$@"\n'
    )
    script.chmod(0o755)
    return "--cc", shlex.quote(str(script))


@pytest.fixture
def folder(tmp_path):
    driver = DRIVER % ('#include "start.h"', "input = START;")
    texts = {"start.h": HARMFUL, "harmful": HARMFUL, "harmless": HARMLESS}
    write(tmp_path, {"step.c": STEP, "driver.c": driver, **texts})
    return tmp_path


def test_the_saved_text_is_tuned_and_the_earlier_one_gets_no_winner(folder):
    compiler = saving_compiler(folder, "mkdir once && cp harmless start.h")
    tuned = tune(folder, *DRIVEN, *compiler)
    assert "start.h has changed, so its tuning starts again" in tuned.said
    assert tuned.parameters == {"IDLE": 0}
    write(folder, {"start.h": HARMFUL})
    assert tune(folder, *DRIVEN, *compiler, "--mode=cached").origin == "untuned"


@pytest.mark.long
def test_a_file_that_is_saved_and_put_back_at_every_try_is_built_as_it_is(folder):
    saves = 'cp harmless start.h; "$gcc" "$@"; cp harmful start.h; exit'
    tuned = tune(folder, *DRIVEN, *saving_compiler(folder, saves))
    assert (tuned.origin, tuned.parameters) == ("untuned", {})
    assert "start.h changed while it was being tuned" in tuned.said
    assert tune(folder, *DRIVEN, "--mode=cached").origin == "untuned"

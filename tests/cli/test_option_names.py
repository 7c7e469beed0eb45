import pytest

from itercomp.cli.option_names import as_options


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("set your own with ARGS", "set your own with --arg"),
        ("raise TIME_LIMIT: it goes on", "raise --time-limit: it goes on"),
        ("ask with SPACE loops flags", "ask with --space loops --space flags"),
    ],
)
def test_keywords_become_options(message, shown):
    assert as_options(message) == shown


def test_the_user_s_own_words_stay():
    message = "'SEED' in src/ARGS/FP.c, at BUDGET=3, under ITERCOMP_TIME_LIMIT"
    assert as_options(message) == message

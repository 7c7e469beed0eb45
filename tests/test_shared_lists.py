"""Lists that must exist in two places are equal."""

import re

from itercomp.cli.kernel_commands import tune
from itercomp.cli.makefile.tuning import _VARIABLES
from itercomp.core.choices import SEARCH_NAMES, STRATEGY_NAMES
from itercomp.request.options.keywords import KEYWORDS
from itercomp.search.strategies.registry import SEARCHES, STRATEGIES
from projects import ROOT


def cmake_list(name: str) -> set[str]:
    text = (ROOT / "cmake_modules/lock/Digests.cmake").read_text()
    (words,) = re.findall(rf"set\({name} ((?:\$\{{aside\}}|[A-Z_\s])+)\)", text)
    return set(re.findall(r"\b[A-Z_]+\b", words))


def test_cmake_has_just_the_keywords_of_python():
    """A lock is read without Python. Under Make, a call's options become keywords too."""
    not_in_a_call = {"file", "flags", "as_json", "mode", "runner", *_VARIABLES}
    of_make = {option.name.upper() for option in tune.params if option.name not in not_in_a_call}
    assert cmake_list("keywords") | cmake_list("aside") == {*KEYWORDS, *of_make}


def test_a_user_can_name_each_strategy_and_no_other():
    assert tuple(STRATEGIES) == STRATEGY_NAMES
    assert tuple(SEARCHES) == SEARCH_NAMES

"""The digest that makes cached code stale follows all that decides a variant's code."""

import pytest

from cached_tuning import write
from itercomp.core.generator import generator_digest


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("run.py", True),
        ("tuning/unit_tuner.py", True),
        ("measure/suites/driver.py", True),
        ("target/isa/x86.py", True),
        ("__init__.py", False),  # a new version number alone
        ("search/strategies/auto.py", False),
    ],
)
def test_an_edit_counts_where_it_may_change_a_variant(tmp_path, name, counts):
    for text in "old", "new":
        write(tmp_path / text, {name: text})
    assert (generator_digest(tmp_path / "old") != generator_digest(tmp_path / "new")) == counts

import pytest

from itercomp.compiler.ir.formula import evaluate_formula
from itercomp.core.errors import UserError

VALUES = {"n": 8, "taps": 3, "alpha": 0.5}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("n + taps - 1", 10),
        ("-7 / 2", -3),
        ("-7 % 2", -1),
        ("n & 12 == 8", 0),
        ("1 << 2 + 1", 8),
        ("3 > 2 > 1", 0),
        ("!n || taps > 2 && alpha > 0", 1),
        ("n - 8 && 1 / (n - 8)", 0),
        ("n > 4 ? min(n, taps, 5) : max(n, 1)", 3),
        ("010 + 0x10u", 24),
    ],
)
def test_a_formula_has_the_value_that_c_gives_it(text, value):
    assert evaluate_formula(text, VALUES) == value


@pytest.mark.parametrize(
    "text",
    ["", "n +", "m", "n / 0", "1.5", "n++", "n = 1", "exit(1)", "min()", "1; int x", "1 << -1"],
)
def test_anything_else_is_the_users_mistake(text):
    with pytest.raises(UserError):
        evaluate_formula(text, VALUES)


def test_only_a_list_of_operands_may_be_over_1000_characters():
    assert evaluate_formula(f"max({'n, ' * 1000}taps)", VALUES) == 8
    with pytest.raises(UserError, match="longer than 1000 characters"):
        evaluate_formula("n + " * 250 + "taps", VALUES)

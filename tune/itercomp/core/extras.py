"""The optional parts of an installation, which pip calls extras."""

from importlib.util import find_spec
from typing import Literal

from itercomp.core.errors import Reason, UserError

Extra = Literal["cluster", "learn", "report"]

_EXTRAS: dict[Extra, tuple[str, str]] = {
    "cluster": ("distributed", "a scheduler needs Dask on every machine"),
    "learn": ("lightgbm", "the learned predictors need LightGBM"),
    "report": ("matplotlib", "plots need matplotlib"),
}


def missing_extra(extra: Extra) -> Reason | None:
    module, need = _EXTRAS[extra]
    if find_spec(module):
        return None
    return Reason("missing-extra", f"{need}: pip install 'itercomp[{extra}]'")


def require_extra(extra: Extra) -> None:
    if reason := missing_extra(extra):
        raise UserError(reason.text)

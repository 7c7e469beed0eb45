"""An option's value as the user typed it, with its place for error messages."""

from __future__ import annotations

import difflib
import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from itercomp.compiler.arguments import formula_names
from itercomp.core.errors import Location, UserError

Choice = TypeVar("Choice", bound=str)

_TRUE = ("true", "on", "yes", "y", "1")
_FALSE = ("false", "off", "no", "n", "0")


def suggestion(word: str, known: Collection[str]) -> str:
    """The remedy for a word that is none of `known`."""
    by_lower_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), by_lower_case, n=1)
    if close:
        return f"did you mean '{by_lower_case[close[0]]}'?"
    return f"choose from: {', '.join(known)}"


@dataclass(frozen=True, slots=True)
class OptionNode:
    """Nothing is converted until its meaning is known, so `08`, `ON` and `1e-5` stay as typed."""

    name: str  # of the key or keyword, for messages
    value: str | tuple[OptionNode, ...] | Mapping[str, OptionNode]
    location: Location | None = None
    directory: Path = Path()  # that paths are relative to

    def error(self, cause: str, remedy: str = "") -> UserError:
        return UserError(cause, remedy, self.location)

    def expected(self, what: str, example: str) -> UserError:
        if isinstance(self.value, str):
            found = f"'{self.value}'" if self.value else "nothing"
        else:
            found = "a list" if isinstance(self.value, tuple) else "a mapping"
        return self.error(f"{self.name} must be {what}, not {found}", f"for example: {example}")

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value:
            raise self.expected("one value", "a name, or text in quotes")
        return self.value

    def path(self) -> Path:
        return self.directory / self.text()

    def items(self) -> tuple[OptionNode, ...]:
        """One value stands for a list of one."""
        if self.value == "":
            return ()
        return self.value if isinstance(self.value, tuple) else (self,)

    def entries(self, example: str) -> Mapping[str, OptionNode]:
        if self.value == "":
            return {}
        if not isinstance(self.value, Mapping):
            raise self.expected("a mapping", example)
        return self.value

    def fields(self, known: Collection[str], example: str) -> Mapping[str, OptionNode]:
        entries = self.entries(example)
        for key, node in entries.items():
            if key not in known:
                raise node.error(f"unknown key '{key}' in {self.name}", suggestion(key, known))
        return entries

    def choice(self, known: Collection[Choice]) -> Choice:
        text = self.text()
        for name in known:
            if name == text.lower():
                return name
        raise self.error(f"unknown {self.name} '{text}'", suggestion(text, known))

    def boolean(self) -> bool:
        if not isinstance(self.value, str) or self.value.lower() not in _TRUE + _FALSE:
            raise self.expected("true or false", "true")
        return self.value.lower() in _TRUE

    def number(self) -> int | float:
        if isinstance(self.value, str):
            with suppress(ValueError):
                number = int(self.value, 16 if "x" in self.value.lower() else 10)
                if -(2**63) <= number < 2**64:
                    return number
            with suppress(ValueError):
                if math.isfinite(float(self.value)):
                    return float(self.value)
        raise self.expected("a number", "512, or 0.5")

    def integer(self, least: int) -> int:
        with suppress(UserError):
            number = self.number()
            if least <= number < 2**63 and number == int(number):
                return int(number)
        raise self.expected(f"a whole number of at least {least}", str(max(least, 20)))

    def positive(self, example: str) -> float:
        with suppress(UserError):
            if self.number() > 0:
                return float(self.number())
        raise self.expected("a number above 0", example)

    def formula(self) -> str:
        if not isinstance(self.value, str) or not self.value:
            raise self.expected("an expression", '"n > 4 ? n : 4", in quotes if it has : or ,')
        try:
            formula_names(self.value)
        except UserError as error:
            raise self.error(error.cause, error.remedy) from None
        return self.value

"""Evaluates the CMake generator expressions that are common in compiler flags.

Others give nothing. Where that matters, the launcher builds the original.
"""

import re
from dataclasses import dataclass

_INNERMOST = re.compile(r"\$<((?:(?!\$<)[^>])*)>")
_FALSE = re.compile(r"|0|off|no|false|n|ignore|(.*-)?notfound", re.IGNORECASE)
_TRANSPARENT = ("1", "BUILD_INTERFACE", "BUILD_LOCAL_INTERFACE", "TARGET_NAME")


def is_true(value: str) -> bool:
    return not _FALSE.fullmatch(value)


@dataclass(frozen=True, slots=True)
class Context:
    config: str
    compiler_id: str
    language: str = "C"

    def items(self, text: str) -> list[str]:
        """The list that `text` stands for."""
        replaced = 1
        while replaced:
            text, replaced = _INNERMOST.subn(lambda match: self._evaluate(match[1]), text)
        return [item for item in text.split(";") if item]

    def _evaluate(self, expression: str) -> str:
        name, colon, argument = expression.partition(":")
        arguments = argument.split(",")
        facts = {"CONFIG": self.config, "COMPILE_LANGUAGE": self.language}
        facts[f"{self.language}_COMPILER_ID"] = self.compiler_id
        if name in _TRANSPARENT:
            return argument
        if name in facts and not colon:
            return facts[name]
        match name, arguments:
            case "IF", [condition, then, otherwise]:
                return then if condition == "1" else otherwise
            case _ if name in facts:
                holds = facts[name].lower() in argument.lower().split(",")
            case "COMPILE_LANG_AND_ID", [language, *compilers]:
                holds = language == self.language and self.compiler_id in compilers
            case "STREQUAL" | "EQUAL", [left, right]:
                holds = left == right
            case "BOOL", _:
                holds = is_true(argument)
            case "NOT", _:
                holds = argument == "0"
            case "AND", _:
                holds = set(arguments) == {"1"}
            case "OR", _:
                holds = "1" in arguments
            case _ if name.endswith("_COMPILER_ID") and colon:
                holds = False  # It is another language's.
            case _:
                return ""
        return str(int(holds))

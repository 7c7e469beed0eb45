"""Groups a gcc or clang command line into options, each with its value."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

SEARCHED_FILES = ("-include", "-imacros")
FOLDERS = (
    "-I", "-iquote", "-isystem", "-idirafter", "-isysroot", "--sysroot", "-B", "-L", "-F",
    "-iframework", "--gcc-toolchain", "--gcc-install-dir", "-resource-dir",
)  # fmt: skip
PREFIXES = ("-iprefix", "-iwithprefix", "-iwithprefixbefore", "-iwithsysroot", "-imultilib")
MACROS = ("-D", "-U")
OUTPUTS = ("-o", "-MF", "-MT", "-MQ", "-MJ")
SETTINGS_FILES = ("-specs", "--specs", "--config")  # they hold more options
_JOINABLE = (*SEARCHED_FILES, *FOLDERS, *PREFIXES, *MACROS, *OUTPUTS, "-x")
_SEPARATE = (
    "-include-pch", "-Xclang", "-Xassembler", "-Xlinker", "-Xpreprocessor", "-mllvm",
    "--param", "-target", "-arch", *SETTINGS_FILES, "-dumpbase", "-dumpdir",
)  # fmt: skip
_LONGEST_FIRST = sorted(_JOINABLE, key=len, reverse=True)


@dataclass(frozen=True, slots=True)
class CompilerOption:
    """`-Ix` and `-I x` have the same `name` and `value`; `words` is the option as written."""

    name: str
    value: str | None
    words: tuple[str, ...]

    def with_value(self, value: str) -> "CompilerOption":
        if len(self.words) > 1:
            return CompilerOption(self.name, value, (self.name, value))
        joint = "=" if self.name.startswith("--") or self.name in SETTINGS_FILES else ""
        return CompilerOption(self.name, value, (self.name + joint + value,))


def options(flags: Sequence[str]) -> Iterator[CompilerOption]:
    words = iter(flags)
    for word in words:
        if word in _JOINABLE or word in _SEPARATE:
            value = next(words, "")
            yield CompilerOption(word, value, (word, value))
        elif (setting := word.partition("="))[0] in SETTINGS_FILES:
            yield CompilerOption(setting[0], setting[2], (word,))
        elif name := next((name for name in _LONGEST_FIRST if word.startswith(name)), None):
            value = word[len(name) :]
            yield CompilerOption(
                name, value.removeprefix("=") if name[1] == "-" else value, (word,)
            )
        else:
            yield CompilerOption(word, None, (word,))


def flatten(chosen: Iterable[CompilerOption]) -> tuple[str, ...]:
    return tuple(word for option in chosen for word in option.words)

"""The values that Make's variables have for each tuned object.

A target passes its variables on to its prerequisites, so they are known only once Make has walked
from the goals to the object. Tuning comes before that: other objects wait for the headers. So a
second Make walks the same goals in question mode, and itercomp.mk has it write the values down.
"""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.core.errors import UserError
from itercomp.toolchain.children import ask, started
from itercomp.toolchain.language import Language

Values = Mapping[str, str]  # text for the shell, by variable

_COMMANDS: Mapping[Language, tuple[str, ...]] = {
    "c": ("CC", "CFLAGS", "CPPFLAGS", "TARGET_ARCH"),
    "c++": ("CXX", "CXXFLAGS", "CPPFLAGS", "TARGET_ARCH"),
    "fortran": ("FC", "FFLAGS", "CPPFLAGS", "TARGET_ARCH"),
}


@dataclass(frozen=True, slots=True)
class Variables:
    values: Values
    borrowed: Values  # those that the source's usual object changes, which Make cannot pass on

    def command(self, language: Language) -> list[str]:
        """As the shell would split it, `pkg-config` in backquotes included."""
        text = " ".join(self.values[name] for name in _COMMANDS[language])
        done = ask(("/bin/sh", "-c", f"printf '%s\\0' {text}"))
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip()
            names = ", ".join(_COMMANDS[language])
            raise UserError(f"the shell cannot read {text.strip()}: {complaint}", f"check {names}")
        return [os.fsdecode(word) for word in done.stdout.split(b"\0") if word]

    def response_files(self) -> list[Path]:
        names = re.findall(r"(?<!\S)@(\S+)", " ".join(self.values.values()))
        return [path for path in map(Path, names) if path.is_file()]


def variables_of(
    sources: Iterable[str], known: Values, make: Sequence[str], folder: Path
) -> Iterator[Variables]:
    """`known` are the global values. They stand where Make does not answer."""
    _ask_make(make, folder)

    def answer(name: str) -> Values | None:
        if not (folder / name).is_file():
            return None
        texts = os.fsdecode((folder / name).read_bytes()).split(" \n::set ")[1:]
        return dict(text.removesuffix("\n").split("=", 1) for text in texts)

    everywhere = answer("global")
    for file in (source.replace("/", "+") for source in sources):
        own = _changed(known, everywhere, answer(f"{file}.own"))
        values = _changed(own, answer(f"{file}.any"), answer(f"{file}.usual"))
        yield Variables(values, {name: text for name, text in values.items() if text != own[name]})


def _ask_make(make: Sequence[str], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    level = str(max(int(os.environ.get("MAKELEVEL") or 0) - 1, 0))
    command = (*make, "_itercomp_question", "--question", "--keep-going", "--jobs=1")
    environment = {**os.environ, "MAKELEVEL": level, "_ITERCOMP_ANSWERS": os.path.relpath(folder)}
    with started(command, environment=environment) as process:
        process.communicate()


def _changed(values: Values, before: Values | None, after: Values | None) -> Values:
    """`values`, with the change from `before` to `after`.

    Only the change counts, since a second Make appends again to a variable that the first exports.
    """
    if before is None or after is None:
        return values
    return {
        name: text + after[name].removeprefix(before[name])
        if f"{after[name]} ".startswith(f"{before[name]} ")
        else after[name]
        for name, text in values.items()
    }

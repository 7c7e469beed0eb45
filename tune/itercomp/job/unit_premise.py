"""What a program's tuned file was made from, so that the build can hold its own command to that."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from itercomp.compiler.rewrites import splice
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.files import text_digest
from itercomp.core.folder_names import FolderNames
from itercomp.core.machine import CompileCommand
from itercomp.core.program_record import FunctionWinner
from itercomp.job.key import Key, differences
from itercomp.job.program_job import TunedFile
from itercomp.job.program_key import build_key
from itercomp.job.tuned_files import UnitText
from itercomp.request.request import CompileUnit
from itercomp.toolchain.children import ask
from itercomp.toolchain.profiles import without_profiles
from itercomp.toolchain.relocation import STEADY

_OTHER_TEXT = "a header or a definition"


@dataclass(frozen=True, slots=True)
class Recipe:
    """Makes a tuned text again from its source."""

    flags: tuple[str, ...]  # that we had added when its functions were read
    inlined: tuple[str, ...]
    winners: bytes  # packed, since CMake parses the record of a swap again and again

    @staticmethod
    def of(
        winners: Sequence[FunctionWinner], flags: tuple[str, ...], inlined: Sequence[Path]
    ) -> "Recipe":
        return Recipe(flags, tuple(map(str, inlined)), msgspec.msgpack.encode(winners))

    def changes(self, real: CompileCommand, digest: str) -> list[str]:
        """Empty if it gives the text of that `digest` under this command too."""
        winners = msgspec.msgpack.decode(self.winners, type=list[FunctionWinner])
        if not winners:
            return []
        unit = CompileUnit(real, real.source, Path())
        command = replace(real, flags=without_profiles(real.flags) + self.flags)
        pairs = []
        with tempfile.TemporaryDirectory(prefix="itercomp-") as folder:
            read = UnitText.of(unit, command, [*map(Path, self.inlined)], Path(folder))
            for winner in winners:
                if (kernel := read.function(winner)) is None:
                    return [f"function {winner.place.name}"]
                pairs.append((kernel, winner.rewrite))
        return [] if text_digest(splice(real.source, pairs, read.text)) == digest else [_OTHER_TEXT]


@dataclass(frozen=True, slots=True)
class UnitPremise:
    build: Key
    flags: tuple[str, ...]  # all that we add
    text: str  # a digest of the source as the compiler sees it, with those flags
    folders: FolderNames
    recipe: Recipe | None  # None where the tuned text holds that of another call

    @staticmethod
    def of(
        command: CompileCommand, tuned: TunedFile, folders: FolderNames, recipe: Recipe | None
    ) -> "UnitPremise":
        text = _expanded(command, tuned.flags, folders)
        return UnitPremise(build_key(command), tuned.flags, text, folders, recipe)

    def changes(self, real: CompileCommand, digest: str) -> list[str]:
        """Phrases that can stand before "changed". `digest` is that of the tuned text."""
        try:
            if changes := differences(self.build, build_key(real)):
                return changes
            if self.text and self.text == _expanded(real, self.flags, self.folders):
                return []
            # The nested configure may have had another date or version, which no winner uses.
            return self.recipe.changes(real, digest) if self.recipe else [_OTHER_TEXT]
        except CannotTune as refusal:
            return [f"the source ({refusal.reason.text})"]
        except UserError as error:
            return [f"the source ({error.cause})"]


def _expanded(command: CompileCommand, flags: tuple[str, ...], folders: FolderNames) -> str:
    """Empty where it cannot be preprocessed."""
    words = (*without_profiles(command.flags), *flags, *STEADY, "-E", "-P")
    done = ask((*command.compiler, *words, command.source), command.directory)
    return "" if done.returncode else text_digest(folders.hidden_in(done.stdout))

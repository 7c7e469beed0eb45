"""What a program's tuned file was made from, so that the build can hold its own command to that."""

from dataclasses import dataclass

from itercomp.core.errors import CannotTune
from itercomp.core.files import text_digest
from itercomp.core.folder_names import FolderNames
from itercomp.core.machine import CompileCommand
from itercomp.job.key import Key, differences
from itercomp.job.program_key import build_key
from itercomp.toolchain.children import ask
from itercomp.toolchain.profiles import without_profiles
from itercomp.toolchain.relocation import STEADY


@dataclass(frozen=True, slots=True)
class UnitPremise:
    build: Key
    flags: tuple[str, ...]  # all that we add
    text: str  # a digest of the source as the compiler sees it, with those flags
    folders: FolderNames

    @staticmethod
    def of(command: CompileCommand, flags: tuple[str, ...], folders: FolderNames) -> "UnitPremise":
        return UnitPremise(build_key(command), flags, _expanded(command, flags, folders), folders)

    def changes(self, real: CompileCommand) -> list[str]:
        """Phrases that can stand before "changed"."""
        try:
            if changes := differences(self.build, build_key(real)):
                return changes
        except CannotTune as refusal:
            return [f"the compiler ({refusal.reason.text})"]
        if self.text and self.text == _expanded(real, self.flags, self.folders):
            return []
        return ["a header or a definition"]


def _expanded(command: CompileCommand, flags: tuple[str, ...], folders: FolderNames) -> str:
    """Empty where it cannot be preprocessed."""
    words = (*without_profiles(command.flags), *flags, *STEADY, "-E", "-P")
    done = ask((*command.compiler, *words, command.source), command.directory)
    return "" if done.returncode else text_digest(folders.hidden_in(done.stdout))

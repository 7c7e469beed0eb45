"""Spells a text alike in every checkout and build folder."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

SOURCE, BUILD = "<source>", "<build>"
_NAME_ENDS = rb"(?![\w.\x80-\xff-])"  # `app/build_info.h` is not in `app/build`


@dataclass(frozen=True, slots=True)
class FolderNames:
    # The longest first, since one may lie in another. As bytes, since not every path is UTF-8.
    names: tuple[tuple[bytes, bytes], ...]

    @staticmethod
    def of(source: Path, *builds: Path | None) -> "FolderNames":
        """`builds` are the build folder, and that of the nested configure."""
        named = [*((folder, BUILD) for folder in builds if folder), (source, SOURCE)]
        names = {
            bytes(path): name.encode()
            for folder, name in named
            for path in (folder.absolute(), folder.resolve())
            if path != path.parent
        }
        return FolderNames(tuple(sorted(names.items(), key=lambda pair: -len(pair[0]))))

    def hidden(self, text: str | Path) -> str:
        """`/home/me/app/a.c` becomes `<source>/a.c`. The result is valid UTF-8."""
        return self.hidden_in(os.fsencode(text)).decode(errors="backslashreplace")

    def hidden_in(self, text: bytes) -> bytes:
        for folder, name in self.names:
            text = re.sub(re.escape(folder) + _NAME_ENDS, name, text)
        return text

    def holds(self, path: Path) -> bool:
        return any(path.is_relative_to(os.fsdecode(folder)) for folder, _ in self.names)

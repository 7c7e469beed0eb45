"""Paths in a program's key, which are alike in every checkout and build folder."""

from pathlib import Path

import pytest

from itercomp.core.folder_names import FolderNames


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("/app/build/config.h", "<build>/config.h"),
        (
            '-DOUT="/app/build" -Wl,-rpath,/app/build:/app',
            '-DOUT="<build>" -Wl,-rpath,<build>:<source>',
        ),
        ("/app/builder.c", "<source>/builder.c"),
        ("/app/build.c", "<source>/build.c"),
        ("/app/build-aux/a.h", "<source>/build-aux/a.h"),
        ("/apple/a.h", "/apple/a.h"),
    ],
)
def test_a_folder_is_hidden_only_where_its_name_ends(text, hidden):
    assert FolderNames.of(Path("/app"), Path("/app/build")).hidden(text) == hidden

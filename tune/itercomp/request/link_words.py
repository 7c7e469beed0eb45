"""Finds the project's own objects and libraries among the words of a link command."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from itercomp.toolchain.compile_commands import absolute_path

Made = TypeVar("Made")
_STATIC = ("-static", "-static-pie", "-Bstatic", "-dn", "-non_shared")
_DYNAMIC = ("-Bdynamic", "-dy", "-call_shared")
# Their values name files, but not files to link.
_NAMING = ("-soname", "--soname", "-h", "--exclude-libs", "-install_name", "-Map", "-T")


def link_inputs(
    words: Sequence[str], directory: Path, made: Callable[[Path], Made | None]
) -> tuple[str | Made, ...]:
    """`made` tells what makes a file, if the project does.

    main.o -L. -ldsp -lm    ->    <unit of main.c> -L. <step of libdsp.a> -lm
    """
    pairs = list(_separated(words))
    folders = [word[2:] for _, word in pairs if word.startswith("-L")]
    is_static = any(word in _STATIC and not is_linkers for is_linkers, word in pairs)
    inputs: list[str | Made] = []
    previous = ""
    for is_linkers, word in pairs:
        found = None
        if word in _STATIC + _DYNAMIC:
            is_static = word in _STATIC
        elif word.startswith("-l"):
            suffixes = (".a",) if is_static else (".so", ".dylib", ".a")
            names = [word[3:]] if word[2:3] == ":" else [f"lib{word[2:]}{s}" for s in suffixes]
            places = (absolute_path(Path(f, name), directory) for f in folders for name in names)
            place = next((path for path in places if made(path) or path.is_file()), None)
            found = made(place) if place else None
        elif not word.startswith("-") and previous not in _NAMING:
            found = made(absolute_path(word, directory))
        inputs += [found] if found else ["-Xlinker", word] if is_linkers else [word]
        previous = word
    return tuple(inputs)


def _separated(words: Sequence[str]) -> Iterator[tuple[bool, str]]:
    """As `linker_words`, with -L and -l joined to their values."""
    pairs = linker_words(words)
    for is_linkers, word in pairs:
        yield is_linkers, word + next(pairs, (False, ""))[1] if word in ("-L", "-l") else word


def linker_words(words: Sequence[str]) -> Iterator[tuple[bool, str]]:
    """Each word, and whether the compiler only passes it to the linker."""
    rest = iter(words)
    for word in rest:
        if word == "-Xlinker":
            yield True, next(rest, "")
        elif word.startswith("-Wl,"):
            yield from ((True, part) for part in word.split(",")[1:])
        else:
            yield False, word

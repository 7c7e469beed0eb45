"""Writes the lock: its entries, and the CMake package that builds from them without Python."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from itercomp import __version__
from itercomp.core.errors import UserError
from itercomp.core.files import write_if_changed
from itercomp.lock.entry import (
    ENTRY,
    FORMAT,
    Description,
    FileDigest,
    LockEntry,
    LockFormat,
    as_stored,
    pretty,
    read_entries,
)
from itercomp.lock.plan import Draft, LockPlan, ProgramDraft
from itercomp.lock.program_entry import PROGRAM_RESULT, PROGRAMS
from itercomp.lock.reader import Answer, ask

_SHARED_MODULES = ("Json", "Files", "Targets", "Probe", "Swap", "Watch", "Call")
_IN_PROJECT = "<source>/"


def write_lock(plan: LockPlan) -> Iterator[str]:
    """Yields lines for the user. Nothing is written unless every call can be locked."""
    if plan.refusals:
        listed = "".join(f"\n  {text}" for text in dict.fromkeys(plan.refusals))
        raise UserError(f"the lock is not written:{listed}", "correct that, and configure again")
    if not plan.drafts and not plan.kept and not plan.programs:
        raise UserError(
            "the lock is not written: no kernel was measured, and no program",
            "configure an optimised build, with -DITERCOMP_MODE=auto",
        )
    locks = dict.fromkeys([d.lock for d in plan.drafts] + [lock for _, lock, _ in plan.kept])
    locks |= dict.fromkeys(program.lock for program in plan.programs)
    for lock in locks:
        _check_is_ours(lock)
    before = [read_entries(draft.lock, draft.kernel) for draft in plan.drafts]
    answers = [
        ask(plan.cmake, draft.question, entries, draft.wanted)
        for draft, entries in zip(plan.drafts, before, strict=True)
    ]
    described = [_described(program, plan) for program in plan.programs]

    for lock in locks:
        _write_package(lock, plan.cmake.modules)
    current = {folder: f"{kernel}: {folder} is up to date" for kernel, _, folder in plan.kept}
    for draft, answer in zip(plan.drafts, answers, strict=True):
        assert answer.description is not None
        folder = draft.lock / "kernels" / draft.kernel / _name(answer.description)
        _write_entry(folder, draft, answer.description)
        current[folder] = f"{draft.kernel}: wrote {folder}"
    for entries, answer in zip(before, answers, strict=True):
        for entry in entries:
            if entry.folder not in current and _is_replaced(entry, answer):
                shutil.rmtree(entry.folder)
                current[entry.folder] = f"{entry.folder.parent.name}: removed {entry.folder}"
    for program, descriptions in zip(plan.programs, described, strict=True):
        folder = _write_program(program, descriptions)
        current[folder] = f"{program.locked.program}: wrote {folder}"
    for program in plan.programs:
        for folder in (old for old in program.replaces if old not in current and old.exists()):
            shutil.rmtree(folder)
            current[folder] = f"{program.locked.program}: removed {folder}"
    yield from current.values()


def _described(program: ProgramDraft, plan: LockPlan) -> list[Description]:
    answers = (ask(plan.cmake, part.question, (), part.wanted) for part in program.parts)
    return [answer.description for answer in answers if answer.description]


def _write_program(program: ProgramDraft, descriptions: list[Description]) -> Path:
    names = [_name(description) for description in descriptions]
    digest = hashlib.sha256(" ".join(names).encode()).hexdigest()[:8]
    folder = program.lock / PROGRAMS / program.locked.program / (names[0][:-8] + digest)
    for file, part, made_for in zip(program.locked.files, program.parts, descriptions, strict=True):
        _write_entry(folder / file.folder, part, made_for)
    document = {"format": FORMAT} | asdict(program.locked)
    _write_folder(folder, {PROGRAM_RESULT: program.result, ENTRY: pretty(document)})
    return folder


def _check_is_ours(lock: Path) -> None:
    is_free = not lock.exists() or (
        lock.is_dir() and all(path.name.startswith(".") for path in lock.iterdir())
    )
    if not is_free and not (lock / "lock.json").is_file():
        raise UserError(
            f"{lock} is not a lock, and what it holds could be overwritten",
            "set ITERCOMP_LOCK_DIR to a new or empty folder",
        )


def _name(description: Description) -> str:
    """Alike on every machine. Edits leave it alone, so that they show as changes to one entry."""
    # Boards may differ by nothing but a generated header.
    files = [f.path if f.path.startswith(_IN_PROJECT) else f for f in description.files]
    identity = (description.compiler, description.flags, description.definitions, files)
    digest = hashlib.sha256(msgspec.json.encode(identity)).hexdigest()[:8]
    family, version, triple = description.compiler.split()
    named = (f.partition("=")[2] for f in description.flags if re.match("-m(cpu|arch)=", f))
    processor = next(named, triple.partition("-")[0])
    return re.sub(r"[^\w.+-]", "_", f"{processor}-{family}-{version}-{digest}")


def _is_replaced(old: LockEntry, answer: Answer) -> bool:
    """Other entries stay: they may be another board's."""
    was, now = old.description, answer.description
    assert now is not None
    if str(old.folder) == answer.chosen:
        return True
    if (was.compiler, was.flags, was.definitions) != (now.compiler, now.flags, now.definitions):
        return False
    digests = {file.path: file.sha256 for file in now.files if file.path.startswith(_IN_PROJECT)}
    return any(digests.get(file.path, file.sha256) != file.sha256 for file in was.files)


def _write_entry(folder: Path, draft: Draft, description: Description) -> None:
    generated = [
        FileDigest(name, hashlib.sha256(text).hexdigest())
        for name, text in sorted(draft.texts.items())
    ]
    document = {"format": FORMAT, "kernel": draft.kernel}
    document |= asdict(draft.winning) | asdict(description) | {"generated": generated}
    document["checksum"] = draft.winning.checksum
    _write_folder(folder, {**draft.texts, ENTRY: pretty(document)})


def _write_package(lock: Path, modules: Path) -> None:
    def text(path: Path) -> bytes:
        return as_stored(path.read_bytes())

    _write(lock / "lock.json", pretty(LockFormat()))
    shared = {f"Itercomp{name}.cmake" for name in _SHARED_MODULES}
    own = [path for path in (modules / "lock").glob("*.cmake") if path.name != "Ask.cmake"]
    _write_folder(lock / "cmake", {name: text(modules / name) for name in shared})
    _write_folder(lock / "cmake" / "lock", {path.name: text(path) for path in own})
    launcher = (modules / "launcher").iterdir()
    _write_folder(lock / "cmake" / "launcher", {path.name: text(path) for path in launcher})
    _write(lock / "itercompConfig.cmake", text(modules / "lock" / "Config.cmake.in"))
    version = text(modules / "lock" / "Version.cmake.in")
    _write(
        lock / "itercompConfigVersion.cmake", version.replace(b"@VERSION@", __version__.encode())
    )


def _write_folder(folder: Path, texts: dict[str, bytes]) -> None:
    for name, text in texts.items():
        _write(folder / name, text)
    for path in folder.iterdir():
        if path.suffix in (".in", ".cmake") and path.name not in texts:
            path.unlink()


def _write(path: Path, text: bytes) -> None:
    """A file that differs only by its checkout's line ends is left alone."""
    if not path.is_file() or as_stored(path.read_bytes()) != text:
        write_if_changed(path, text)

"""The link of the program that ITERCOMP_PROGRAM names, which is when it is tuned."""

import os
import re
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from itercomp.cli.cc import environment
from itercomp.cli.cc.arguments import CompilerCall
from itercomp.cli.cc.program import LinkReader
from itercomp.cli.cc.relinking import Relinker
from itercomp.cli.cc.wrapper import made_by, run_compiler
from itercomp.cli.console import StreamConsole, warn
from itercomp.cli.file_request import environment_settings
from itercomp.cli.option_names import shell_words
from itercomp.cli.tuning import serve
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.files import text_digest
from itercomp.core.installed import cmake_dir, cmake_program
from itercomp.lock.plan import PLAN, read_plan
from itercomp.lock.writer import write_lock
from itercomp.output.instructions import Swap
from itercomp.output.program_results import write_untuned
from itercomp.request.options.node import OptionNode
from itercomp.request.options.program_keywords import PROGRAM_KEYWORDS, with_values
from itercomp.request.options.settings import read_settings
from itercomp.request.program import Program, ProgramCall
from itercomp.request.request import CMake, Request
from itercomp.toolchain.children import end_with_parent
from itercomp.toolchain.compiler import optimisation_level

_WRITE_LOCK = "ITERCOMP_WRITE_LOCK"
_LISTS = ("OUTPUT_FILES", "EXCLUDE")
_KEYWORD = re.compile(rf"(?<![\w/'\"=.-])({'|'.join(PROGRAM_KEYWORDS)})(?![\w/'\"=])")
# The tuner's advice is for CMake.
_ADVICE = {
    "configure again": "link it again",
    "make itercomp-lock ITERCOMP_MODE=auto": f"a link with ITERCOMP_MODE=auto {_WRITE_LOCK}=1",
    "ITERCOMP_MODE=auto, or build the target itercomp-tune": "ITERCOMP_MODE=auto",
    "build the target itercomp-tune": "link it with ITERCOMP_MODE=auto",
    "configure an optimised build, with -DITERCOMP_MODE": "add -O2 to CFLAGS, with ITERCOMP_MODE",
}


def link_and_tune(link: CompilerCall) -> int:
    """Returns the linker's status. After an error there is no program, so Make will try again."""
    end_with_parent()
    call = _program_call(link.output.name)
    writes_lock = OptionNode(_WRITE_LOCK, os.environ.get(_WRITE_LOCK) or "off").boolean()
    record = made_by(link, link.output, time.time_ns(), ())
    if status := run_compiler(link.words):
        return status
    own = environment.own_folder() / "programs" / text_digest(bytes(link.output))[:12]
    build = environment.folder_setting("ITERCOMP_BUILD_DIR") or own
    try:
        reader = LinkReader(build)
        program, linked = reader.read(record)
        if reader.unknown and call.settings.mode != "off":
            names = ", ".join(reader.unknown[:3]) + ", ..." * (len(reader.unknown) > 3)
            warn(
                f"{names}: left as compiled, since `itercomp cc` did not compile them from today's"
                " sources; set CC and CXX, and run `make clean`"
            )
        with tempfile.TemporaryDirectory(prefix="itercomp-") as folder:
            try:
                Relinker(_swaps(call, program), Path(folder)).relink(linked)
            except CannotTune as refusal:
                # The tuner may have written of a gain that this program does not get.
                write_untuned(call, refusal.reason, build)
                _leave_untuned(call, refusal.reason)
                Relinker((), Path(folder)).relink(linked)
                (_private(program) / PLAN).unlink(missing_ok=True)
        if writes_lock:
            _write_lock(program)
    except BaseException:
        link.output.unlink(missing_ok=True)
        raise
    return 0


def _program_call(name: str) -> ProgramCall:
    given, top = environment_settings(), environment.top_folder()
    groups = {key: [given[key]] for key in PROGRAM_KEYWORDS if given.get(key)}
    groups |= {key: shell_words(given[key]) for key in _LISTS if given.get(key, "").strip()}
    groups.pop("REQUIRED", None)  # a setting, which may say `off`
    runs = sorted((len(key), key) for key in given if re.fullmatch(r"RUN(_\d+)?", key))
    groups["RUN"] = [given[key] for _, key in runs] or [""]
    words = tuple(word for key, values in groups.items() for word in (key, *values))
    groups.setdefault("WORKING_DIRECTORY", [str(top)])  # not in `words`: checkouts differ in it
    lock = environment.folder_setting("ITERCOMP_LOCK_DIR") or top / "itercomp.lock"
    bare = ProgramCall(name, read_settings(given), words=words, project=top, lock=lock)
    return with_values(bare, groups, top, has_time_limit=False, prefix="ITERCOMP_")


def _write_lock(program: Program) -> None:
    if not (path := _private(program) / PLAN).exists():
        raise UserError(f"the lock is not written, as {program.name} is left untuned", "see above")
    with _in_makes_words():
        for line in write_lock(read_plan(path)):
            print(f"itercomp: {line}")


def _private(program: Program) -> Path:
    return program.build / "itercomp" / ".cc"


def _swaps(call: ProgramCall, program: Program) -> tuple[Swap, ...]:
    (_private(program) / PLAN).unlink(missing_ok=True)
    if not program.units and call.settings.mode != "off":
        text = "none of its C or C++ sources was compiled by `itercomp cc`"
        raise CannotTune(Reason("cannot-run", text, remedy="run `make clean`, and make again"))
    is_optimised = any(optimisation_level(unit.command.flags) for unit in program.units)
    if not is_optimised and call.settings.mode != "off":
        warn(f"{call.target} is left untuned: it is compiled with no -O; add -O2 to CFLAGS")
        return ()
    request = Request(
        (),
        program.units,
        program.build,
        _private(program),
        {name: name for name in (program.name, *(unit.target for unit in program.units))},
        source=program.source,
        cmake=CMake(cmake_program(), cmake_dir(), {}, program.build),
        by_make=True,
        programs=(call,),
        program_of=lambda _target, _config: program,
    )
    console = StreamConsole(sys.stdout, reword=_in_make_terms)
    with _in_makes_words():
        response = serve(request, environment.folder_setting("ITERCOMP_CACHE_DIR"), console)
    if call.settings.mode != "off":
        folder = shlex.quote(str(program.build))
        console.progress(call.target).say(f"for a report, run: itercomp report {folder}")
    return response.swaps


def _leave_untuned(call: ProgramCall, reason: Reason) -> None:
    if call.required:
        raise UserError(f"'{call.target}' must be tuned, but {reason.text}", reason.remedy)
    warn("; ".join(filter(None, (f"{call.target} is left untuned: {reason.text}", reason.remedy))))


@contextmanager
def _in_makes_words() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        error.cause, error.remedy = _in_make_terms(error.cause), _in_make_terms(error.remedy)
        raise


def _in_make_terms(text: str) -> str:
    for theirs, ours in _ADVICE.items():
        text = text.replace(theirs, ours)
    return _KEYWORD.sub(r"ITERCOMP_\1", text)

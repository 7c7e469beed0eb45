"""From ITERCOMP_RUNNER to a machine."""

from pathlib import Path

import pytest
from board_rig import COMPILER, M4, PRESET, describe_board
from click.testing import CliRunner

from itercomp.cli.machine import machine as machine_command
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import Cache
from itercomp.target.board import read_board
from itercomp.target.choice import choose_destination
from itercomp.target.ssh import ssh_arguments
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from support import require


def dialect_of(compiler=COMPILER, flags=M4):
    return probe(from_flags([require(compiler)], flags.split(), Path("a.c"), Path.cwd()))


def test_a_preset_has_the_targets_sizes_and_no_vectors_or_caches():
    dialect = dialect_of()
    machine = choose_destination(PRESET, dialect).machine
    assert (dialect.pointer_size, dialect.integer_registers) == (4, 13)
    assert dialect.float_registers == {4: 32}
    assert (machine.bare_metal, machine.caches, machine.vector_bytes) == (True, (), 0)
    smallest = dialect_of(flags="-mcpu=cortex-m0 -mthumb")
    assert (smallest.integer_registers, smallest.float_registers) == (8, {})


def test_the_command_line_shows_a_board():
    options = ["--runner", PRESET, "--cc", require(COMPILER), "--", *M4.split()]
    shown = CliRunner().invoke(machine_command, options).output
    assert "Cortex-M4" in shown and "4096 KiB" in shown and "L1d" not in shown
    rows = dict(line.split(maxsplit=1) for line in shown.splitlines())
    assert (rows["Cores"], rows["Vectors"]) == ("1", "none")


def test_a_description_that_is_named_like_a_preset_is_no_preset(tmp_path):
    path = Path(describe_board(tmp_path)).rename(tmp_path / f"{PRESET}.yaml")
    assert choose_destination(str(path), dialect_of()).runner.setting == str(path)


def test_a_boards_key_follows_what_it_is_and_not_how_it_is_reached(tmp_path):
    def machine(**changes):
        return choose_destination(describe_board(tmp_path, **changes), dialect_of()).machine

    cached = machine(caches=[{"size": "16K", "ways": 4, "line": 32}], timer="dwt")
    assert (cached.caches, cached.meter.metric) == ((Cache(16384, 4, 32),), "cycles")
    assert machine(run="flash {elf}").key == machine().key != cached.key


def test_a_description_may_have_a_bom_and_crlf_and_a_relative_path(tmp_path):
    path = Path(describe_board(tmp_path))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert choose_destination(path.name, dialect_of(), base=tmp_path).machine.ram == 4 << 20


BOARD = """\
# A comment
cpu: mine
run: flash {elf}
clock: 1000000
timer:
  hz: 1000
  bits: 16
sources:
  - start.c
  - board.c
linker_script: board.ld
memory:
  ram: 64K
caches:
  - {size: 1024, ways: 4, line: 32}
  - {size: 8192, ways: 4, line: 32}
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("linker_script", "linker_scrpt", 11, "did you mean 'linker_script'"),
        ("bits", "bit", 7, "did you mean 'bits'"),
        ("bits: 16", "bits: 8", 7, "timer.bits"),
        ("flash {elf}", "flash", 3, "has no {elf}"),
        ("flash {elf}", "flash '{elf}", 3, "No closing quotation"),
        ("flash {elf}", "[flash, {elf}]", 3, "in quotes"),
        ("board.c", "gone.c", 10, "gone.c does not exist"),
        ("board.ld", "gone.ld", 11, "gone.ld does not exist"),
        ("64K", "much", 13, "such as 131072 or 128K"),
        ("\n  hz: 1000\n  bits: 16", " sundial", 5, "timer"),
        ("  hz: 1000\n", "", 5, "missing required field 'hz'"),
        ("1000000", "0", 4, "clock"),
        ("8192", "1000", 16, "is impossible"),
        ("  ram", "\tram", 13, "indent with spaces"),
        ("memory:", "clock: 5\nmemory:", 12, "'clock' is given twice, first on line 4"),
        ("bits: 16", "hz: 16", 7, "'hz' is given twice, first on line 6"),
        ("mine", "Größe", 2, "save it as UTF-8"),
        (BOARD, "", 1, "is empty"),
    ],
)
def test_a_mistake_in_a_description_names_its_line(tmp_path, old, new, line, words):
    for name in ("start.c", "board.c", "board.ld"):
        (tmp_path / name).touch()
    path = tmp_path / "my board.yaml"
    path.write_text(BOARD.replace(old, new), encoding="latin-1")
    with pytest.raises(UserError) as error:
        read_board(path)
    assert words in f"{error.value.cause} {error.value.remedy}"
    assert (error.value.location.file, error.value.location.line) == (str(path), line)


@pytest.mark.parametrize(
    ("setting", "compiler", "words"),
    [
        ("qemu-mps2-an368", COMPILER, f"did you mean '{PRESET}'"),
        ("gone.yaml", COMPILER, "cannot read the board"),
        ("ssh://board", COMPILER, "cannot run bare-metal code"),
        (PRESET, "gcc", "is bare metal, but the compiler builds for"),
    ],
)
def test_a_runner_that_cannot_serve_is_an_error(setting, compiler, words):
    with pytest.raises(UserError) as error:
        choose_destination(setting, dialect_of(compiler, "-O2"))
    assert words in f"{error.value.cause} {error.value.remedy}"


@pytest.mark.parametrize(
    ("setting", "compiler", "is_cross"),
    [("", COMPILER, False), ("local", COMPILER, True), ("", "gcc", True)],
)
def test_target_code_is_never_run_here_unasked(setting, compiler, is_cross):
    with pytest.raises(CannotTune) as refusal:
        choose_destination(setting, dialect_of(compiler, "-O2"), cross_compiling=is_cross)
    assert "set ITERCOMP_RUNNER" in refusal.value.reason.remedy


def test_a_url_gives_ssh_no_options():
    assert ssh_arguments("ssh://me@Board:22") == ["-l", "me", "-p", "22", "--", "Board"]
    assert ssh_arguments("ssh://[::1]") == ["--", "::1"]
    for url in ("ssh://", "ssh://-v", "ssh://a b", "ssh://a:x", "ssh://a/b", "ssh://me:word@a"):
        assert ssh_arguments(url) is None

"""Whole projects with a toolchain file."""

import platform
import sys

import pytest
from board_rig import COMPILER, M4, PRESET, describe_board

from knob_rig import DEFAULT, IDLING, Tuning
from lock_rig import CROSS_TOOLS, bare_checkout, entries, write_lock
from projects import APP, SQUARE_CHECKSUM, SQUARE_MATMUL, cmake_project
from support import require

pytestmark = pytest.mark.long

BARE_METAL = f"""
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER {COMPILER})
set(CMAKE_C_FLAGS_INIT "{M4} -DREAL=float")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
"""
LINUX = """
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
"""
QEMU = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
LIBRARY = "add_library(dsp src/matmul.c)\nitercomp_tune(matmul ARGS n=16 SPACE loops BUDGET 3)\n"
FILTER = """
struct filter { int state, gain; };
int weight(int i);
void smooth(struct filter *f, int n, int *x)
{
    for (int i = 0; i < n; i++) {
        for (volatile int idle = 0; idle < IDLE; idle++) {}
        x[i] = f->state = (f->state + f->gain * weight(x[i])) / 2;
    }
}
"""
DRIVER = """
#include <itercomp/driver.h>
static struct filter filter;
static int data[50];
void itercomp_setup(void)
{
    filter = (struct filter){0, 3};
    for (int i = 0; i < 50; i++) data[i] = i;
}
void itercomp_run(void) { smooth(&filter, itercomp_arg("n"), data); }
void itercomp_check(void) { itercomp_output_bytes(data, sizeof data); }
"""
OWN_START_UP = """
extern char _estack[];
void Reset_Handler(void) {}
__attribute__((used, section(".vectors"))) void *const table[] = {_estack, Reset_Handler};
"""


def cross_project(folder, toolchain, body):
    project = cmake_project(folder)
    project.write("src/matmul.c", SQUARE_MATMUL)
    project.write("toolchain.cmake", toolchain)
    project.lists(body)
    project.environment = {
        **project.environment,
        "CMAKE_TOOLCHAIN_FILE": str(project.source / "toolchain.cmake"),
        "ITERCOMP_TIME_LIMIT": "600",  # so that the budget ends each search, on any machine
    }
    return project


@pytest.fixture
def firmware(tmp_path):
    require(COMPILER), require("qemu-system-arm")
    return cross_project(tmp_path, BARE_METAL, LIBRARY)


@pytest.fixture
def linux(tmp_path):
    require("aarch64-linux-gnu-gcc"), require(QEMU[0])
    if platform.machine() == "aarch64":
        pytest.skip("its libraries are not where a cross toolchain has them")
    return cross_project(
        tmp_path, LINUX, APP + "itercomp_tune(matmul ARGS n=32 SPACE loops BUDGET 1)\n"
    )


def test_without_a_runner_the_original_is_built_and_one_line_says_how_to_set_one(firmware):
    (line,) = (line for line in firmware.configure().splitlines() if "itercomp:" in line)
    assert "set ITERCOMP_RUNNER" in line and PRESET in line
    assert firmware.result()["reason_code"] == "cross-compiling"
    firmware.build()


def test_a_board_in_the_source_folder_tunes_and_is_watched_for_changes(firmware):
    describe_board(firmware.source)
    assert " instructions (" in firmware.configure("-DITERCOMP_RUNNER=my board.yaml")
    result = firmware.result()
    assert (result["metric"], result["origin"]) == ("instructions", "tuned")
    assert result["original_time"] > result["winner_time"] > 16**3
    firmware.build()
    assert "malloc" not in firmware.run("arm-none-eabi-nm", firmware.binary / "libdsp.a")
    firmware.configure()
    assert firmware.result()["origin"] == "cache"
    describe_board(firmware.source, memory={"ram": "4K"})
    assert "does not fit the board" in " ".join(firmware.build(fails=True).split())


def test_a_driver_runs_on_a_board_with_the_projects_code_but_not_its_start_up(firmware):
    firmware.write("smooth.c", DEFAULT + FILTER)
    firmware.write("driver.c", DRIVER)
    firmware.write("weight.c", "int weight(int i) { return i % 7; }\n")
    firmware.write("start.c", OWN_START_UP)
    firmware.write("own.ld", "_estack = 0x20001000;\n")
    firmware.lists(
        "add_executable(app smooth.c weight.c start.c)\n"
        'target_link_libraries(app -nostdlib "-T\\"${PROJECT_SOURCE_DIR}/own.ld\\"")\n'
        "itercomp_tune(smooth DRIVER driver.c ARGS n=50 PARAMS IDLE=200,3,40)\n"
    )
    firmware.configure(f"-DITERCOMP_RUNNER={PRESET}")
    assert firmware.result("smooth")["parameters"] == {"IDLE": 3}


def test_macros_and_flags_are_tuned_on_a_board(tmp_path):
    require("qemu-system-arm")
    tuning = Tuning(tmp_path)
    tuning.write(DEFAULT + IDLING)
    options = f"--runner {PRESET} --arg n=64 --param IDLE=200,20 --space params --space flags"
    tuning.run(f"{options} --budget 6", M4, compiler=COMPILER)
    assert tuning.result["parameters"]["IDLE"] == 20
    assert len(tuning.result["trials"]) > 2
    assert all(trial["time"] > 64 for trial in tuning.result["trials"])


def test_two_boards_share_a_lock_that_replays_their_flags(firmware, tmp_path):
    # At -O1, most other flags need fewer instructions.
    call = "itercomp_tune(matmul ARGS n=8 SPACE flags BUDGET 2)\n"
    firmware.lists(f"add_library(dsp src/matmul.c)\n{call}")
    boards = [f"-DCMAKE_C_FLAGS_RELEASE=-O1 -mcpu=cortex-{core}" for core in ("m4", "m7")]

    def built(project, *options):
        project.configure(*options)
        project.build()
        (path,) = project.binary.glob("CMakeFiles/dsp.dir/src/matmul.c.obj")
        return path.read_bytes()

    objects = []
    for board, preset in zip(boards, (PRESET, "qemu-mps2-an500"), strict=True):
        objects.append(built(firmware, board, f"-DITERCOMP_RUNNER={preset}"))
        write_lock(firmware)
    assert [bool(entry["added_flags"]) for entry in entries(firmware)] == [True, True]
    assert objects[0] != objects[1]
    bare = bare_checkout(firmware, tmp_path / "ci", *CROSS_TOOLS)
    toolchain = f"--toolchain={bare.source / 'toolchain.cmake'}"
    assert [built(bare, toolchain, board) for board in boards] == objects


def test_explain_shows_conflicts_for_the_board_s_cache_and_never_the_host_s(firmware):
    def explain(*options):
        command = (sys.executable, "-m", "itercomp", "explain", f"--cc={COMPILER}", "--arg=n=128")
        return firmware.run(*command, *options, firmware.source / "src/matmul.c")

    board = describe_board(firmware.source, caches=[{"size": "16K", "ways": 4, "line": 32}])
    assert "in a cache of 16384 bytes" in explain(f"--runner={board}")
    assert "Conflict" not in explain()


def test_an_emulator_tunes_with_a_warning(linux):
    output = linux.configure(f"-DCMAKE_CROSSCOMPILING_EMULATOR={';'.join(QEMU)}")
    assert "say little of the real CPU" in " ".join(output.split())
    assert "on aarch64 under qemu-aarch64 (NEON)" in output
    result = linux.result()
    assert (result["metric"], result["origin"]) == ("emulated-seconds", "tuned")
    assert {trial["outcome"] for trial in result["trials"]} == {"timed"}
    linux.build()
    assert linux.run(*QEMU, linux.binary / "app").split()[1] == str(SQUARE_CHECKSUM)


def test_an_emulator_that_lacks_the_targets_libraries_is_not_the_kernels_fault(linux):
    output = linux.configure(f"-DCMAKE_CROSSCOMPILING_EMULATOR={QEMU[0]};-L;{linux.source}")
    assert "did not start the program" in output
    assert linux.result()["reason_code"] == "runner-failed"

"""Tuned code stays where the project put it. The example links with no libc, and with -Werror."""

import re

import pytest
from firmware_rig import RUNNER, configure, right_checksums, run_on_board

RAM = 0x20000000


def edit(project, name, old, new):
    text = (project.source / name).read_text()
    assert old in text
    project.write(name, text.replace(old, new))


def functions(project):
    """The addresses of the matrix multiply and its helpers, less the linker's own stubs."""
    listing = project.run("arm-none-eabi-nm", project.binary / "firmware.elf")
    found = re.findall(r"^(\w+) [tTdD] (\S*matmul_f32\S*)$", listing, re.MULTILINE)
    return {name: int(address, 16) for address, name in found if "veneer" not in name}


@pytest.fixture
def project(new_firmware):
    project = new_firmware(budget=2)
    edit(project, "CMakeLists.txt", "itercomp_tune(fir_q15", "#")
    return project


def tune_and_run(project):
    configure(project, RUNNER)
    assert project.result("matmul_f32")["parameters"]
    checksums, instructions = run_on_board(project)
    assert checksums == right_checksums()
    expected = project.result("matmul_f32")["winner_time"]
    assert instructions["matmul_f32"] == pytest.approx(expected, rel=0.2)


@pytest.mark.long
def test_a_linker_rule_that_names_the_object_still_matches(project):
    rule = "*/src/matmul.c.o*"
    edit(project, "board/firmware.ld", "*(.text .text.*", f"EXCLUDE_FILE({rule}) *(.text .text.*")
    edit(project, "board/firmware.ld", "*(.data .data.*)", f"{rule}(.text.*) *(.data .data.*)")
    tune_and_run(project)
    assert min(functions(project).values()) >= RAM


@pytest.mark.long
def test_helpers_share_the_kernel_s_section_under_lto_and_size(project):
    attribute = '__attribute__((section(".fast"), noinline)) void matmul_f32'
    edit(project, "src/matmul.c", "void matmul_f32", attribute)
    edit(project, "board/firmware.ld", "*(.data .data.*)", "*(.fast) *(.data .data.*)")
    edit(project, "CMakeLists.txt", "-O2", "-Os -flto")
    edit(project, "CMakeLists.txt", "-nostdlib", "-nostdlib -Os -flto")
    tune_and_run(project)
    assert min(functions(project).values()) >= RAM
    levels = re.findall(r" (-O\w*)", project.commands()[0]["command"])
    assert levels[-1] == "-Os"


@pytest.mark.long
def test_an_unused_kernel_is_discarded_with_its_helpers(project):
    edit(project, "src/main.c", "matmul_f32(N, a, b, c);", "")
    configure(project, RUNNER)
    project.build()
    assert project.result("matmul_f32")["parameters"]
    assert functions(project) == {}

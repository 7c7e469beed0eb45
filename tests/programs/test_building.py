"""A program is built in a folder of ours, with or without edits."""

import subprocess

import pytest

from itercomp.core.outcome import BuildFailed
from itercomp.profile.building import Edit, FailedBuild, ProgramBuilder
from itercomp.toolchain.compile_commands import from_flags
from program_rig import built, program_of, unit_named

FILES = {
    "main.c": """#include <stdio.h>
        int one(void), two(void);
        int main(void) { printf("%d %d", one(), two()); }""",
    "lib/one.h": "#define ONE 1",
    "lib/one.c": '#include "one.h"\nint one(void) { return ONE; }',
    "two.c": "int two(void) { return 2; }",
}


def printed(executable):
    return subprocess.run([executable.path], capture_output=True, text=True, check=True).stdout


def builder_of(tmp_path, **keywords):
    libraries = {"static": ["lib/one.c"], "shared": ["two.c"]}
    program = program_of(tmp_path / "a b", FILES, **libraries, **keywords)
    return program, ProgramBuilder(program, tmp_path / "$ide, 'x'")


@pytest.mark.parametrize("flags", [("-O2",), ("-O2", "-flto")])
def test_edits_reach_libraries_and_earlier_executables_stay(tmp_path, flags):
    program, builder = builder_of(tmp_path, flags=flags)
    plain = built(builder)
    edits = {
        unit_named(program, "lib/one.c"): Edit(b'#include "one.h"\nint one(void) {return -ONE;}'),
        unit_named(program, "two.c"): Edit(b"int two(void) { return TWO; }", ("-DTWO=22",)),
    }
    assert printed(built(builder, edits)) == "-1 22"
    assert printed(plain) == "1 2"
    assert [path.parent for path in plain.libraries] == [plain.path.parent]
    assert built(builder) == plain
    assert len([*tmp_path.glob("*/objects/*.o")]) == 5


def test_a_failure_names_its_unit_or_the_link(tmp_path):
    program, builder = builder_of(tmp_path, flags=("-Wall", "-Werror"))
    unit = unit_named(program, "lib/one.c")
    warned = {unit: Edit(b"int one(void) { int unused; return 3; }")}
    failed = builder.build(warned)
    assert isinstance(failed, FailedBuild)
    assert "unused" in failed.logs[unit]
    assert printed(built(builder, warned, lenient=True)) == "3 2"
    assert "one" in builder.build({unit: Edit(b"int other;")}).logs[None]


def test_a_hooked_library_may_call_our_objects_and_no_map_is_written(tmp_path):
    link_flags = ("-s", "-Wl,-z,defs,-Map,app.map", "-Xlinker", "--no-undefined")
    program, builder = builder_of(tmp_path, link_flags=link_flags)
    (tmp_path / "hook.c").write_text("int hook(void) { return 7; }")
    (tmp_path / "bad.c").write_text("int")
    names = ("hook.c", "bad.c")
    hook, bad = builder.compile([from_flags(["gcc"], [], tmp_path / n, tmp_path) for n in names])
    assert isinstance(bad, BuildFailed)
    edit = Edit(b"int hook(void); int two(void) { return hook(); }")
    hooked = built(builder, {unit_named(program, "two.c"): edit}, [hook], lenient=True)
    assert printed(hooked) == "1 7"
    assert b".debug_info" in hooked.path.read_bytes()
    assert not (program.source / "app.map").exists()

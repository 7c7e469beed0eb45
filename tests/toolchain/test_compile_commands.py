import json
from pathlib import Path

import pytest

from itercomp.core.errors import UserError
from itercomp.toolchain.compile_commands import from_flags, read


def read_one(folder, **entry):
    path = folder / "compile_commands.json"
    path.write_text(json.dumps([{"directory": str(folder), "file": "my src/a.c", **entry}]))
    return read(path)[0]


def test_only_what_decides_the_code_is_kept(tmp_path):
    line = 'ccache cc -O2 -MD -MT x.o -MF x.d -DNAME=\\"a\\ b\\" -o "o ut/x.o" -c "my src/a.c"'
    command, output = read_one(tmp_path, command=line)
    assert (command.compiler, command.flags) == (("cc",), ("-O2", '-DNAME="a b"'))
    assert (command.source, output) == (tmp_path / "my src/a.c", tmp_path / "o ut/x.o")


def test_response_files_are_expanded(tmp_path):
    (tmp_path / "outer.rsp").write_text('-I"a b" @inner.rsp')
    (tmp_path / "inner.rsp").write_text("-DX=1")
    command, output = read_one(tmp_path, arguments=["zig", "cc", "@outer.rsp", "my src/a.c"])
    assert (command.compiler, command.flags) == (("zig", "cc"), (f"-I{tmp_path}/a b", "-DX=1"))
    assert output is None


def test_paths_become_absolute_unless_the_compiler_searches_for_them(tmp_path):
    (tmp_path / "here.h").touch()
    flags = ["-isystem", "s", "--sysroot=r", "-include", "here.h", "-include", "stdio.h"]
    command = from_flags(["bin/cc"], flags, Path("a.c"), tmp_path)
    assert command.compiler == (f"{tmp_path}/bin/cc",)
    assert command.flags == (
        *("-isystem", f"{tmp_path}/s", f"--sysroot={tmp_path}/r"),
        *("-include", f"{tmp_path}/here.h", "-include", "stdio.h"),
    )


def test_a_broken_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"compile_commands\.json"):
        read_one(tmp_path)


@pytest.mark.parametrize("dollar", ["\\$", "\\$$"])
def test_a_dollar_is_read_as_cmake_escaped_it(tmp_path, dollar):
    command, _ = read_one(tmp_path, command=f'cc "-DPRICE={dollar}5" -c "my src/a.c"')
    assert command.flags == ("-DPRICE=$5",)

import codecs
import json
import re

import pytest

from itercomp.cli.kernel_commands import tune
from itercomp.cli.makefile.tuning import _VARIABLES
from itercomp.core.errors import Reason
from itercomp.core.spec import Spec
from itercomp.output.results import result
from itercomp.request.options.keywords import KEYWORDS
from lock_rig import bare_checkout, contents, entries, lock_of, write_lock
from projects import APP, MATMUL, ROOT, TUNE, TUNED, UNTUNED


def test_a_crlf_checkout_rebuilds_the_same_bytes(first_locking, either):
    for name, text in contents(either.source).items():
        mark = codecs.BOM_UTF8 if name.suffix in (".c", ".h") else b""
        (either.source / name).write_bytes(mark + text.replace(b"\n", b"\r\n"))
    assert "matmul: from the lock" in either.configure()
    assert either.answer() == TUNED
    assert (either.binary / "app").read_bytes() == (first_locking.binary / "app").read_bytes()
    result = either.result()
    assert (result["origin"], result["executions"]) == ("lock", 0)
    assert result["parameters"] == first_locking.result()["parameters"]
    assert "no work to do" in either.build()


def test_the_text_is_the_same_from_any_folder_and_names_none(first_locking, locked):
    other = locked.root / "another lock"
    locked.configure(f"-DITERCOMP_LOCK_DIR={other}", "-DCMAKE_C_FLAGS=-DBUILT_ON=2024-01-01 -Wall")
    write_lock(locked)
    assert contents(other) == contents(lock_of(first_locking))
    for text in contents(other).values():
        assert not re.search(r"my project|my build|/tmp|/usr|\d{4}-\d\d-\d\d", text.decode())


def test_each_kind_of_change_is_named_with_the_command_that_refreshes(bare):
    def failure(*options):
        output = bare.configure(*options, fails=True)
        assert "--target itercomp-lock" in output
        return output

    for name, text, says in [
        ("src/matmul.c", MATMUL.replace("+=", "-="), "src/matmul.c changed"),
        ("src/real.h", "typedef float real;\n", "src/real.h changed"),
        ("src/matmul.yaml", "no_alias: true\n", "the spec src/matmul.yaml changed"),
    ]:
        path = bare.source / name
        before = path.read_text() if path.exists() else "budget: 9  # not in the key\n"
        bare.write(name, text)
        assert says in failure()
        bare.write(name, before)
    assert "the flags (now -fno-inline) changed" in failure("-DCMAKE_C_FLAGS=-fno-inline")
    assert "(now -DREAL=float) changed" in failure("-DCMAKE_C_FLAGS=-DREAL=float -DUNUSED")
    assert "(now -DREAL=long) changed" in failure("-DCMAKE_C_FLAGS=-Wp,-DUNUSED,-DREAL=long")
    bare.lists(APP + TUNE.replace("96", "97"))
    assert "the call (now 'ARGS n=97', locked with 'ARGS n=96')" in failure("-DCMAKE_C_FLAGS=")
    bare.lists(APP + TUNE.replace("BUDGET 1", "TIME_LIMIT 5 TARGET app"))
    idle = "-g -Wall -DUNUSED -Xpreprocessor -DIDLE -fstack-usage -Wa,-adhln=listing.txt"
    assert "from the lock" in bare.configure(f"-DCMAKE_C_FLAGS={idle}")


def test_another_version_of_the_compiler_is_named(bare):
    compiler = bare.root / "bin/cc"
    compiler.write_text('#!/bin/sh\nexec gcc -U__GNUC_MINOR__ -D__GNUC_MINOR__=99 "$@"\n')
    compiler.chmod(0o755)
    assert re.search(r"the compiler \(now gcc \d+\.99\.", bare.configure(fails=True))


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_an_edit_after_the_configure_step_stops_the_build(bare, generator):
    bare.generator = generator
    bare.configure()
    bare.write("src/real.h", "typedef float real;\n")
    assert "src/real.h changed" in bare.build(fails=True)


def test_a_flag_that_the_configure_step_cannot_see_stops_the_build(either):
    hidden = 'target_compile_options(app PRIVATE "$<LOWER_CASE:-FNO-INLINE>")\n'
    either.lists(APP + TUNE + hidden)
    assert "from the lock" in either.configure("-DITERCOMP_PROBE=OFF")
    assert "now -fno-inline" in either.build(fails=True)


def test_an_edited_lock_is_not_built(bare):
    (source,) = lock_of(bare).glob("kernels/matmul/*/matmul.c.in")
    source.write_text(source.read_text().replace("+=", "-="))
    assert "the lock's own matmul.c.in changed" in bare.configure(fails=True)


def test_an_entry_whose_flags_were_edited_is_not_built(bare):
    (path,) = lock_of(bare).glob("kernels/matmul/*/entry.json")
    entry = json.loads(path.read_text())
    path.write_text(json.dumps(entry | {"added_flags": [*entry["added_flags"], "-ffast-math"]}))
    assert "the lock's own entry.json changed" in bare.configure(fails=True)


def test_another_generator_s_code_is_kept_and_named(locked):
    assert "another version" not in locked.configure()
    (path,) = lock_of(locked).glob("kernels/matmul/*/entry.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"generator": "older"}))
    assert "another version of itercomp wrote that code" in locked.configure()
    assert locked.result()["origin"] == "lock"


def test_a_library_s_header_in_the_system_s_folders_counts(locked, tmp_path):
    header = tmp_path / "installed" / "gain.h"
    header.parent.mkdir()
    header.write_text("typedef double real;\n")
    installed = {"C_INCLUDE_PATH": str(header.parent)}
    locked.environment = {**locked.environment, **installed}
    locked.write("src/real.h", "#include <gain.h>\n#include <math.h>\n#include <stdio.h>\n")
    locked.configure()
    write_lock(locked)
    assert [each["path"] for each in entries(locked)[0]["system_files"]] == ["<elsewhere>/gain.h"]
    bare = bare_checkout(locked, tmp_path / "ci")
    bare.environment |= installed
    bare.configure()
    header.write_text("typedef float real;\n")
    assert "gain.h changed" in bare.build(fails=True)


@pytest.mark.parametrize(
    "option",
    [
        "-DCMAKE_UNITY_BUILD=ON",
        "-DCMAKE_C_FLAGS=-fprofile-generate",
        "-DCMAKE_C_FLAGS=-fprofile-use",
    ],
)
@pytest.mark.long_except("-DCMAKE_UNITY_BUILD=ON")
def test_an_entry_fits_a_unity_build_and_both_passes_of_a_profile(bare, option):
    bare.configure(option)
    assert bare.answer() == TUNED and bare.rewritten()


def test_only_the_selected_configuration_needs_an_entry(bare):
    bare.generator = "Ninja Multi-Config"
    bare.configure()
    for config, answer in (("Release", TUNED), ("Debug", UNTUNED)):
        bare.build("--config", config)
        assert bare.run(bare.binary / config / "app").strip() == answer
    assert bare.rewritten() == {"app.dir/Release/src/matmul.c.o"}


def test_without_a_fitting_entry_portable_builds_the_original(either):
    either.configure("-DITERCOMP_MODE=portable", "-DCMAKE_C_FLAGS=-fno-inline")
    assert either.result()["reason_code"] == "not-locked"
    assert either.answer() == UNTUNED


def test_a_debug_build_needs_no_entry(either):
    either.configure("-DCMAKE_BUILD_TYPE=Debug")
    assert either.result()["reason_code"] == "not-optimised"
    assert either.result().keys() == json.loads(result("k", Spec(), Reason("off", ""), 0)).keys()


def test_the_mode_off_defines_the_macros(either):
    either.lists(APP + TUNE.replace("ARGS", "PARAMS BLOCK=8..64,3 ARGS"))
    either.configure("-DITERCOMP_MODE=off")
    header = (either.binary / "itercomp/include/itercomp/matmul.h").read_text()
    assert "#define ITERCOMP_MATMUL_BLOCK 8\n" in header


def test_a_kernel_that_is_not_in_the_lock_is_an_error(either):
    either.lists(APP + TUNE.replace("matmul", "product FUNCTION matmul"))
    assert "the lock has no entry for 'product'" in either.configure(fails=True)


@pytest.mark.long
def test_macros_and_flags_are_replayed(locked, tmp_path):
    locked.write(
        "src/matmul.c", MATMUL.replace("{\n", "{\n    for (SLOW int w = 0; w < N; w++);\n")
    )
    locked.write("src/real.h", "typedef double real;\n#define SLOW volatile\n")
    locked.lists(
        APP
        + "itercomp_tune(matmul ARGS n=24 PARAMS N=900000,1 SPACE params flags BUDGET 4 FP exact)"
    )
    locked.configure()
    locked.build()
    write_lock(locked)
    (entry,) = entries(locked)
    assert {"-DN=1", "-ffp-contract=off", *locked.result()["flags"]} <= set(entry["added_flags"])
    bare = bare_checkout(locked, tmp_path / "ci")
    bare.configure()
    assert bare.answer() == TUNED
    assert (bare.binary / "app").read_bytes() == (locked.binary / "app").read_bytes()
    header = "itercomp/include/itercomp/matmul.h"
    assert (bare.binary / header).read_text() == (locked.binary / header).read_text()


def test_the_lock_s_reader_knows_every_keyword():
    known = re.findall(r"\w+", (ROOT / "cmake_modules/lock/Digests.cmake").read_text())
    from_make = {option.name.upper() for option in tune.params} - {
        "FILE",
        "FLAGS",
        "AS_JSON",
        "MODE",
        "RUNNER",
    }
    assert {*KEYWORDS, *from_make} - set(known) <= {key.upper() for key in _VARIABLES}

import pytest
from firmware_rig import RUNNER, configure, right_checksums, run_on_board

from lock_rig import CROSS_TOOLS, bare_checkout, checkout, lock_of, write_lock

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def tuned(new_firmware):
    project = new_firmware(budget=2)
    configure(project, RUNNER)
    project.build()
    return project


def test_each_kernel_is_right_small_and_needs_fewer_instructions(tuned, new_firmware):
    plain = new_firmware(budget=2)
    assert "set ITERCOMP_RUNNER" in configure(plain)
    (checksums, after), (plain_checksums, before) = run_on_board(tuned), run_on_board(plain)
    assert checksums == plain_checksums == right_checksums()
    for kernel in checksums:
        result = tuned.result(kernel)
        assert before[kernel] >= 1.3 * after[kernel]
        assert (result["origin"], result["metric"]) == ("tuned", "instructions")
        assert result["code_size"] <= 2048


def test_the_lock_gives_the_same_image_in_other_folders(tuned, tmp_path):
    write_lock(tuned)
    with_itercomp = checkout(tuned, tmp_path / "developer")
    configure(with_itercomp, "-DITERCOMP_MODE=locked", f"-DITERCOMP_CACHE_DIR={tmp_path / 'none'}")
    bare = bare_checkout(tuned, tmp_path / "ci", *CROSS_TOOLS)
    bare.generator = "Unix Makefiles"
    configure(bare, "-DITERCOMP_MODE=locked", f"-Ditercomp_DIR={lock_of(bare)}")
    for project in (with_itercomp, bare):
        project.build()
        assert project.result("fir_q15")["origin"] == "lock"
        image = (project.binary / "firmware.bin").read_bytes()
        assert image == (tuned.binary / "firmware.bin").read_bytes()

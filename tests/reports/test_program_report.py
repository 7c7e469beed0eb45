"""The report of a whole program."""

import json
import re
from base64 import b64decode

import pytest
from click.testing import CliRunner

from itercomp.cli.report import report
from itercomp.core.errors import UserError
from itercomp.reports.programs import profile_rows
from itercomp.reports.results import read_results

HOSTILE = "operator< </table><script>alert(1)</script> $\\oops$"
TUNED = {
    "schema_version": 1,
    "origin": "tuned",
    "reason": None,
    "reason_code": None,
    "speedup": 2.0,
    "runs": [["two words", HOSTILE]],
    "functions": [
        {"name": "matmul", "share": 0.6, "speedup": 6.0, "reason": None, "change": "new loops"},
        {"name": HOSTILE, "share": 0.25, "speedup": 1.0, "reason": HOSTILE, "calls": 1234567},
    ],
    "permissions": [{"keyword": "FP reassociate", "speedup": 3.1}],
    "rounds": [{"untuned": 1.0, "tuned": 0.5}, {"untuned": 1.1, "tuned": 0.52}],
}
UNTUNED = {"origin": "untuned", "reason": "the mode is off", "speedup": 1.0, "functions": []}


def build_with(folder, **programs):
    for name, document in programs.items():
        (folder / "itercomp" / name).mkdir(parents=True)
        (folder / "itercomp" / name / "program.json").write_text(json.dumps(document))
    return folder


def printed(build, *options):
    return CliRunner().invoke(report, [str(build), "--out=-", *options], catch_exceptions=False)


def test_a_build_without_kernels_gets_each_programs_plots_and_table(tmp_path):
    page = printed(build_with(tmp_path, decoder=TUNED, idle=UNTUNED)).stdout
    tuned, untuned = page.split("<h2>")[1:]
    profile, race = (b64decode(text).decode() for text in re.findall(r'base64,([^"]+)', tuned))
    assert all(text in profile for text in ("matmul", "60.0%", "10.0%", "the whole program"))
    assert "untuned" in race
    for text in "2.00x", "6.00x", "new loops", "1,234,567", "would give 3.10x", "two words":
        assert text in tuned
    assert "<script" not in page and page.count("&lt;script&gt;") == 3
    assert "the mode is off" in untuned and "<img" not in untuned
    assert "Kernel" not in page


def test_the_profile_after_is_each_share_over_its_gain_unless_nothing_is_built(tmp_path):
    dropped = TUNED | {"reason": "it was not faster", "speedup": 1.0}
    _, (kept, left) = read_results(build_with(tmp_path, a=TUNED, b=dropped), None)
    assert [after for *_, after in profile_rows(kept)] == pytest.approx([0.1, 0.25, 0.15, 0.5])
    assert all(before == after for _, before, after in profile_rows(left))


def test_a_program_is_picked_by_its_name(tmp_path):
    build = build_with(tmp_path, decoder=TUNED, idle=UNTUNED)
    assert [each.program for each in read_results(build, "idle")[1]] == ["idle"]
    with pytest.raises(UserError, match="no kernel or program 'decodr'"):
        read_results(build, "decodr")


def test_an_export_of_programs_alone_is_a_mistake(tmp_path):
    with pytest.raises(UserError, match="no trials"):
        printed(build_with(tmp_path, decoder=TUNED), "--format=csv")


@pytest.mark.parametrize("change", [{"speedup": 0}, {"functions": [{}]}, {"schema_version": 99}])
def test_a_damaged_or_newer_file_is_a_mistake(tmp_path, change):
    with pytest.raises(UserError, match=r"program\.json"):
        read_results(build_with(tmp_path, decoder=TUNED | change), None)

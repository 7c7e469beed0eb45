import csv
import json
import os
import re
import subprocess
from importlib.metadata import distributions

import jsonschema
import pytest

from projects import SQUARE_MATMUL, cmake_project
from support import lacking, require

HOSTILE = "=1+1 </pre><script>document.title='run'</script> $\\oops$"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A real search behind a filter, with a made-up failure that holds awkward text."""
    project = cmake_project(tmp_path_factory.mktemp("report"))
    source = project.source / "src/matmul.c"
    source.write_text(f"/* {HOSTILE} */\n{SQUARE_MATMUL}")
    options = "--arg=n=128", "--budget=4", "--strategy=pre-mod", "--space=tile-unroll"
    project.run("itercomp", "tune", source, *options, "--out", project.binary, "--", "-O2")
    result = project.result()
    failed = {"parameters": {"TILE": HOSTILE}, "outcome": "crashed", "time": None}
    result["trials"] += [failed | {"detail": HOSTILE}]
    result["filtered"] += [{"TILE": HOSTILE, "UNROLL": 1}]
    result |= {"original_time": 2e-3, "winner_time": 1e-3}
    (project.binary / "itercomp/matmul/result.json").write_text(json.dumps(result))
    return project


@pytest.mark.long
def test_a_browser_shows_every_plot_and_users_text_as_text(project, tmp_path):
    project.run("itercomp", "report", project.binary)
    page = project.binary / "itercomp/report.html"
    assert not re.search(r'(src|href)="(?!data:|#)', page.read_text())
    browser = require("chromium"), "--headless", f"--user-data-dir={tmp_path}"
    browser += ("--no-sandbox",) if os.geteuid() == 0 else ()  # it refuses root otherwise
    offline = "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"
    shown = subprocess.run(
        [*browser, *offline, "--dump-dom", page.as_uri()],
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    ).stdout
    assert "<title>itercomp report</title>" in shown
    assert "<script" not in shown
    assert shown.count("&lt;script&gt;") >= 3
    assert shown.count("<img ") == 5
    rejected, code = shown.partition("Rejected variants")[2].split("<h3>Code</h3>")
    assert "crashed" in rejected and "oops" in rejected
    assert "c[i * n + j] += a[i * n + k] * b[k * n + j];" in code
    assert ("itercomp_matmul_0" in code) == (project.result()["reason"] is None)


@pytest.mark.long
def test_the_t4_export_can_be_replayed(project):
    project.run("itercomp", "report", project.binary, "--format", "t4")
    path = project.binary / "itercomp/matmul/results_T4.json"
    results = json.loads(path.read_text())["results"]
    assert [each["invalidity"] for each in results] == ["correct"] * 4 + ["runtime"]
    replayed = json.loads(project.run("itercomp", "replay", path, "--budget", "5", "--json"))
    assert replayed["best"] == min(trial["time"] for trial in project.result()["trials"][:4])


def test_the_t4_export_follows_the_published_schema(project):
    """Kernel Tuner, by the format's authors, ships it."""
    package = next(iter(distributions(name="kernel_tuner")), None) or lacking("kernel_tuner")
    schema = package.locate_file("kernel_tuner/schema/T4/1.0.0/results-schema.json").read_text()
    project.run("itercomp", "report", project.binary, "--format", "t4")
    exported = json.loads((project.binary / "itercomp/matmul/results_T4.json").read_text())
    jsonschema.validate(exported, json.loads(schema))


def test_no_cell_of_the_csv_starts_a_formula(project):
    project.run("itercomp", "report", project.binary, "--format", "csv", "--out", "trials.csv")
    with (project.root / "trials.csv").open(encoding="utf-8-sig", newline="") as file:
        *timed, failed = csv.DictReader(file)
    assert failed["detail"] == failed["TILE"] == f"'{HOSTILE}"
    assert [float(row["time"]) for row in timed] == [
        t["time"] for t in project.result()["trials"][:4]
    ]


def test_a_folder_without_results_is_a_mistake(project):
    assert "there is no" in project.run("itercomp", "report", project.source, fails=True)

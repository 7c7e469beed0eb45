import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from projects import MATMUL, REAL, run_itercomp

TUNE = ["tune", "src/matmul.c", "--function", "matmul", "--arg", "n=96", "--out", "out"]


@pytest.fixture
def itercomp(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/matmul.c").write_text(MATMUL)
    (tmp_path / "src/real.h").write_text(REAL)
    return partial(run_itercomp, tmp_path)


def test_tuning_fills_the_cache_and_more_budget_continues_the_search(itercomp, tmp_path):
    def tune(budget, **options):
        done = itercomp(*TUNE, "--budget", budget, "--json", "--", "-O2", **options)
        result = json.loads(done.stdout)
        return (result["origin"], result["executions"], len(result["trials"])), done.stderr

    assert tune("2")[0] == ("tuned", 2, 2)
    copy = tmp_path / "out/itercomp/src/src/matmul.c"
    subprocess.run(["cc", "-fsyntax-only", "-iquote", tmp_path / "src", copy], check=True)

    hit, imports = tune("1", python=["-X", "importtime"])
    assert hit == ("cache", 0, 2)
    assert "islpy" not in imports
    assert "numpy" not in imports
    assert tune("3")[0] == ("tuned", 1, 3)

    missed = itercomp(*TUNE, "--mode", "cached", "--", "-O3").stdout
    assert "the flags (now -O3, no longer -O2) changed" in missed
    assert "n=96" in itercomp("cache", "list").stdout
    assert "untuned" in itercomp("cache", "show").stdout
    itercomp("cache", "clear", "other")
    assert len(json.loads(itercomp("cache", "list", "--json").stdout)) == 1
    assert json.loads(itercomp("cache", "clear", "--json").stdout) == {"removed": 1}
    assert json.loads(itercomp("cache", "list", "--json").stdout) == []


def test_a_mistake_shows_its_line_a_caret_and_the_remedy(itercomp, tmp_path):
    (tmp_path / "src/matmul.yaml").write_text("arrays:\n  a: {sise: n}\n")
    assert itercomp(*TUNE, status=2).stderr.splitlines() == [
        f"{tmp_path}/src/matmul.yaml:2:7: unknown key 'sise' in a",
        "    2 |   a: {sise: n}",
        "      |       ^",
        "did you mean 'size'?",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["tune", "missing.c"],
        [*TUNE, "--budget", "many"],
        [*TUNE, "--cc", "no-such-compiler"],
        [*TUNE, "--cc", "gcc '"],
        ["explain", "src/matmul.c", "--function", "matmull"],
        ["cache", "show", "nothing"],
    ],
)
def test_a_mistake_has_exit_status_2(itercomp, arguments):
    assert itercomp(*arguments, status=2).stderr


@pytest.mark.parametrize("words", [("--param", "THREADS=4..1"), ("--arg", "ALPHA=x")])
def test_the_users_names_are_not_taken_for_keywords(itercomp, words):
    assert f"'{words[1].split('=')[0]}'" in itercomp(*TUNE, *words, status=2).stderr


def test_a_spec_may_name_targets_for_cmake(itercomp, tmp_path):
    (tmp_path / "src/matmul.yaml").write_text("target: dsp\n")
    itercomp(*TUNE, "--mode", "off")


def test_an_export_goes_through_a_link(itercomp, tmp_path):
    (tmp_path / "link").symlink_to("winners.json")
    itercomp("cache", "export", "link")
    assert (tmp_path / "winners.json").read_text() == itercomp("cache", "export").stdout


def test_a_cache_that_cannot_be_written_is_not_said_to_be_changed(itercomp):
    itercomp("cache", "export", "winners.json")
    for words in ("clear",), ("import", "winners.json"):
        done = itercomp("cache", *words, "--cache-dir", "src/real.h/cache", status=2)
        assert "is unchanged" in done.stderr


def test_a_tilde_in_the_cache_folder_is_the_home(itercomp, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    itercomp("cache", "list", "--cache-dir", "~/mine")
    assert (tmp_path / "home/mine/cache.sqlite").exists()


def test_anything_else_has_exit_status_1(itercomp):
    assert "Not a directory" in itercomp(*TUNE[:-1], "src/real.h/out", "--", "-O0", status=1).stderr


def test_explain_takes_the_compilers_flags(itercomp, tmp_path):
    (tmp_path / "src/matmul.c").write_text(f"#ifdef WANTED\n{MATMUL}#endif\n")
    assert "matmul" in itercomp("explain", "src/matmul.c", "--", "-DWANTED").stdout
    assert json.loads(itercomp("explain", "src/matmul.c", "--json", "--", "-DWANTED").stdout)


def test_machine_shows_the_key_that_the_cache_uses(itercomp):
    found = json.loads(itercomp("machine", "--json").stdout)
    assert found["key"] in itercomp("machine").stdout
    assert found.keys() == {"key", "cpu", "cores", "vector_name", "vector_bytes", "ram", "caches"}


def test_version_and_cmake_dir(itercomp):
    assert itercomp("--version").stdout.startswith("itercomp 0.")
    assert Path(itercomp("--cmake-dir").stdout.strip(), "itercompConfig.cmake").is_file()


@pytest.mark.long
def test_a_macro_that_comes_later_does_not_break_the_cached_code(itercomp, tmp_path):
    words = "tune", "src/matmul.c", "--arg=n=128", "--budget=2", "--", "-O2"
    copy = tmp_path / "build/itercomp/src/src/matmul.c"
    itercomp(*words)
    assert "int fits" in copy.read_text()
    (tmp_path / "src/matmul.c").write_text("#define fits 4\n" + MATMUL)
    itercomp(*words)
    assert "itercomp_matmul_0" in copy.read_text()
    subprocess.run(["cc", "-fsyntax-only", "-iquote", tmp_path / "src", copy], check=True)


def test_without_islpy_loops_are_refused_with_the_reason(tmp_path):
    (tmp_path / "k.c").write_text("int x[9]; void k(void) { for (int i = 0; i < 9; i++) x[i]++; }")
    hidden = "import sys; sys.modules['islpy'] = None; from itercomp.cli.main import main; main()"
    for words in ("explain", "k.c"), ("tune", "k.c", "--budget=1", "--cache-dir=cache"):
        command = sys.executable, "-c", hidden, *words
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert "needs islpy" in done.stdout + done.stderr
        assert "internal" not in done.stdout + done.stderr

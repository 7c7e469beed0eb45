"""Edits at awkward times, and edits that leave a call without meaning."""

import re

import pytest

from projects import APP, CHECKSUM, MAIN, MATMUL, TUNE, TUNED, UNTUNED


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("src/matmul.c", "/* Saved. */\n" + MATMUL, TUNED),
        ("src/matmul.c", MATMUL.replace("+=", "-="), f"0 -{CHECKSUM}"),
        ("src/matmul.yaml", "no_alias: true\n", UNTUNED),
        ("options.cmake", "add_compile_options(-fno-inline)\n", UNTUNED),
    ],
    ids=["comment", "source", "spec", "lists"],
)
@pytest.mark.long_except("comment", "source")
def test_a_file_that_is_saved_while_the_tuner_runs_is_built_as_saved(project, name, text, answer):
    project.write("options.cmake", "")
    project.lists("include(options.cmake)\n" + APP + TUNE)
    project.write("saved.txt", text)
    # The tuner saves the file itself, as soon as it has the winner.
    project.write(
        "hook/sitecustomize.py",
        f"""
import os, shutil
from itercomp.tuning import retune
note, saved = retune.note, {str(project.source / "saved.txt")!r}
def save(*arguments):
    if os.path.exists(saved):
        shutil.copyfile(saved, {str(project.source / name)!r})
        os.remove(saved)
    note(*arguments)
retune.note = save
""",
    )
    plain = project.environment
    project.environment = {**plain, "PYTHONPATH": str(project.source / "hook")}
    assert "from the cache" in project.configure("-DITERCOMP_MODE=cached")
    project.environment = plain
    assert not (project.source / "saved.txt").exists()
    assert project.answer() == answer
    assert bool(project.rewritten()) == (answer == TUNED)
    assert "no work to do" in project.build()


@pytest.mark.parametrize("name", ["matmul", "n"])
@pytest.mark.long_except("matmul")
def test_in_the_mode_cached_a_renaming_does_not_stop_the_build(project, name):
    project.configure("-DITERCOMP_MODE=cached")
    for path, text in (("src/matmul.c", MATMUL), ("main.c", MAIN)):
        project.write(path, re.sub(rf"(?<![\w/\\]){name}\b", "renamed", text))
    assert project.answer() == UNTUNED
    project.write("src/matmul.c", MATMUL)
    project.write("main.c", MAIN)
    assert project.answer() == TUNED
    project.lists(APP + TUNE.replace("n=96", "m=96"))
    assert "'m'" in project.build(fails=True)


def test_a_damaged_copy_is_not_compiled(project):
    project.configure()
    copy = project.binary / "itercomp/src/app.dir/src/matmul.c"
    copy.write_text(copy.read_text().replace("+=", "-="))
    assert "is built as it is" in project.build()
    assert project.run(project.binary / "app").split()[1] == str(CHECKSUM)
    assert project.answer() == TUNED and project.rewritten()

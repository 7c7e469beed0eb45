"""The manual's links lead somewhere, and its first page works as it is written."""

import json
import re

import pytest

from projects import ROOT, cmake_project

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_has_its_target_and_every_page_a_link():
    linked = set()
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {file}#{anchor}"
            linked.add(target)
    assert linked >= {page.resolve() for page in PAGES[1:]}


def shipped_text():
    """Of the program, its CMake files and the examples, by path."""
    folders = "tune", "cmake_modules", "examples", "kernels", "benchmarks", "scripts"
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    files = (path for path in paths if path.is_file() and path.suffix not in (".pyc", ".gz"))
    return {path: path.read_text(errors="replace") for path in files}


def test_each_page_that_a_message_or_comment_names_exists():
    named = {
        (page, path)
        for path, text in shipped_text().items()
        for page in re.findall(r"\bdocs/[\w/-]+\.md", text)
    }
    assert named
    assert not {(page, path) for page, path in named if not (ROOT / page).is_file()}


@pytest.mark.long
def test_getting_started_ends_in_a_tuned_program_with_the_checksum_that_it_shows(tmp_path):
    """Its `console` block installs, which tests/packaging covers."""
    page = (ROOT / "docs/getting-started.md").read_text()
    project, printed = cmake_project(tmp_path), ""
    project.environment["ITERCOMP_TIME_LIMIT"] = "10"
    for language, text in BLOCK.findall(page):
        if language in ("c", "cmake"):
            (tmp_path / text.split()[1]).write_text(text)  # its first line names the file
        elif language == "sh":
            printed += project.run("sh", "-ec", text)

    checksums = re.findall(r"checksum \d\S+", printed)
    assert len(checksums) == 2 and checksums == re.findall(r"checksum \d\S+", page)
    result = json.loads((tmp_path / "build/itercomp/mix/result.json").read_text())
    assert (result["origin"], result["reason"]) == ("tuned", None)
    assert b"itercomp_mix_" in (tmp_path / "build/mixer").read_bytes()

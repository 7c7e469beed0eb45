"""The manual's links lead somewhere, the names in it exist, and its guides work as written."""

import json
import re
import shutil
from contextlib import ExitStack
from typing import get_args

import click
import pytest

from itercomp.cli.main import itercomp
from itercomp.core.choices import SPACES
from itercomp.request.options.keywords import KEYWORDS, read_keywords
from itercomp.request.options.merged import merge
from itercomp.request.options.program_keywords import PROGRAM_KEYWORDS
from itercomp.request.options.settings import Mode
from itercomp.request.options.spec_file import read_spec
from itercomp.search.strategies.registry import STRATEGIES
from itercomp.target.board import Board
from projects import ROOT, cmake_project, run_itercomp
from support import require

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
USER_PAGES = [page for page in PAGES if page.stem not in ("CHANGELOG", "architecture")]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:/\*|#) (\w+\.\w+|Makefile)(?: \*/)?\n")  # a block's first line
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def prose(page):
    return BLOCK.sub("", page.read_text())


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(page.read_text()) if language in languages]


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def sections(page):
    """The text below each heading, by its anchor."""
    _, *parts = re.split(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return dict(zip(map(anchor_of, parts[::2]), parts[1::2], strict=True))


def links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / file).resolve() if file else page, anchor


def listed(page, anchor):
    """The first word of each piece of code in the first column of a section's tables."""
    rows = re.sub(r".*\n\|-.*", "", sections(DOCS / "reference" / page)[anchor])
    cells = re.findall(r"^\| (.*?) \|", rows, re.MULTILINE)
    return {code.split()[0] for cell in cells for code in re.findall(r"`([^`]+)`", cell)}


@pytest.fixture(scope="module")
def shipped():
    """The text of the program, its CMake files and the examples, by path."""
    folders = "tune", "cmake_modules", "examples", "kernels", "benchmarks", "scripts"
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    files = (path for path in paths if path.is_file() and path.suffix not in (".pyc", ".gz"))
    return {path: path.read_text(errors="replace") for path in files}


def test_every_link_has_its_target():
    for page in PAGES:
        for target, anchor in links(page):
            assert target.exists(), f"{page} links to {target}"
            assert not anchor or anchor in sections(target), f"{page} links to {target}#{anchor}"


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert {target for target, _ in links(index)} == set(DOCS.resolve().rglob("*.md")) - {index}


def test_each_page_that_a_message_or_comment_names_exists(shipped):
    name = re.compile(r"\bdocs/[\w/-]+\.md")
    named = {(page, path) for path, text in shipped.items() for page in name.findall(text)}
    assert named
    assert not {(page, path) for page, path in named if not (ROOT / page).is_file()}


def commands(command=itercomp, name="itercomp"):
    """Each public command's name and options."""
    yield name, {opt for each in command.params for opt in each.opts if OPTION.fullmatch(opt)}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            if not (inner := command.get_command(context, word)).hidden:
                yield from commands(inner, f"{name} {word}")


def test_every_command_line_names_a_command_and_its_options():
    known, seen = dict(commands()), set()
    for page in USER_PAGES:
        scripts = "".join(blocks(page, "sh", "console")).replace("\\\n", "")
        for line in *re.findall(r"`([^`]+)`", prose(page)), *scripts.splitlines():
            if found := re.match(r"(itercomp(?: [a-z]+)*)( .*|$)", line.split(" -- ")[0]):
                name = max((n for n in known if f"{found[1]} ".startswith(f"{n} ")), key=len)
                is_group = any(other.startswith(f"{name} ") for other in known)
                assert name == found[1] or not is_group, f"{page}: {line}"
                assert set(OPTION.findall(found[2])) <= known[name], f"{page}: {line}"
                seen.add(name)
    assert seen >= known.keys() - {"itercomp study"}


def test_the_reference_has_exactly_the_options_of_each_command():
    text = sections(DOCS / "reference/command-line.md")
    text["train"] = sections(DOCS / "reference/predictors.md")["training"]
    for study in "selection", "predictors":
        text[f"study {study}"] = sections(DOCS / f"studies/{study}.md")["running-it"]
        text[f"study {study}"] += "".join(blocks(DOCS / f"studies/{study}.md", "sh"))
    options = {}
    for name, own in list(commands())[1:]:
        section = "cache" if name.startswith("itercomp cache") else name.removeprefix("itercomp ")
        options.setdefault(section, set()).update(own)
    for section, own in options.items():
        assert set(OPTION.findall(text.get(section, ""))) == own, section


def test_the_reference_has_exactly_the_keywords_and_their_choices():
    assert listed("cmake.md", "itercomp_tune") == set(KEYWORDS)
    assert listed("cmake.md", "itercomp_tune_program") == set(PROGRAM_KEYWORDS)
    variables = {
        name.removeprefix("ITERCOMP_") for name in listed("make.md", "an-unchanged-makefile")
    }
    assert variables >= set(PROGRAM_KEYWORDS)
    assert listed("cmake.md", "spaces") == set(SPACES)
    assert listed("cmake.md", "modes") == set(get_args(Mode))
    assert set(STRATEGIES) == {"auto"}.union(
        listed("strategies.md", "with-a-cache-model"),
        listed("strategies.md", "execution-only"),
        listed("predictors.md", "learned-predictors"),
    )
    assert listed("runners.md", "a-bare-metal-board") == set(Board.__struct_fields__)


def test_the_reference_has_exactly_the_keys_of_a_result(tmp_path):
    words = "tune", ROOT / "kernels/matmul.c", "--function=matmul", "--mode=off", "--json"
    result = json.loads(run_itercomp(tmp_path, *words).stdout)
    assert listed("outputs.md", "resultjson") == result.keys()


def test_the_settings_keys_and_codes_in_the_reference_are_in_the_source(shipped):
    source = "".join(shipped.values())
    settings = listed("cmake.md", "settings") | listed("make.md", "kernels")
    for name in settings - {"ITERCOMP_<PROJECT>_MODE"}:
        assert re.search(rf"\b(ITERCOMP_)?{name.removeprefix('ITERCOMP_')}\b", source), name
    keys = {key.split(".")[-1] for key in listed("spec.md", "keys")}
    for word in keys | listed("outputs.md", "reason-codes"):
        assert f'"{word}"' in source, word


def test_the_calls_and_specs_in_the_reference_are_accepted(tmp_path):
    pages = [page for page in (DOCS / "reference").glob("*.md") if page.stem != "runners"]
    snippets = "".join(text for page in pages for text in blocks(page, "cmake"))
    calls = re.findall(r"itercomp_tune\(\w+(.*)\)", snippets)
    specs = [text for page in pages for text in blocks(page, "yaml")]
    assert calls and specs
    for words in calls:
        merge(read_keywords(words.split(), tmp_path, None), {})
    for text in specs:
        (tmp_path / "spec.yaml").write_text(text)
        merge({}, read_spec(tmp_path / "spec.yaml"))


GUIDES = {  # with the kernels that each tunes, and the tools that it needs
    "guides/programs": ("analyse", ""),
    "guides/kernels": ("mix", ""),
    "guides/sizes": ("fir histogram", ""),
    "guides/drivers": ("column_sums", ""),
    "guides/macros-and-flags": ("crc32", ""),
    "guides/cpp-and-fortran": ("rotated blur_columns mxm", "g++ gfortran"),
    "guides/make": ("mix", "make"),
    "guides/lock": ("mix", "git"),
    "guides/libraries": ("squared_distances", ""),
    "guides/firmware": ("fir_q15 matmul_f32", "git arm-none-eabi-gcc qemu-system-arm"),
    "guides/many-machines": ("mix", ""),
    "guides/report": ("mix", ""),
    "reference/command-line": ("matmul", ""),
}
SCHEDULER = "tcp://lead:8786"
CHECKSUM = re.compile(r"checksum \d+\.\d+")


def with_tiny_budget(text):
    text = re.sub(r"(itercomp_tune\(\w+)", r"\1 BUDGET 2", text)
    text = re.sub(r"(itercomp_tune_program\(\w+)", r"\1 TIME_LIMIT 20", text)
    return re.sub(r"(itercomp tune |call itercomp_tune,\w+,[\w.]+,)", r"\1--budget 2 ", text)


def files_of(page):
    texts = blocks(page, "c", "cmake", "make", "yaml")
    return {found[1]: text for text in texts if (found := FILE_NAME.match(text))}


def files_with_borrowed(page):
    """A guide starts from the files of another page by linking to the section that has them."""
    files = {}
    for target, anchor in links(page):
        if anchor in ("write-a-program", "name-the-function"):
            files |= files_with_borrowed(target)
    return files | files_of(page)


def test_every_guide_is_run_and_quotes_only_what_it_runs():
    """A snippet is a whole file, which is written, or lines of an example, which is built."""
    for page in (DOCS / "guides").glob("*.md"):
        assert f"guides/{page.stem}" in GUIDES
        built = re.findall(r"examples/\w+", "".join(blocks(page, "sh")))
        paths = (path for name in built for path in (ROOT / name).iterdir() if path.is_file())
        lines = {line for path in paths for line in path.read_text().splitlines()}
        for text in blocks(page, "c", "cmake", "make", "yaml"):
            assert FILE_NAME.match(text) or set(text.splitlines()) <= lines, f"{page}: {text}"


@pytest.mark.long
@pytest.mark.parametrize("name", GUIDES)
def test_a_guide_works_as_it_is_written(name, tmp_path):
    """A `console` block installs or starts a server, as tests/packaging and tests/cluster do."""
    page, first = DOCS / f"{name}.md", DOCS / "getting-started.md"
    kernels, tools = (words.split() for words in GUIDES[name])
    for tool in tools:
        require(tool)
    project = cmake_project(tmp_path)
    project.environment |= {"ITERCOMP_REQUIRED": "on", "CMAKE_GENERATOR": "Ninja"}
    for folder in "examples", "kernels":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for lists in tmp_path.glob("examples/*/CMakeLists.txt"):
        lists.write_text(with_tiny_budget(lists.read_text()))
    for file, text in files_with_borrowed(page).items():
        (tmp_path / file).write_text(with_tiny_budget(text))
    if "git" in tools:
        project.run("git", "init", "--quiet")

    script = with_tiny_budget("".join(blocks(page, "sh")))
    with ExitStack() as stack:
        if clustered := SCHEDULER in script:
            cluster = pytest.importorskip("distributed").LocalCluster(
                n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
            )
            script = script.replace(SCHEDULER, stack.enter_context(cluster).scheduler_address)
        assert not re.search(r"://(?!127\.0\.0\.1:)", script), "it would reach another machine"
        printed = project.run("sh", "-ec", script)

    assert clustered == ("on the worker" in printed)
    assert set(CHECKSUM.findall(printed)) <= set(CHECKSUM.findall(first.read_text()))
    winners = json.loads(project.run("itercomp", "cache", "list", "--json"))
    assert {winner["kernel"] for winner in winners} == set(kernels)


@pytest.mark.long
def test_getting_started_ends_in_a_tuned_program_with_the_checksum_that_it_shows(tmp_path):
    """Its `console` block installs, which tests/packaging covers."""
    page, project = DOCS / "getting-started.md", cmake_project(tmp_path)
    project.environment["ITERCOMP_TIME_LIMIT"] = "30"
    for file, text in files_of(page).items():
        (tmp_path / file).write_text(text)
    printed = project.run("sh", "-ec", "".join(blocks(page, "sh")))

    checksums = CHECKSUM.findall(printed)
    assert len(checksums) == 2 and checksums == CHECKSUM.findall(page.read_text())
    result = json.loads((tmp_path / "build/itercomp/mixer/program.json").read_text())
    assert (result["origin"], result["reason"]) == ("tuned", None)
    assert result["functions"][0]["name"] == "mix"
    assert b"itercomp_mix_" in (tmp_path / "build/mixer").read_bytes()

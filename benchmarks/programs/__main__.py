"""Whole programs against gcc's best builds: `python -m benchmarks.programs [NAMES]`."""

import subprocess
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import click

from benchmarks.options import json_option, time_limit_option
from benchmarks.programs.builds import (
    GUIDED,
    NATIVE,
    OURS,
    UNTUNED,
    build_rivals,
    costs,
    tune,
    verdict,
)
from benchmarks.programs.project import LIMIT_CASES, PROGRAMS, Project, read_call
from benchmarks.programs.race import race
from benchmarks.report import Row, report

STEPS = ("build", "tune", "race")
OVER_BEST = "over the best rival"


@click.command()
@click.argument("names", nargs=-1)
@click.option("--limit", "limits", multiple=True, type=click.Choice(list(LIMIT_CASES)))
@click.option("--work", type=Path, help="Keeps the builds and the cache for another call.")
@click.option("--step", "steps", multiple=True, type=click.Choice(STEPS), default=STEPS)
@click.option("--afresh", is_flag=True, help="Empty the cache before tuning.")
@click.option("--rounds", default=5, type=click.IntRange(1), help="Runs of each build.")
@click.option("-D", "settings", multiple=True, metavar="NAME=VALUE", help="For the tuned build.")
@time_limit_option
@json_option
def main(
    names: tuple[str, ...],
    limits: tuple[str, ...],
    work: Path | None,
    steps: tuple[str, ...],
    afresh: bool,
    rounds: int,
    settings: tuple[str, ...],
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Speedups over the untuned Release build, and what tuning costs.

    NAMES are programs of benchmarks/programs, or folders of any CMake projects that call
    itercomp_tune_program() once. The limit cases make 100 million tiny calls, and run for a minute.
    """
    projects = [*map(project_named, names), *map(LIMIT_CASES.__getitem__, limits)]
    projects = projects or list(PROGRAMS.values())
    if len({project.name for project in projects}) < len(projects):
        raise click.UsageError("two of the projects have the same name")
    if not work and set(steps) != set(STEPS):
        raise click.UsageError("--step needs --work, where the other steps find its builds")
    options = [f"-D{setting}" for setting in settings]
    options += [f"-DITERCOMP_TIME_LIMIT={time_limit:g}"] if time_limit is not None else []

    tables: dict[str, list[Row]] = {"Speedup over untuned": [], "Tuning": []}
    failed = []
    with TemporaryDirectory() as scratch:
        for project in projects:
            folder = (work or Path(scratch)).resolve() / project.name
            try:
                if "build" in steps or not (folder / "own.json").exists():
                    build_rivals(project, folder)
                if "tune" in steps:
                    tune(project, folder, options, afresh)
            except subprocess.CalledProcessError as error:
                click.echo(error, err=True)
                failed.append(project.name)
                continue
            is_tuned = (folder / OURS / read_call(folder / UNTUNED).executable).exists()
            if is_tuned:
                tables["Tuning"].append(effort(project, folder))
            if "race" in steps:
                tables["Speedup over untuned"].append(speed(project, folder, rounds, is_tuned))
    raced = [row for row in tables["Speedup over untuned"] if NATIVE in row]
    tables["Geometric mean"] = [means(raced)] if raced else []
    report({title: rows for title, rows in tables.items() if rows}, as_json)
    if failed:
        raise click.ClickException(f"could not build or tune {', '.join(failed)}")


def project_named(name: str) -> Project:
    if name in PROGRAMS:
        return PROGRAMS[name]
    source = Path(name).resolve()
    if not (source / "CMakeLists.txt").is_file():
        raise click.UsageError(f"{name} is no CMake project, nor one of {', '.join(PROGRAMS)}")
    return Project(source.name, source)


def speed(project: Project, folder: Path, rounds: int, is_tuned: bool) -> Row:
    rivals = [UNTUNED] if project.is_limit_case else [UNTUNED, NATIVE, GUIDED]
    builds = {name: folder / name for name in ([*rivals, OURS] if is_tuned else rivals)}
    outcome = race(read_call(folder / UNTUNED), builds, rounds)
    gains = {name: outcome.seconds[UNTUNED] / each for name, each in outcome.seconds.items()}
    row: Row = {"program": project.name, "untuned s": outcome.seconds[UNTUNED]}
    row |= {name: gain for name, gain in gains.items() if name != UNTUNED}
    if is_tuned:
        printed = verdict(folder)["speedup"]
        row[OVER_BEST] = gains[OURS] / max(gains[name] for name in rivals)
        row |= {"printed": printed, "% off": 100 * (printed / gains[OURS] - 1)}
    return row | {"wrong": ", ".join(outcome.wrong)}


def effort(project: Project, folder: Path) -> Row:
    own, tuning = costs(folder)
    result = verdict(folder)
    return {
        "program": project.name,
        "its own s": own.seconds,
        "wall s": tuning.seconds,
        "its own MB": own.megabytes,
        "peak MB": tuning.megabytes,
        "printed": result["speedup"],
        "original kept": result["reason_code"],
    }


def means(rows: list[Row]) -> Row:
    columns = [name for name in (NATIVE, GUIDED, OURS, OVER_BEST) if all(name in r for r in rows)]
    return {name: geometric_mean(row[name] for row in rows) for name in columns}


if __name__ == "__main__":
    main()

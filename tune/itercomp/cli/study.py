"""`itercomp study`: repeats the experiments of the two papers."""

import shutil
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click
import msgspec

from itercomp.cli.cache import cache_dir_option, json_option
from itercomp.cli.console import StreamConsole, print_json, warn
from itercomp.cli.option_names import shell_words
from itercomp.cli.tuning import scheduler_option
from itercomp.cluster.connection import connected_to
from itercomp.core.errors import UserError
from itercomp.core.extras import missing_extra, require_extra
from itercomp.core.installed import kernels_folder
from itercomp.request.options.node import suggestion
from itercomp.store.cache import TuningCache
from itercomp.studies.cases import StudyCase, choose_cases
from itercomp.studies.summary import Summary, summarise
from itercomp.studies.tasks import run_tasks

_PARTS = ("strategies", "sweeps", "searches", "optimum")
_EXHAUSTIVE = ("mxm_ikj-300", "mxv_ji-2048")
_COUNT = click.IntRange(min=1)


@click.group()
def study() -> None:
    """Repeat a published experiment on this machine."""


@study.command(context_settings={"show_default": True})
@click.option("--kernel", "kernels", multiple=True, metavar="NAME", help="Or a glob. Default: all.")
@click.option("--size", "sizes", multiple=True, type=_COUNT, help="Default: one for each kernel.")
@click.option("--all-sizes", is_flag=True, help="The paper's three sizes of each kernel.")
@click.option("--part", "parts", multiple=True, type=click.Choice(_PARTS), default=_PARTS)
@click.option(
    "--exhaustive",
    multiple=True,
    metavar="KERNEL-SIZE",
    help=f"A case to measure at every point, or 'none'. Default: {' and '.join(_EXHAUSTIVE)}.",
)
@click.option("--everywhere", is_flag=True, help="Sweeps and searches on the other cases too.")
@click.option("--seeds", type=_COUNT, default=1, help="For each of the other cases.")
@click.option("--exhaustive-seeds", type=_COUNT, default=10, help="For each exhaustive case.")
@click.option("--report-only", is_flag=True, help="Measure nothing; report the finished cases.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="selection-study",
    help="For results, tables and plots.",
)
@click.option("--cc", envvar="CC", default="cc", show_envvar=True, help="The compiler.")
@cache_dir_option
@scheduler_option
@json_option
def selection(
    kernels: tuple[str, ...],
    sizes: tuple[int, ...],
    all_sizes: bool,
    parts: tuple[str, ...],
    exhaustive: tuple[str, ...],
    everywhere: bool,
    seeds: int,
    exhaustive_seeds: int,
    report_only: bool,
    out: Path,
    cc: str,
    cache_dir: Path | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Pre- and Post-Selection against random search (Kisuki et al.). Repeat it to resume."""
    # This brings in isl, which the other commands must not wait for.
    from itercomp.studies.selection import Design, case_task, stored_results

    if sizes and all_sizes:
        raise UserError("--size and --all-sizes both say which sizes to take", "keep one of them")
    cases = choose_cases(kernels, sizes, all_sizes)
    whole = _exhaustive_cases(exhaustive, cases)
    design = Design(shell_words(cc), parts, whole, everywhere, seeds, exhaustive_seeds)
    if not (cases := [case for case in cases if design.parts_of(case)]):
        raise UserError(
            "these parts run only on exhaustive cases, and none is chosen",
            "name one with --exhaustive; or, for sweeps and searches, add --everywhere",
        )
    out.mkdir(parents=True, exist_ok=True)
    if not report_only:
        if not design.compiler or not shutil.which(design.compiler[0]):
            raise UserError(f"there is no compiler '{cc}'", "name one with --cc, or in CC")
        console = StreamConsole(sys.stderr)
        waiting = console.progress("study")
        with (
            closing(TuningCache(cache_dir, warn)) as cache,
            cache.sole_tuner(lambda: waiting.say("waiting for another tuning to end")),
            connected_to(scheduler, cache) as connection,
        ):
            tasks = (case_task(c, design, out, console.progress(c.name)) for c in cases)
            run_tasks(list(filter(None, tasks)), cache, connection)

    stored = {case.name: stored_results(case, out) for case in cases}
    missing = [name for name, results in stored.items() if results is None]
    _report(summarise([results for results in stored.values() if results], missing), out, as_json)


@study.command(context_settings={"show_default": True})
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="What itercomp train recorded. Default: the shipped data.",
)
@click.option("--features", "kind", default="simulated", metavar="SET", help="To predict from.")
@click.option("--kernel", metavar="NAME", help="For Figure 2. Default: the median one.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="predictor-study",
    help="For tables and plots.",
)
@json_option
def predictors(data: Path | None, kind: str, kernel: str | None, out: Path, as_json: bool) -> None:
    """Leave each kernel out, and predict its best sequences (Park et al.). Nothing is timed."""
    from itercomp.search.predict.records import read_records, with_features
    from itercomp.studies.predictor_report import render, summarise_predictions
    from itercomp.studies.predictors import cross_validate

    require_extra("learn")
    records = with_features(read_records(data or kernels_folder("corpus") / "recorded"), kind)
    names = [record.kernel for record in records]
    if kernel and kernel not in names:
        raise UserError(f"the data has no kernel '{kernel}'", suggestion(kernel, names))
    progress = StreamConsole(sys.stderr).progress("study")
    summary = summarise_predictions(records, cross_validate(records, kind, progress), kernel)
    if _publish(summary, render(summary), out, as_json):
        from itercomp.studies.predictor_plots import draw

        draw(summary, out)


def _exhaustive_cases(names: Sequence[str], cases: Sequence[StudyCase]) -> list[StudyCase]:
    known = [case.name for case in cases]
    for name in names:
        if name not in (*known, "none"):
            raise UserError(f"'{name}' is not among the chosen cases", suggestion(name, known))
    return [case for case in cases if case.name in (names or _EXHAUSTIVE)]


def _report(summary: Summary, out: Path, as_json: bool) -> None:
    from itercomp.studies.tables import render  # tabulate is slow to import

    if _publish(summary, render(summary), out, as_json):
        from itercomp.studies.plots import draw

        draw(summary, out)


def _publish(summary: object, text: str, out: Path, as_json: bool) -> bool:
    """Whether plots can follow."""
    out.mkdir(parents=True, exist_ok=True)
    (out / "report.md").write_text(text + "\n", encoding="utf-8")
    (out / "report.json").write_bytes(msgspec.json.format(msgspec.json.encode(summary)))
    if as_json:
        print_json(summary)
    else:
        click.echo(text)
    if reason := missing_extra("report"):
        warn(f"{reason}, then repeat the command")
    return reason is None

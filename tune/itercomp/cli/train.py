"""`itercomp train`: measures kernels, and fits the predictors' models to them."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from itercomp.cli.cache import cache_dir_option
from itercomp.cli.cmake.reading import IN_BUILD, read_request
from itercomp.cli.console import StreamConsole, warn
from itercomp.cli.file_request import file_request
from itercomp.cli.option_names import shell_words
from itercomp.cli.tuning import scheduler_option
from itercomp.cluster.connection import connected_to
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.extras import require_extra
from itercomp.core.files import write_if_changed
from itercomp.core.installed import kernels_folder
from itercomp.job.standalone import jobs_of
from itercomp.request.request import Request
from itercomp.store.cache import TuningCache

_SETS = ("simulated", "cachegrind", "static")
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--sequences", type=click.IntRange(min=2), default=500, help="For each kernel.")
@click.option(
    "--longest",
    type=click.FloatRange(min=0, min_open=True),
    default=0.02,
    help="Seconds that the original may take; sizes shrink to fit.",
)
@click.option("--data", type=_FOLDER, help="For the timings. Default: training/ in the cache.")
@click.option("--recorded", is_flag=True, help="Time nothing: fit the models to --data as it is.")
@click.option(
    "--features",
    "kinds",
    multiple=True,
    type=click.Choice(("counters", *_SETS)),
    help="Default: a model for each set but counters.",
)
@click.option("--learner", type=click.Choice(("trees", "linear")), default="trees")
@click.option("--out", type=_FOLDER, help="For the models. Default: where tuning looks for them.")
@click.option("--function", help="The kernel of a source file. Default: the only one with loops.")
@click.option("--cc", help="The compiler of source files. Default: CC.")
@click.option("--flags", default="-O3 -march=native", help="Its flags.")
@cache_dir_option
@scheduler_option
def train(
    paths: tuple[Path, ...],
    sequences: int,
    longest: float,
    data: Path | None,
    recorded: bool,
    kinds: tuple[str, ...],
    learner: str,
    out: Path | None,
    function: str | None,
    cc: str | None,
    flags: str,
    cache_dir: Path | None,
    scheduler: str | None,
) -> None:
    """Fit the predictors for this machine and compiler. Repeat the command to resume.

    PATHS are source files with one kernel each, or configured build folders. Default: our corpus.
    """
    # These bring in numpy and isl, which the other commands must not wait for.
    from itercomp.search.predict import model
    from itercomp.search.predict.records import read_records, with_features
    from itercomp.search.predict.stored import packed

    if recorded and paths:
        raise UserError("--recorded times nothing, but there are PATHS", "leave out one of them")
    if learner == "trees":
        require_extra("learn")  # before the hours of timing
    console = StreamConsole(sys.stdout)
    with closing(TuningCache(cache_dir, warn)) as cache, tempfile.TemporaryDirectory() as private:
        data = data or cache.directory / "training"
        if not recorded:
            paths = paths or tuple(sorted(kernels_folder("corpus").glob("*.c")))
            requests = _requests(paths, function, cc, shell_words(flags), Path(private))
            _record(list(requests), sequences, longest, data, cache, scheduler, console)
    records = read_records(data)
    usable = [kind for kind in _SETS if sum(kind in each.features for each in records) > 1]
    for kind in kinds or usable or _SETS[:1]:
        own, path = with_features(records, kind), model.model_path(out or cache.models, kind)
        fitted = model.train(own, kind, "linear" if learner == "linear" else "trees")
        write_if_changed(path, packed(fitted))
        learned = f"{len(fitted.sequences)} sequences on {len(own)} kernels"
        console.progress("train").say(f"fitted to {learned}, by {kind} features: {path}")


def _requests(
    paths: Sequence[Path], function: str | None, cc: str | None, flags: Sequence[str], private: Path
) -> Iterator[Request]:
    for path in paths:
        if path.is_file():
            yield file_request(private, private, path, tuple(flags), cc, function)
        elif (path / IN_BUILD).is_file():
            yield read_request(path / IN_BUILD)[0]
        else:
            remedy = "name source files, or a folder that CMake has configured"
            raise UserError(f"{path} is not the build folder of a project with kernels", remedy)


def _record(
    requests: Sequence[Request],
    sequences: int,
    longest: float,
    data: Path,
    cache: TuningCache,
    scheduler: str | None,
    console: StreamConsole,
) -> None:
    from itercomp.studies.tasks import run_tasks
    from itercomp.studies.training import training_task

    tasks, waiting = [], console.progress("train")
    for request in requests:
        for call, job in zip(request.calls, jobs_of(request, cache.directory), strict=True):
            progress = console.progress(call.name)
            try:
                tasks.append(training_task(job(), sequences, longest, data, progress))
            except CannotTune as refusal:
                progress.say(f"left out: {refusal.reason}")
    with (
        cache.sole_tuner(lambda: waiting.say("waiting for another tuning to end")),
        connected_to(scheduler, cache) as connection,
    ):
        run_tasks(
            list(filter(None, tasks)),
            cache,
            connection,
            lambda task, refusal: task.progress.say(f"left out: {refusal.reason}"),
        )

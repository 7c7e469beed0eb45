"""How long the shipped model takes to rank for a kernel: `python -m benchmarks.ranking`."""

import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.kernels import NAMES, UNSEEN, load
from benchmarks.options import json_option, names_argument
from benchmarks.report import Row, report
from itercomp.cli.file_request import file_request
from itercomp.job.standalone import jobs_of
from itercomp.search.predict.features.sets import Features
from itercomp.search.predict.features.simulated import simulated_features
from itercomp.search.predict.model import SHIPPED, Model, model_path
from itercomp.search.predict.stored import read
from itercomp.search.spaces.choice import sequences_space
from itercomp.store.cache import TuningCache


def seconds_of(name: str, predictor: str, scratch: Path) -> Row:
    kernel = load(name)
    request = file_request(scratch, scratch, kernel.source, ("-O3", "-march=native"), "gcc")
    with closing(TuningCache(scratch / "cache", click.echo)) as cache:
        (job_of,) = jobs_of(request, cache.directory)
        job = job_of()
    job = replace(job, spec=replace(job.spec, space=("sequences", "flags")))
    start = time.perf_counter()
    space = sequences_space(job, kernel.sizes)
    analysed = time.perf_counter()
    features = Features("simulated", simulated_features(job, kernel.sizes) or {})
    model = read(model_path(SHIPPED, features.kind), Model)
    next(model.suggest(predictor, features, space.cost_of, Random(0)))
    return {"analysis": analysed - start, "ranking": time.perf_counter() - analysed}


@click.command()
@names_argument(NAMES)
@click.option("--predictor", type=click.Choice(("speedup", "tournament")), default="tournament")
@json_option
def main(names: tuple[str, ...], predictor: str, as_json: bool) -> None:
    """Any tuning needs the analysis. By default, of kernels that the model was not trained on."""
    rows: list[Row] = []
    for name in names or UNSEEN:
        with TemporaryDirectory() as scratch:
            rows.append({"kernel": name, **seconds_of(name, predictor, Path(scratch))})
    report({"Seconds": rows}, as_json)


if __name__ == "__main__":
    main()

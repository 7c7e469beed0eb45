"""Runs a request with the cache and the cluster that the user named."""

from contextlib import closing
from pathlib import Path

import click

from itercomp.cli.console import warn
from itercomp.cluster.connection import connected_to
from itercomp.core.progress import Console
from itercomp.output.instructions import Response
from itercomp.request.request import Request
from itercomp.run import run
from itercomp.store.cache import TuningCache

scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    envvar="ITERCOMP_SCHEDULER",
    show_envvar=True,
    help="Of a Dask cluster to measure on.",
)


def serve(request: Request, cache_dir: Path | None, console: Console) -> Response:
    with (
        closing(TuningCache(cache_dir, warn)) as cache,
        connected_to(request.scheduler, cache) as workers,
    ):
        return run(request, cache, console, workers)

"""The report as one HTML file that needs no other."""

import shlex
from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2

from itercomp import __version__
from itercomp.reports.plots import plots
from itercomp.reports.program_plots import program_plots
from itercomp.reports.programs import StoredProgram
from itercomp.reports.results import StoredResult, read_sources
from itercomp.search.progress import amount


def as_html(
    build: Path, results: Sequence[StoredResult], programs: Sequence[StoredProgram]
) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    kernels = [
        {
            "result": result,
            "plots": _images(plots(result)),
            "rejected": [trial for trial in result.trials if trial.outcome != "timed"],
            "original": _text(sources.source),
            "generated": _text(sources.copy),
        }
        for result in results
        for sources in [read_sources(build, result.kernel)]
    ]
    template = environment.get_template("page.html")
    return template.render(
        kernels=kernels,
        programs=[(program, _images(program_plots(program))) for program in programs],
        amount=amount,
        command_line=shlex.join,
        version=__version__,
    ).encode()


def _images(drawings: Iterable[tuple[str, bytes]]) -> list[tuple[str, str]]:
    """As images, nothing in a plot can act on the page."""
    return [(title, b64encode(svg).decode()) for title, svg in drawings]


def _text(name: str | None) -> str:
    path = Path(name or "")
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""

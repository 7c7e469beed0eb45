"""`itercomp report`: an HTML page, or a table of trials, from a build folder."""

from pathlib import Path

import click

from itercomp.cli.console import deliver
from itercomp.core.errors import UserError
from itercomp.core.extras import require_extra
from itercomp.output.results import result_path


@click.command(context_settings={"show_default": True})
@click.argument("build", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--format", "kind", type=click.Choice(("html", "t4", "csv")), default="html")
@click.option("--kernel", metavar="NAME", help="One kernel or program. Default: all.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="A file, or - to print. Default: in BUILD/itercomp/.",
)
def report(build: Path, kind: str, kernel: str | None, out: Path | None) -> None:
    """Write a page with plots of the tuning in BUILD, or export its trials."""
    from itercomp.reports.exports import as_csv, as_t4
    from itercomp.reports.results import read_results

    results, programs = read_results(build, kernel)
    if kind != "html" and not results:
        raise UserError("a whole program keeps no trials to export", "leave out --format")
    if kind == "t4":
        if out and len(results) > 1:
            names = ", ".join(result.kernel for result in results)
            raise UserError(f"a T4 file holds one kernel, not {names}", "choose one with --kernel")
        files = {
            result_path(build, r.kernel).with_name("results_T4.json"): as_t4(r) for r in results
        }
    elif kind == "csv":
        files = {build / "itercomp" / "report.csv": as_csv(results)}
    else:
        require_extra("report")
        from itercomp.reports.page import as_html

        files = {build / "itercomp" / "report.html": as_html(build, results, programs)}
    for path, content in files.items():
        deliver(content, out or path, f"wrote {out or path}")

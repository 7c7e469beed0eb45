"""`itercomp cache`: lists, shows, clears, exports and imports the cached winners."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import msgspec

from itercomp.cli.console import deliver, print_json, warn
from itercomp.core.errors import UserError
from itercomp.core.spec import Arguments
from itercomp.request.options.node import suggestion
from itercomp.store.cache import TuningCache
from itercomp.store.export_file import export_winners, import_winners

_SHOWN = (
    *("kernel", "program", "origin", "reason", "workloads"),
    *("speedup", "code_size", "strategy", "executions", "parameters"),
)
_WHOLE_PROGRAM = "(whole program)"

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
cache_dir_option = click.option(
    "--cache-dir",
    type=click.Path(path_type=Path),
    envvar="ITERCOMP_CACHE_DIR",
    show_envvar=True,
    help="The per-machine cache.",
)


@click.group()
def cache() -> None:
    """Look into the per-machine cache, empty it, or carry its winners elsewhere."""


@cache.command("list")
@cache_dir_option
@json_option
def list_winners(cache_dir: Path | None, as_json: bool) -> None:
    """List the stored winners. Those of a program's functions are under its target."""
    with closing(TuningCache(cache_dir, warn)) as store:
        entries, programs = list(store.entries()), store.programs.entries()
    rows: list[dict[str, Any]] = [
        {
            "kernel": entry.kernel,
            "function": entry.key.function,
            "workloads": msgspec.to_builtins(entry.record.weighted_workloads),
            "speedup": 1.0 if entry.record.reason else entry.record.speedup,
            "trials": len(entry.record.trials),
            "compiler": entry.key.compiler,
            "stored": _date(entry.stored),
            "key": entry.key.digest[:12],
        }
        for entry in entries
    ]
    rows += (
        {
            "kernel": program.key.target,
            "function": _WHOLE_PROGRAM,
            "workloads": [],
            "speedup": 1.0 if program.record.reason else program.record.speedup,
            "trials": 0,
            "compiler": program.key.compiler,
            "stored": _date(stored),
            "key": program.key.digest[:12],
        }
        for program, stored in programs
    )
    rows.sort(key=lambda row: row["kernel"])
    if as_json:
        print_json(rows)
    elif rows:
        _print_table([[_cell(*item) for item in row.items()] for row in rows], list(rows[0]))
    else:
        click.echo(f"no winners in {store.directory}")


@cache.command()
@click.argument("kernel", required=False)
@cache_dir_option
@json_option
def show(kernel: str | None, cache_dir: Path | None, as_json: bool) -> None:
    """Show the latest result of KERNEL, which may be a program's target, or of all."""
    with closing(TuningCache(cache_dir, warn)) as store:
        results = [*store.results().items(), *store.programs.results().items()]
    names = dict(results)
    if kernel and kernel not in names:
        remedy = suggestion(kernel, names) if names else "configure a project that tunes it"
        raise UserError(f"{store.directory} has no result for '{kernel}'", remedy)
    shown = [msgspec.json.decode(text) for name, text in results if name == (kernel or name)]
    if as_json:
        print_json(shown[0] if kernel else shown)
        return
    if not shown:
        click.echo(f"no results in {store.directory}")
    for number, result in enumerate(shown):
        click.echo("\n" if number else "", nl=False)
        known = (key for key in _SHOWN if result.get(key) is not None)
        _print_table([(key, _cell(key, result[key])) for key in known])
        if functions := result.get("functions"):
            click.echo()
            _print_table(list(map(_function_row, functions)), ("function", "share", "speedup", ""))


@cache.command()
@click.argument("kernel", required=False)
@cache_dir_option
@json_option
def clear(kernel: str | None, cache_dir: Path | None, as_json: bool) -> None:
    """Forget KERNEL, or the program of that target with its functions, or all."""
    with closing(TuningCache(cache_dir, warn)) as store:
        count = sum(kernel in (None, entry.kernel) for entry in store.entries())
        count += sum(kernel in (None, each.key.target) for each, _ in store.programs.entries())
        store.clear(kernel)
        store.require_saved()
    if as_json:
        print_json({"removed": count})
    else:
        click.echo(f"removed {_winners(count)} from {store.directory}")


@cache.command("export")
@click.argument(
    "file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-"
)
@cache_dir_option
def export_to(file: Path, cache_dir: Path | None) -> None:
    """Write the winners' parameters to FILE, or print them, for machines of the same kind."""
    with closing(TuningCache(cache_dir, warn)) as store:
        text, count = export_winners(store)
    deliver(text, file, f"wrote {_winners(count)} to {file}")


@cache.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@cache_dir_option
def import_from(file: Path, cache_dir: Path | None) -> None:
    """Take in exported winners. Each is verified when it is first used."""
    with closing(TuningCache(cache_dir, warn)) as store:
        count = import_winners(file, store)
        store.require_saved()
    click.echo(f"imported {_winners(count)} into {store.directory}")


def _winners(count: int) -> str:
    return f"{count} winner{'' if count == 1 else 's'}"


def _date(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(" ", "minutes")


def _function_row(function: Mapping[str, Any]) -> list[str]:
    note = function["reason"] or function["change"]
    return [function["name"], f"{function['share']:.0%}", f"{function['speedup']:.2f}x", note]


def _cell(key: str, value: Any) -> str:
    if key == "workloads":
        return "; ".join(_assignments(workload["args"]) for workload in value)
    if key == "speedup":
        return f"{value:.1f}x"
    return _assignments(value) if isinstance(value, Mapping) else str(value)


def _assignments(values: Arguments) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def _print_table(rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> None:
    from tabulate import tabulate  # slow to import, and of no use to a configure step

    style = "simple" if headers else "plain"
    click.echo(tabulate(rows, headers, tablefmt=style, disable_numparse=True))

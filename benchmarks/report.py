"""Markdown for people, JSON for scripts."""

import json
from typing import Any

import click
from tabulate import tabulate

Row = dict[str, Any]


def report(tables: dict[str, list[Row]], as_json: bool) -> None:
    """Fails, once all is shown, if any contender gave a wrong answer."""
    if as_json:
        click.echo(json.dumps(tables, indent=2))
    else:
        for title, rows in tables.items():
            click.echo(f"## {title}\n\n{tabulate(rows, 'keys', 'github', floatfmt='.2f')}\n")
    if any(row.get("wrong") for rows in tables.values() for row in rows):
        raise click.ClickException("some outputs differ from the original's: see 'wrong'")

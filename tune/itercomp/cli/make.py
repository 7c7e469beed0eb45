"""The commands that itercomp.mk runs."""

from pathlib import Path

import click


@click.group(hidden=True)
def make() -> None:
    """Not public: itercomp.mk runs these."""


@make.command()
@click.argument("folder")
@click.argument("words", nargs=-1)
def tune(folder: str, words: tuple[str, ...]) -> None:
    """Among WORDS, `::make` leads Make's arguments, `::set` its variables, `::call` a kernel."""
    from itercomp.cli.makefile.tuning import tune_all  # a compile must not wait for these imports

    tune_all(folder, words)


@make.command("compile")
@click.argument("plan", type=click.Path(path_type=Path))
@click.argument("command", nargs=-1)
def compile_(plan: Path, command: tuple[str, ...]) -> None:
    """Runs COMMAND, with the winners of PLAN if they were made for it."""
    from itercomp.cli.makefile.compiling import compile_object

    raise SystemExit(compile_object(plan, command))

"""The commands that itercomp.mk runs."""

import os
from pathlib import Path

import click


@click.group(hidden=True)
def make() -> None:
    """Not public: itercomp.mk runs these."""


@make.command()
@click.argument("folder")
@click.argument("words", nargs=-1)
def tune(folder: str, words: tuple[str, ...]) -> None:
    """WORDS describe the Make that runs this, and its calls."""
    from itercomp.cli.makefile.tuning import tune_all  # a compile must not wait for these imports

    tune_all(folder, words)


@make.command()
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("words", nargs=-1)
def prerequisites(record: Path, words: tuple[str, ...]) -> None:
    """Prints what the tuning step and the objects take over from the usual objects."""
    from itercomp.cli.makefile import invocation
    from itercomp.cli.makefile import usual_compilation as usual

    click.echo(
        os.fsencode(" ".join(usual.prerequisites(invocation.read_invocation(words), record)))
    )


@make.command("compile")
@click.argument("plan", type=click.Path(path_type=Path))
def compile_(plan: Path) -> None:
    """Compiles the object of PLAN, with its winners if they still fit."""
    from itercomp.cli.makefile.compiling import compile_object

    raise SystemExit(compile_object(plan))

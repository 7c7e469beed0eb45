"""The command, as it is listed and explained."""

import sys

import click

from itercomp.cli.cc.arguments import read_call
from itercomp.cli.cc.wrapper import pass_through
from itercomp.core.errors import UserError


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="COMPILER [ARGUMENT]...")
def cc(words: tuple[str, ...]) -> None:
    """Tune a program through its compiler, in an unchanged Makefile.

    \b
    make CC="itercomp cc gcc" ITERCOMP_PROGRAM=app ITERCOMP_RUN="input.dat"
    """
    if not words or words[0].startswith("-"):
        raise UserError("the compiler must follow `itercomp cc`", 'make CC="itercomp cc gcc"')
    if (status := pass_through(words)) is None:
        from itercomp.cli.cc.tuning import link_and_tune

        status = link_and_tune(read_call(words))
    sys.exit(status)

"""The command, and what becomes of errors: status 2 for the user's mistake, 1 for anything else."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

import click

from itercomp import __version__
from itercomp.cli.console import render_error
from itercomp.core.errors import FULL_DISK, CannotTune, UserError
from itercomp.core.installed import cmake_dir
from itercomp.toolchain.host import missing_module

_MODULES = {
    "cache": "cache",
    "cc": "cc.command",
    "cmake": "cmake.commands",
    "explain": "kernel_commands",
    "init": "init",
    "machine": "machine",
    "make": "make",
    "profile": "profile",
    "replay": "replay",
    "report": "report",
    "study": "study",
    "train": "train",
    "tune": "kernel_commands",
}


class _Commands(click.Group):
    """Imports only the one that runs, since every build starts us."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in (cmd_name,) if cmd_name in _MODULES else _MODULES:  # all, to suggest one
            self.add_command(getattr(import_module(f"itercomp.cli.{_MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)


def _print_cmake_dir(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(cmake_dir())
        context.exit()


def _print_make_include(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(str(cmake_dir() / "itercomp.mk").replace(" ", "\\ "))
        context.exit()


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="itercomp %(version)s")
@click.option(
    "--cmake-dir",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_cmake_dir,
    help="Print the folder to give CMake as itercomp_DIR, and exit.",
)
@click.option(
    "--make-include",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_make_include,
    help="Print the file for a Makefile to include, and exit.",
)
def itercomp() -> None:
    """Tune C loop nests for this machine."""


def main() -> None:
    gc.set_threshold(50_000)  # parsed files are many objects, and none is garbage
    # Unwinding, unlike dying, stops the compilers and variants that we started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        itercomp(prog_name="itercomp")
    except UserError as error:
        _stop(2, error)
    except CannotTune as refusal:
        reason = refusal.reason
        _stop(1, UserError(reason.text, reason.remedy, reason.location))
    except OSError as error:
        remedy = "free some space, and run it again: what was measured is kept"
        _stop(1, UserError(str(error), remedy if error.errno in FULL_DISK else ""))
    except Exception as fault:
        if os.environ.get("ITERCOMP_TRACEBACK"):
            raise
        if isinstance(fault, ImportError) and (missing := missing_module(fault)):
            _stop(1, UserError(missing.text, missing.remedy))
        cause = f"internal error: {type(fault).__name__}: {fault}"
        _stop(1, UserError(cause, "please report it, with what ITERCOMP_TRACEBACK=1 prints"))
    finally:
        gc.freeze()  # so that Python does not look for garbage on its way out


def _stop(status: int, error: UserError) -> None:
    print(render_error(error), file=sys.stderr)
    sys.exit(status)

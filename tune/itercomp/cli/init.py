"""`itercomp init`: writes the CMake file that lets a project build with or without itercomp."""

from pathlib import Path

import click

from itercomp.core.errors import UserError
from itercomp.core.files import write_if_changed
from itercomp.core.installed import cmake_dir


@click.command()
@click.argument(
    "project", type=click.Path(exists=True, file_okay=False, path_type=Path), default="."
)
@click.option("--force", is_flag=True, help="Replace a file that differs.")
def init(project: Path, force: bool) -> None:
    """Write PROJECT/cmake/itercomp.cmake, which makes tuning optional."""
    path, text = (
        project / "cmake" / "itercomp.cmake",
        (cmake_dir() / "optional.cmake.in").read_text(),
    )
    if path.exists() and not force and path.read_text("utf-8-sig", "replace") != text:
        raise UserError(f"{path} exists, and differs from what would be written", "add --force")
    write_if_changed(path, text.encode())
    click.echo(f"wrote {path}: commit it, and use include(cmake/itercomp.cmake) for find_package()")

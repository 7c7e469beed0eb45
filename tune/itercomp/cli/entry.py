"""Where the command starts. `itercomp cc` runs for every file of a build, so it loads little."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["cc"] and sys.argv[2:] and not sys.argv[2].startswith("-"):
        from itercomp.cli.cc.wrapper import pass_through

        if (status := pass_through(sys.argv[2:])) is not None:
            sys.exit(status)
    from itercomp.cli.main import main as run_command

    run_command()

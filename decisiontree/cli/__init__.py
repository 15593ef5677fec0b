"""The command line: the only code that prints, prompts or exits."""

import io
import sys
from importlib import import_module

import click

from decisiontree.cli.console import notice
from decisiontree.common.errors import InputError, TooDeep

COMMANDS = (
    "grow",
    "explain",
    "classify",
    "rules",
    "evaluate",
    "experiment",
    "select",
    "decide",
    "exercise",
    "mark",
    "datasets",
)


class Commands(click.Group):
    """Each command is a module, imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()  # so that a closed pipe is met here, where Click keeps it quiet
        except TooDeep as error:
            notice(f"Error: {str(error).replace('MaxDepth', '--max-depth')}")
            ctx.exit(2)
        except InputError as error:
            notice(f"Error: {error}")
            ctx.exit(2)
        except MemoryError:
            notice("Error: there is not enough memory for this. Try fewer rows or columns.")
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="decisiontree")
def decisiontree() -> None:
    """Grow, explain and use decision trees. To begin: decisiontree grow weather"""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a narrower encoding would lose characters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    decisiontree()

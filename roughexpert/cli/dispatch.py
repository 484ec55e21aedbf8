"""From a command line to an exit status. A subcommand is the `command` of its own module, imported when it runs."""

import sys
from contextlib import suppress
from importlib import import_module

import click

from roughexpert.cli.terminal import reporting, warn
from roughexpert.runtime.errors import InputError, suggestion

COMMANDS = (
    "mine",
    "show",
    "diagnose",
    "evaluate",
    "compare",
    "check",
    "diff",
    "update",
    "schema",
    "reducts",
    "report",
    "serve",
    "export",
    "import",
    "plugins",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        with suppress(BrokenPipeError):  # click would exit with 1, which `check` and `diff` use for a finding
            return super().invoke(ctx)
        return 0

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise click.UsageError(f"There is no command {cmd_name!r}. {suggestion(cmd_name, COMMANDS)}", ctx)
        command: click.Command = import_module(f"{__package__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="roughexpert")
def roughexpert() -> None:
    """Mine readable rules from past cases, and diagnose new cases with them."""


def dispatch(arguments: list[str]) -> int | None:
    """The exit status, or None if the command was interrupted."""
    try:
        with reporting():
            status = roughexpert.main(arguments, "roughexpert", standalone_mode=False)
            sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        warn(f"Error: {error.format_message()}" + (f" See `{context.command_path} --help`." if context else ""))
    except InputError as error:
        warn(f"Error: {error}")
    except MemoryError:
        warn("Error: there is not enough memory for this job. Nothing was changed.")
    except (click.Abort, KeyboardInterrupt):
        return None
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        return 0
    except OSError as error:
        warn(f"Error: {error}")
    return 2

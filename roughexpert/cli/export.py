import sys

import click

from roughexpert.cli.options import pairs
from roughexpert.cli.terminal import say, warn
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import printable


@click.command("export")
@click.argument("kb")
@click.option("--to", required=True, metavar="FORMAT", help="markdown, csv, xlsx, sql, clips or a plugin's format.")
@click.option("-o", "--output", metavar="FILE", help="The file to write. Default: standard output.")
@pairs("--set", "options", "NAME=VALUE", "An option of the format; see `plugins`.")
@click.option("--force", is_flag=True, help="Replace FILE even if it is read-only, or no such export.")
def command(kb: str, to: str, output: str | None, force: bool, options: dict[str, object] | None) -> None:
    """Write a knowledge base in another format.

    That is a document, a table, a workbook, or a program for another engine.
    """
    from roughexpert.publish.export import exported

    written = exported(kb, to, options or {}, output, force)
    if output is not None:
        warn(f"Wrote {output}.")
    elif isinstance(written, bytes):
        raise InputError(f"The format {to} is not text, so it cannot be printed. Use -o FILE.")
    elif printable(written) != written and not sys.stdout.isatty():
        # Spelling them out would give a program that looks right and matches other values.
        raise InputError(f"{kb}: a name or value holds control characters, which are never printed. Use -o FILE.")
    elif written.encode(encoding := sys.stdout.encoding or "utf-8", "replace") != written.encode(errors="replace"):
        raise InputError(f"An export is UTF-8 text, but standard output is set to {encoding}. Use -o FILE.")
    else:
        say(written.removesuffix("\n"))

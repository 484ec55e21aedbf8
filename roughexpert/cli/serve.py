import sys

import click

from roughexpert.cli.terminal import say, warn
from roughexpert.publish.server import MAX_BYTES
from roughexpert.runtime.errors import InputError


@click.command("serve")
@click.argument("kb")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N", help="0 takes a free one."
)
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="Answer under this name too. Repeatable.")
@click.option(
    "--max-request",
    type=click.IntRange(1),
    default=MAX_BYTES,
    show_default=True,
    metavar="BYTES",
    help="The size of the largest request.",
)
def command(kb: str, host: str, port: int, hosts: tuple[str, ...], max_request: int) -> None:
    """Serve a JSON API and a consultation page. The file is reloaded when it changes."""
    try:
        from roughexpert.publish.server.app import create_app
        from roughexpert.publish.server.guard import is_loopback
        from roughexpert.publish.server.listening import listen, run, url_of
    except ModuleNotFoundError as error:
        raise InputError(f"`serve` needs {error.name}. Install roughexpert with its `serve` extra.") from None

    with listen(host, port) as listener:
        private = is_loopback(listener.getsockname()[0])
        app = create_app(kb, hosts=hosts if private or hosts else None, max_bytes=max_request)
        if not private:
            warn("There is no login: whoever can reach this address can use the knowledge base and read its rules.")
        say(f"Serving {kb} at {url_of(listener)} (Ctrl-C stops it)")
        sys.stdout.flush()
        run(app, listener, max_request)

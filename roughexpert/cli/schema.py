from importlib.resources import files

import click

from roughexpert.cli.terminal import say


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of knowledge base files, for editors."""
    say(*files("roughexpert.knowledge.yaml").joinpath("schema.json").read_text("utf-8").splitlines())

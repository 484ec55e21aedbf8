import click

from roughexpert.cli.terminal import say
from roughexpert.knowledge.base import load
from roughexpert.knowledge.findings import findings_in_words
from roughexpert.knowledge.listing import knowledge_base


@click.command("show")
@click.argument("kb")
@click.option("--findings", is_flag=True, help="Add what the algorithm has to show, such as reducts or trees.")
def command(kb: str, findings: bool) -> None:
    """Print a knowledge base's rules as sentences."""
    knowledge = load(kb)
    say(*knowledge_base(knowledge))
    if findings:
        say("", *findings_in_words(knowledge))

from collections.abc import Iterator
from typing import Any

import click

from roughexpert.cli.options import as_json_option
from roughexpert.cli.terminal import as_json, say
from roughexpert.knowledge.values import text


@click.group("plugins", invoke_without_command=True)
@as_json_option
@click.pass_context
def command(context: click.Context, json: bool) -> None:
    """List the installed plugins and their options, or start one."""
    if context.invoked_subcommand is None:
        from roughexpert.plugin.catalogue import catalogue

        say(*([as_json(catalogue(), indent=2)] if json else _lines(catalogue())))


@command.command("new")
@click.argument("name")
def new(name: str) -> None:
    """Write a working algorithm plugin, with its tests, in the folder NAME."""
    from roughexpert.publish.scaffold import write_plugin

    folder, algorithm = write_plugin(name)
    say(f"Wrote {folder}. To try it:", f"  pip install -e '{folder.resolve()}[test]'", f"  pytest '{folder}'")
    say(f"  roughexpert mine cases.csv -a {algorithm}")


def _lines(listed: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    titles = {"algorithms": "Algorithms (mine -a)", "discretizers": "Discretizers (mine --discretizer)"}
    for kind, title in (titles | {"exporters": "Export formats (export --to)"}).items():
        yield title
        for item in listed[kind]:
            yield f"  {item['name']}{' (the default)' * item.get('default', False)}: {item['summary']}"
            yield from [f"      As published with --exact. Otherwise our variant: {item.get('variant')}"] * bool(
                item.get("variant")
            )
            for option in item["options"]:
                default = "none" if option["default"] in (None, ()) else text(option["default"])
                yield f"      --set {option['name']}={default}  ({option['type']})"
                yield from [f"          {option['help']}"] * bool(option["help"])
        yield ""
    yield from (f"Problem: the plugin {item['plugin']} {item['problem']}" for item in listed["problems"])

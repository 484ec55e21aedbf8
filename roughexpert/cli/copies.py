import click

keep_copies_option = click.option(
    "--keep-copies", is_flag=True, help="Count rows that look like copies as separate cases."
)

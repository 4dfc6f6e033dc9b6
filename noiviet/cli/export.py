"""`noiviet export`."""

import click


@click.command()
@click.argument("model")
@click.option("--out", required=True, metavar="DIR", help="The exported model's folder.")
def command(model: str, out: str) -> None:
    """Export a trained MODEL, so that it runs without torch."""
    from noiviet.model.exporting import export

    file = export(model, out)
    click.echo(f"{file}: {file.size() / 1e6:.1f} MB")

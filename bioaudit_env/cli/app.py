"""Collects the commands, and turns errors into output and exit codes."""

import importlib
import json
import pkgutil
import sys
from typing import Annotated

import typer

from bioaudit_env.cli import commands
from bioaudit_env.cli.output import show, text, wants_json
from bioaudit_env.errors import wrapped
from bioaudit_env.version import __version__


def build_app() -> typer.Typer:
    """Each module of `cli.commands` has an `app`: a group if it has a name, else commands."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        app.add_typer(importlib.import_module(module.name).app)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Exit with 0 if the command ran, 1 for bad input or a failed check, 2 for bad usage."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        build_app()(arguments, prog_name="bio-audit")
    except Exception as failure:
        error = wrapped(failure)
        if wants_json("--json" in arguments):
            print(json.dumps(error.to_dict()))
        if sys.stderr.isatty() or not wants_json("--json" in arguments):
            show(text(error, "red"), stderr=True)
        sys.exit(1)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Grade the method decisions of bioinformatics analyses, and turn them into rewards."""

"""Lists what programs can rely on. As a script, it prints that for the installed release."""

import inspect
import json
import tempfile
from itertools import chain
from pathlib import Path

import duckdb
import typer

import primero
import primero_events


def _arguments(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


def python_names():
    for module in (primero, primero_events):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            fields = getattr(thing, "__struct_fields__", ())
            yield path, _arguments(thing) if inspect.isfunction(thing) else list(fields)
            if inspect.isclass(thing) and not fields:
                for member, method in vars(thing).items():
                    if inspect.isfunction(method) and not member.startswith("_"):
                        yield f"{path}.{member}", _arguments(method)


def commands():
    from primero_cli._terminal.app import COMMANDS, build_app

    app = build_app(list(COMMANDS))
    for name, command in typer.main.get_command(app).commands.items():
        yield (
            f"primero {name}",
            [one.name for one in command.params if not one.opts[0].startswith("-")],
        )
        for flag in (flag for one in command.params for flag in one.opts + one.secondary_opts):
            if flag.startswith("-"):
                yield f"primero {name} {flag}", []


def views():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.duckdb")
        primero.open_history(path).add(primero.parse("Players: A, B\nA folds"))
        with duckdb.connect(path, read_only=True) as log:
            for (name,) in log.sql(
                "SELECT view_name FROM duckdb_views WHERE NOT internal AND schema_name = 'main'"
            ).fetchall():
                yield f"view {name}", log.sql(f"FROM {name}").columns


def routes():
    from primero_cli._web.server.routes import Routes

    for route in Routes(None, None, None, "").app().routes:
        yield f"{min(route.methods)} {route.path}", []


def surface():
    return dict(chain(python_names(), commands(), views(), routes()))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(order)}" for name, order in surface().items())
    print("{", ",\n".join(lines), "}", sep="\n")

"""Every name that a release's docs have shown to programs is still there."""

import inspect

import duckdb
import typer

import primero
import primero_events
from primero_cli._terminal.app import COMMANDS, build_app
from support.hands import FIXTURES


def with_parts(path, thing):
    """Yields a name, and its parameters or attributes."""
    parts = inspect.signature(thing).parameters if inspect.isfunction(thing) else dir(thing)
    yield from (path, *(f"{path}.{part}" for part in parts))


def python_names():
    for module in (primero, primero_events):
        for name in module.__all__:
            yield from with_parts(f"{module.__name__}.{name}", getattr(module, name))
    for name, method in vars(type(primero.open_history("unused"))).items():
        yield from with_parts(f"History.{name}", method)


def commands():
    for name, command in typer.main.get_command(build_app(list(COMMANDS))).commands.items():
        yield f"primero {name}"
        yield from (
            f"primero {name} {flag}"
            for one in command.params
            for flag in one.opts + one.secondary_opts
        )


def views(log):
    primero.open_history(log).add([primero.sample()])
    with duckdb.connect(log, read_only=True) as connection:
        columns = connection.sql("SELECT table_name, column_name FROM duckdb_columns").fetchall()
    return [f"view {view}.{column}" for view, column in columns]


def test_documented_names_stay(log):
    pinned = (FIXTURES / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert set(pinned).difference(python_names(), commands(), views(log)) == set()

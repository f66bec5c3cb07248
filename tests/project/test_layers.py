"""What import-linter cannot say: a package with a door is entered only by it."""

import ast

from support.hands import ROOT

SOURCES = {
    ".".join(path.relative_to(top).with_suffix("").parts): ast.parse(path.read_bytes())
    for top, package in ((ROOT, "primero"), (ROOT / "cli", "primero_cli"))
    for path in (top / package).rglob("*.py")
}


def imported_by(module):
    return [node.module for node in ast.walk(SOURCES[module]) if isinstance(node, ast.ImportFrom)]


def test_a_package_is_entered_by_its_door():
    doors = {
        name.removesuffix(".__init__")
        for name in SOURCES
        if name.endswith(".__init__") and imported_by(name)
    }
    assert [
        (module, target)
        for module in SOURCES
        for target in imported_by(module)
        if target in SOURCES
        and (package := target.rpartition(".")[0]) in doors - {"primero"}
        and not module.startswith(f"{package}.")
    ] == []

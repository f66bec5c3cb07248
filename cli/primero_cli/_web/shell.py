"""The empty page of the app, and the scripts and styles that fill it."""

from pathlib import Path

from primero._pages import ASSETS, Content, document, tag

_FOLDERS = (Path(str(ASSETS)), Path(__file__).parent / "scripts")
_STYLES = ("page", "app", "table")


def app_files() -> dict[str, Path]:
    """Finds the scripts and styles by name. A browser sees them all in one folder."""
    found = (file for folder in _FOLDERS for file in folder.glob("*"))
    return {file.name: file for file in found if file.suffix in (".js", ".css")}


def shell(role: str, script: str, shared: str | None = None, head: Content = None) -> str:
    """Builds the empty page that an app's script fills. `shared` is the link that may be shared."""
    styles = [tag("link", rel="stylesheet", href=f"assets/{name}.css") for name in _STYLES]
    view = tag(
        "div",
        tag("noscript", "This page needs JavaScript."),
        id="view",
        data_role=role,
        data_shared=shared,
    )
    body = tag("div", id="banner", role="alert", hidden=""), view
    places = tag("nav", id="places", aria_label="Places", hidden="")
    start = tag("script", type="module", src=f"assets/{script}")
    return document("Primero", (styles, head), body, (places, start))

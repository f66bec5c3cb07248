"""Finds the data files, which a wheel carries and an editable install leaves in the checkout."""

from pathlib import Path


def bundled(relative: str) -> Path:
    package = Path(__file__).parent
    installed = package / "_bundled"
    return (installed if installed.is_dir() else package.parent.parent) / relative

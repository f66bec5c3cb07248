"""Builds the app for a phone: `python -m primero_cli._web.pocket.build FOLDER`. It needs npm."""

import gzip
import hashlib
import json
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import primero
import primero_cli
import primero_events
from primero._pages import ASSETS, tag
from primero_cli._web.shell import app_files, shell
from primero_events._folders import bundled

# These go together: each wheel is built for that Pyodide's Python and Emscripten.
_PYODIDE = "pyodide@314.0.8"
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_WHEELS = ("msgspec==0.23.0", "charset-normalizer==3.5.3")
_WEB = Path(__file__).parent / "web"
_ONLY_FOR_A_COMPUTER = (
    "server",
    "_terminal",
    "duck",
    "simulator",
    "web",
    "assets",
    "scripts",
    "__pycache__",
)
_ONLY_FOR_THE_SERVER = ("network.js", "served.js", "queries.js", "watcher.js", "file.js")
_FELT, _CARD, _RED = (28, 77, 58), (255, 250, 240), (176, 28, 20)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; "
    "base-uri 'none'"
)


def build(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / "service.js").exists():
        sys.exit(f"{target} holds something else. Give an empty folder.")
    with TemporaryDirectory() as folder:
        app = Path(folder, "app")
        _python(Path(folder), app / "python")
        _pages(app)
        _service_worker(app)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(app, target)
    size = sum(file.stat().st_size for file in target.rglob("*") if file.is_file())
    print(f"Built {target}: {size / 1e6:.1f} MB.")


def _run(*command: object, at: Path) -> None:
    program = shutil.which(str(command[0])) or sys.exit(f"This needs {command[0]}.")
    subprocess.run([program, *map(str, command[1:])], cwd=at, check=True)


def _python(work: Path, target: Path) -> None:
    """Gathers Pyodide and our packages. They are compiled here, since that halves every start."""
    _run(
        "npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", work, _PYODIDE, at=work
    )
    wheels = ("--quiet", "--no-deps", "--only-binary", ":all:", *_PLATFORM, *_WHEELS)
    _run(sys.executable, "-m", "pip", "download", "--disable-pip-version-check", *wheels, at=work)
    site, pyodide = work / "site", work / "node_modules/pyodide"
    for wheel in work.glob("*.whl"):
        ZipFile(wheel).extractall(site)
    for package in (primero, primero_events, primero_cli):
        left_out = shutil.ignore_patterns(*_ONLY_FOR_A_COMPUTER)
        shutil.copytree(Path(package.__path__[0]), site / package.__name__, ignore=left_out)
    shutil.copytree(str(ASSETS), site / "primero/_pages/assets")  # A shared page holds these.
    hands = site / "primero_events/_bundled/fixtures/hands"
    shutil.copytree(bundled("fixtures/hands"), hands, dirs_exist_ok=True)
    ZipFile(pyodide / "python_stdlib.zip").extractall(work / "stdlib")
    _run("node", shutil.copy(_WEB / "compile.js", work / "compile.mjs"), at=work)
    target.mkdir(parents=True)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"):
        shutil.copy(pyodide / name, target / name.replace(".mjs", ".js"))  # Any server knows .js.
    for file in (pyodide / "pyodide.asm.wasm", work / "python_stdlib.zip", work / "site.zip"):
        (target / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def _pages(app: Path) -> None:
    (app / "assets").mkdir()
    for name, file in app_files().items():
        if name not in _ONLY_FOR_THE_SERVER:
            shutil.copy(file, app / "assets")
    shutil.copy(_WEB / "manifest.json", app)
    for size in (180, 192, 512):
        (app / f"icon-{size}.png").write_bytes(_icon(size))
    head = (
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("link", rel="manifest", href="manifest.json"),
        tag("link", rel="apple-touch-icon", href="icon-180.png"),
    )
    (app / "index.html").write_text(shell("pocket", "pocket.js", head=head), encoding="utf-8")


def _service_worker(app: Path) -> None:
    files = {
        one.relative_to(app).as_posix(): one.read_bytes()
        for one in sorted(app.rglob("*"))
        if one.is_file()
    }
    listed = {name: [len(data), hashlib.sha256(data).hexdigest()] for name, data in files.items()}
    version = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:16]
    built = f"self.BUILD = {json.dumps({'version': version, 'files': listed})};\n"
    script = (_WEB / "service.js").read_text(encoding="utf-8")
    (app / "service.js").write_text(built + script, encoding="utf-8")


def _icon(size: int) -> bytes:
    """Draws the ace of diamonds on green, as a PNG."""

    def colour(x: float, y: float) -> tuple[int, int, int]:
        if abs(x) / 0.14 + abs(y) / 0.2 < 1:
            return _RED
        return _CARD if max(0, abs(x) - 0.19) ** 2 + max(0, abs(y) - 0.28) ** 2 < 0.0009 else _FELT

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    places = [at / size - 0.5 for at in range(size)]
    rows = b"".join(b"\0" + bytes(part for x in places for part in colour(x, y)) for y in places)
    head = b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, (head, b"IDAT" + zlib.compress(rows), b"IEND"))
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())

// Run by Node at build time: only Pyodide's own Python can make its bytecode.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", ".");
pyodide.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNUSED = {"pydoc_data", "unittest", "xmlrpc", "wsgiref", "_pyrepl", "sqlite3", "dbm", "tomllib", "pydoc.py", "doctest.py", "pdb.py", "_pydecimal.py", "multiprocessing", "xml", "mailbox.py", "imaplib.py", "smtplib.py", "ftplib.py", "optparse.py", "pickletools.py"}

for folder, name in (("stdlib", "python_stdlib.zip"), ("site", "site.zip")):
    root = Path("/work", folder)
    # No file is compressed, since worker.js unpacks the archive by itself.
    with zipfile.ZipFile(Path("/work", name), "w") as archive:
        for file in sorted(root.rglob("*")):
            inside = file.relative_to(root)
            if file.is_file() and inside.parts[0] not in UNUSED:
                data = file.read_bytes()
                if file.suffix == ".py":
                    code = compile(data, str(inside), "exec", dont_inherit=True, optimize=2 * (folder == "stdlib"))
                    inside, data = inside.with_suffix(".pyc"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                archive.writestr(zipfile.ZipInfo(str(inside)), data)
`);

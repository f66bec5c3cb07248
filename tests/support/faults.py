"""Runs a command once for each of its writes, with the disk failing at that write.

Run as a program under `faulty_disk.c`, with a folder, a fault and the command. Each run has a copy
of the folder's `start`, under its own number. The last is the run that met no fault.
"""

import os
import shutil
import sys
from itertools import count
from pathlib import Path

import primero_cli._terminal.app  # noqa: F401 (loaded once, for all the runs)
from primero._api import history  # noqa: F401
from primero_cli.__main__ import main


def run(folder, number, fault):
    os.chdir(folder / str(number))
    flag = folder / f"{number}.reached"
    os.environ.update(FAULT=fault, FAULT_AT=str(number), FAULT_FLAG=str(flag))
    os.environ["PRIMERO_DB"] = "log.duckdb"
    os.dup2(os.open(folder / "typed", os.O_RDONLY), 0)
    for descriptor, name in ((1, "out"), (2, "err")):
        os.dup2(os.open(folder / f"{number}.{name}", os.O_WRONLY | os.O_CREAT), descriptor)
    main()


if __name__ == "__main__":
    folder, fault = Path(sys.argv.pop(1)), sys.argv.pop(1)
    for number in count(1):
        shutil.copytree(folder / "start", folder / str(number))
        if os.fork() == 0:
            run(folder, number, fault)
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
        if not (folder / f"{number}.reached").exists():
            break

"""Runs the command line, and kills it at its Nth change to the disk. With N = 0 it prints how many there are."""

import os
import signal
import sys

from novelmem_pipelines.cli import main

limit, book, changes = int(sys.argv.pop(1)), sys.argv[-1], 0


def watch(event, arguments):
    global changes
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.rename", "os.remove", "sqlite3.connect")) and str(arguments[0]).startswith(
        book
    ):
        changes += 1
        if changes == limit:
            os.kill(os.getpid(), signal.SIGKILL)


sys.addaudithook(watch)
try:
    main()
finally:
    print(changes)

"""Installs novelmem into .venv with its tested versions, and then runs the demo or every check.

python3 run.py demo
python3 run.py test
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "demo": (".", ["novelmem demo"]),
    "test": (".[dev]", ["ruff check .", "ruff format --check .", "mypy", "lint-imports", "pytest"]),
}


def run(program: str, *arguments: str) -> None:
    print("$", program, *arguments, flush=True)
    if status := subprocess.run([PROGRAMS / program, *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(status)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked the version
        sys.exit("novelmem needs Python 3.11 or later.")
    if len(sys.argv) != 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    package, commands = TASKS[sys.argv[1]]
    if not any(PROGRAMS.glob("pip*")):
        venv.create(PROGRAMS.parent, with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", package)
    for command in commands:
        run(*command.split())


if __name__ == "__main__":
    main()

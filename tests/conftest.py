import shutil
import subprocess
import sys

import pytest

from novelmem import Book, Progress
from novels import CHINESE, ENGLISH, SAMPLES, imported, manuscript
from server import Model, serving


@pytest.fixture(autouse=True)
def no_real_model(monkeypatch):
    for name in ("NOVELMEM_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def model(monkeypatch):
    """Names a model whose answers the test sets."""
    model = Model()
    with serving(model) as url:
        monkeypatch.setenv("NOVELMEM_MODEL", "scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789abcdef")
        yield model


class Notices(Progress):
    def __init__(self):
        self.text, self.steps = "", []

    def notice(self, message):
        self.text += message + "\n"

    def advance(self, task, done, total):
        self.steps.append((task, done, total))


@pytest.fixture
def notices():
    return Notices()


@pytest.fixture(scope="session")
def shelf(tmp_path_factory):
    """Imports each book once, when it is first asked for."""
    sources = {"en": manuscript(ENGLISH), "zh": manuscript(CHINESE, "第{}章")}
    paths = {}

    def path_of(name):
        if name not in paths:
            home = tmp_path_factory.mktemp(name)
            made = (
                imported(home, sources[name])
                if name in sources
                else Book.import_manuscript(SAMPLES / name, home)
            )
            paths[name] = made.path
        return paths[name]

    return path_of


@pytest.fixture
def copy_of(shelf, tmp_path, notices):
    return lambda name: Book(shutil.copytree(shelf(name), tmp_path / name), progress=notices)


@pytest.fixture
def book(copy_of):
    return copy_of("en")


@pytest.fixture
def chinese(copy_of):
    return copy_of("zh")


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process, and gives its exit status, output and errors."""
    from novelmem_pipelines.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["novelmem", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return run

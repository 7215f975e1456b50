import re
import shlex
import shutil

import pytest
import typer
from typer.core import TyperGroup

import novelmem
import novelmem_pipelines
from novelmem_pipelines.cli import app
from novels import SAMPLES
from reference import PAGE, reference

PAGES = [SAMPLES.parent / "README.md", *sorted(PAGE.parent.glob("*.md"))]


def blocks(page, kind):
    return re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text(encoding="utf-8"))


def test_the_command_reference_is_the_programs():
    assert PAGE.read_text(encoding="utf-8") == reference()


def test_every_public_name_is_in_the_api_page():
    methods = [name for name in vars(novelmem.Book) if not name.startswith("_")]
    quoted = re.findall(r"`(?:novelmem\.|Book\.)?(\w+)", PAGE.with_name("api.md").read_text(encoding="utf-8"))
    assert {*novelmem.__all__, *novelmem_pipelines.__all__, *methods} <= set(quoted)


def test_the_python_example_runs(tmp_path, monkeypatch):
    (example,) = blocks(PAGE.with_name("api.md"), "python")
    shutil.copytree(SAMPLES, tmp_path / "sample_novels")
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert (tmp_path / "makeweight" / "novelmem.toml").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_parse_and_its_links_lead_somewhere(page):
    for line in "".join(blocks(page, "sh")).split("\n"):
        if line.startswith("novelmem "):
            command, (name, *arguments) = typer.main.get_command(app), shlex.split(line, comments=True)
            while isinstance(command, TyperGroup):
                context = command.make_context(name, arguments)
                name, command, arguments = command.resolve_command(
                    context, [*context._protected_args, *context.args]
                )
            assert command.make_context(name, arguments)
    for link in re.findall(r"\]\(([\w/.]+\.md)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists()

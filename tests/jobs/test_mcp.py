import asyncio
import os
import re
import sys

import pytest
from mcp import Client, StdioServerParameters

from novelmem_pipelines.mcp_server import server_for
from novels import add, edit, file_of, files_in, saved
from server import Answer

SLIP = "Tobin Hale walked into the kitchen and laughed."
KEY = "sk-test-0123456789abcdef"


def asker(book, **options):
    """Calls a tool through the SDK's client, in this process."""
    server = server_for(book, **options)

    async def call(tool, fails, arguments):
        async with Client(server) as client:
            result = await client.call_tool(tool, arguments)
        (content,) = result.content
        assert result.is_error == fails, content.text
        return content.text

    return lambda tool, fails=False, **arguments: asyncio.run(call(tool, fails, arguments))


@pytest.fixture
def ask(book):
    return asker(book)


def test_the_sdks_client_drives_the_command_from_a_search_to_a_draft(chinese):
    start = ["-c", "from novelmem_pipelines.cli import main; main()", "mcp", "--book", str(chinese.path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    add(file_of(chinese, 1), "河边有一棵老柳树。")  # so that there is progress to report
    stray = []

    async def overhear(message):
        stray.append(message)

    async def session():
        server = StdioServerParameters(command=sys.executable, args=start, env=environment)
        async with Client(server, message_handler=overhear) as client:
            tools = (await client.list_tools()).tools
            calls = [("memory_search", {"query": "老柳树"}), ("context", {}), ("cast", {"name": "周衡"})]
            results = await asyncio.gather(*(client.call_tool(*call) for call in calls))
            results.append(await client.call_tool("submit_draft", {"text": "雨停了。", "title": "雨后"}))
        return tools, [result.content[0].text for result in results]

    tools, (hits, context, sheet, submitted) = asyncio.run(session())
    assert len(tools) == 8
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == {
        "remember",
        "submit_draft",
    }
    assert (
        "老柳树" in hits and "炉上的水开了" in context and "已死" in sheet and "drafts/0007.md" in submitted
    )
    assert [draft.title for draft in chinese.drafts()] == ["雨后"]
    assert not stray  # a line that isn't the protocol arrives as an exception


def test_a_search_gives_six_cited_hits_that_can_be_fetched(ask, book):
    cited = re.findall(r"(?m)^\[(\S+)\] .*\((\S+):(\d+)\)", ask("memory_search", query="who bought a sword"))
    assert len(cited) == 6
    key, path, line = cited[0]
    assert "sword" in (book.path / path).read_text(encoding="utf-8").split("\n")[int(line) - 1]
    assert "bought a sword" in ask("memory_get", id=key)
    assert "Orsolya" not in ask("memory_search", query="Orsolya", as_of=5, k=30)


def test_a_long_chapter_is_read_page_by_page(ask, book):
    paragraphs = [f"Wave {number} broke{', and broke' * 40}." for number in range(30)]
    add(file_of(book, 6), "\n\n".join(paragraphs))
    first = ask("memory_get", id=6)
    rest = ask("memory_get", id="6", first_line=int(re.search(r"first_line=(\d+)", first)[1]))
    assert len(first) < 8200 and "first_line" not in rest
    assert [line for line in f"{first}\n{rest}".split("\n") if line.startswith("Wave")] == paragraphs


def test_the_story_is_shown_as_of_a_chapter_and_within_a_limit(ask, book):
    assert "is dead" in ask("cast", name="Tobin") and "is dead" not in ask("cast", name="Tobin", as_of=4)
    assert ask("cast", limit=2).split("\n")[2].startswith(f"{len(book.cast()) - 2} more")
    assert "drowned bell" in ask("threads") and "bell" not in ask("threads", as_of=2)
    assert "Orsolya" in ask("context") and "Orsolya" not in ask("context", chapter=4, brief="Mara leaves.")


def test_a_draft_is_checked_with_both_quotes_and_not_saved(ask, book):
    before = files_in(book.path)
    found = ask("check_draft", text=f"It rained.\n\n{SLIP}")
    assert f"Line 3 of the draft: {SLIP}" in found and "Tobin Hale died that night." in found
    assert ask("check_draft", text=SLIP, chapter=3).startswith(
        "No contradiction was found.\nChecked by the rules"
    )
    assert files_in(book.path) == before


def test_a_check_tells_the_assistant_no_secret(ask, book):
    book.remember("Edith scuttled the ferry with a rusty auger.", reveal=9)
    found = ask("check_draft", text='"Edith scuttled the ferry with an auger," said Mara.')
    assert "must not reveal yet" in found and "rusty" not in found


def test_a_submitted_draft_overwrites_nothing_and_is_not_canon_until_accepted(ask, book, tmp_path):
    before = files_in(tmp_path)
    assert "drafts/0007.md" in ask("submit_draft", text="Mara found a walrus.", title="../../MEMORY")
    assert "drafts/0008.md" in ask("submit_draft", text="The walrus left.")
    after = files_in(tmp_path)
    assert before.items() - after.items() <= {item for item in before.items() if "/memory/" in item[0]}
    assert {name for name in after.keys() - before.keys() if "/memory/" not in name} == {
        "en/drafts/0007.md",
        "en/drafts/0008.md",
    }
    assert "walrus" not in ask("memory_search", query="walrus")
    book.accept()
    assert "found a walrus" in ask("memory_search", query="walrus")


def test_a_note_is_kept_with_its_clashes_and_a_secret_stays_one(ask, book):
    said = ask("remember", text="Mara has brown eyes.")
    assert "Saved as FACT-001" in said and "Mara had green eyes." in said
    ask("remember", text="Edith scuttled the ferry.", reveal=9, known_by=["Edith"])
    assert book.notes()[1].known_by == ["Edith"]
    assert "scuttled" not in ask("memory_search", query="who scuttled the ferry") + ask("context")


def test_a_note_that_clashes_with_a_secret_does_not_give_it_away(ask, book):
    book.remember("Edith scuttled the ferry with a rusty auger.", reveal=9)
    assert "rusty" not in ask("remember", text="Edith scuttled the ferry with a new auger.")
    clashes = book.remember("Edith scuttled the ferry with a bent auger.").clashes
    assert any("rusty" in source.quote for source in clashes)


def test_an_error_names_its_cause(ask):
    for tool, arguments, cause in (
        ("memory_search", {"query": "bell", "as_of": 40}, "There is no chapter 40"),
        ("memory_search", {"query": "bell", "k": 500}, "less than or equal to 30"),
        ("memory_get", {"id": 1, "first_line": 900}, "is on lines 3 to"),
        ("cast", {"name": "Tobyn"}, "Did you mean Tobin"),
        ("check_draft", {"text": " "}, "no prose"),
        ("submit_draft", {"text": ""}, "no prose"),
    ):
        assert cause in ask(tool, fails=True, **arguments)


def test_no_tool_reads_outside_the_story_or_returns_a_key(ask, book, tmp_path):
    outside = saved(tmp_path / "diary.md", "ZEBRA")
    edit(book.path / "novelmem.toml", "[model]", f'[model]\napi_key = "{KEY}"')
    add(file_of(book, 1), "<private>ZEBRA</private>")
    for name in ("novelmem.toml", "../diary.md", "resources/../../diary.md", str(outside)):
        assert "Nothing has the id" in ask("memory_get", fails=True, id=name)
    said = (
        ask("check_draft", text=str(outside))
        + ask("memory_get", id=1)
        + ask("memory_search", query="api_key")
    )
    edit(book.path / "novelmem.toml", f'api_key = "{KEY}"', f'api_key = ["{KEY}"]')
    said += ask("cast", fails=True)
    assert "ZEBRA" not in said and KEY not in said and "api_key" in said


def test_a_named_model_judges_unless_it_is_turned_off_and_its_failure_is_told(book, model):
    draft = "Mara had brown eyes. Mara sold her sword in Saltmarsh."
    assert "rules alone" in asker(book, model=False)("check_draft", text=draft)
    assert not model.asked
    model.answers["judge"] = Answer(f"Incorrect API key: {KEY}", status=401)
    said = asker(book)("check_draft", text=draft)
    assert "Incomplete" in said and KEY not in said

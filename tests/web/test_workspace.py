"""The workspace in Chromium, as an author uses it."""

import os
import re
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from novelmem import Book
from novelmem_eval.browser import chromium, chromium_program, served
from novels import ENGLISH, add, file_of, manuscript, saved
from server import PROSE, TWO_SCENES, WORDS, Model, prose, serving

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
PATIENCE = 60_000  # milliseconds

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not (chromium_program() or os.environ.get("CI")):
        pytest.skip("Chromium isn't installed.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a book's workspace. Any script error, breach of the page's policy or request elsewhere fails the test."""
    faults = []

    def opened(path, **options):
        address = stack.enter_context(served(path))
        page = stack.enter_context(browser.new_context(base_url=address, **options)).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
        page.goto("/")
        return page

    with ExitStack() as stack:
        yield opened
    assert not faults


def press(page, name, role="button"):
    page.get_by_role(role, name=re.compile(f"^{re.escape(name)}")).first.click()


def test_from_an_upload_through_a_finding_to_an_accepted_chapter(visit, tmp_path):
    source = saved(
        tmp_path / "Saltmarsh.txt", manuscript([*ENGLISH[:-1], ENGLISH[-1] + " Mara had blue eyes."])
    )
    page, model, go_on = visit(tmp_path / "book"), Model(), threading.Event()
    page.locator("input[type=file]").set_input_files(source)
    expect(page.locator(".sections li")).to_have_count(6)
    press(page, "Yes, import them")
    expect(page.get_by_role("heading", name="Saltmarsh")).to_be_visible()
    book = Book(tmp_path / "book")

    with serving(model) as url:
        model.answers["trial"] = {}
        page.get_by_label("Model’s name").fill("scripted")
        page.get_by_label("Server’s address").fill(url)
        page.get_by_label("Key").fill("sk-typed-0123456789abcdef")
        press(page, "Save and test")
        expect(page.locator(".checkups li").first).to_contain_text("FineConnection")
        expect(page.get_by_label("Key")).to_be_empty()
        assert {asked.key for asked in model.asked} == {"sk-typed-0123456789abcdef"}

        press(page, "Findings", "link")
        expect(page.locator(".side blockquote")).to_have_text(["Mara had green eyes.", "Mara had blue eyes."])
        page.locator(".side").first.get_by_role("link").click()
        expect(page.locator(".prose .cited")).to_have_text("Mara had green eyes.")
        page.go_back()
        press(page, "The earlier is right")
        expect(page.locator(".finding")).to_have_count(0)
        assert [finding.ruling for finding in book.findings()] == ["earlier is canon"]

        second = f"{prose(1)} {MARKUP}"
        model.answers |= {"plan": TWO_SCENES, "scene": [PROSE, lambda _: go_on.wait(60) and second]}
        press(page, "Write", "link")
        page.get_by_role("textbox", name="Brief").fill("Mara keeps watch, and Edith brings news.")
        page.get_by_label("Length, in words").fill(str(2 * WORDS))
        expect(page.locator(".cost")).to_contain_text("With scripted, about")
        page.locator("summary", has_text="The latest text").click()
        expect(page.locator(".context [open] .muted").first).to_contain_text("the latest text")
        press(page, "Plan the chapter")
        expect(page.locator(".plan.card").first).to_contain_text("Mara keeps watch.")
        assert book.status().next_brief == "Mara keeps watch, and Edith brings news."

        press(page, "Edit")
        page.get_by_role("textbox").fill(
            f"- Title: The Lamp\n\n## Scene 1\n- Goal: Mara trims the wick.\n- Words: {WORDS}\n\n"
            f"## Scene 2\n- Goal: Edith brings news.\n- Words: {WORDS}\n"
        )
        press(page, "Save")
        press(page, "Approve and write")
        expect(page.locator(".stream")).to_contain_text("kettle was cold")
        page.reload()
        expect(page.locator(".stream")).to_contain_text("kettle was cold")
        go_on.set()
        expect(page.locator(".prose:not(.stream)")).to_contain_text(MARKUP)
        assert "Mara trims the wick." in model.calls("scene")[-2].prompt and len(book.chapters()) == 6

        press(page, "Accept the chapter")
        press(page, "Read it", "link")
    expect(page.get_by_role("heading", level=1)).to_have_text("Chapter 7 The Lamp")
    assert "Mara lit the lamp" in book.get(7).text and page.locator("img, .prose b").count() == 0


def test_editing_by_keyboard_survives_a_reload_and_an_outside_edit(visit, book):
    page, file = visit(book.path), file_of(book, 1)
    page.locator(".prose .name", has_text="Tobin").first.press("Enter")
    expect(page.locator(".sheet h2")).to_have_text("Tobin Hale")
    expect(page.locator(".sheet")).not_to_contain_text("dead")
    page.keyboard.press("Escape")
    expect(page.locator(".name:focus")).to_have_text("Tobin Hale")

    add(file, f"A gull cried. {MARKUP}")
    expect(page.locator(".prose")).to_contain_text(f"A gull cried. {MARKUP}")
    page.get_by_role("button", name="Edit").press("Enter")
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("Control+End")
    page.keyboard.type("Typed here.")
    page.reload()
    add(file, "Typed elsewhere.")
    page.get_by_role("textbox").press("Control+s")
    expect(page.locator(".news p")).to_have_text("Typed elsewhere.")
    expect(page.get_by_label("The other")).to_have_value(re.compile("Typed elsewhere"))
    assert "Typed here." not in file.read_text()
    press(page, "Use mine")
    press(page, "Done")
    expect(page.locator(".prose")).to_contain_text("Typed here.")
    assert any("Typed elsewhere." in (book.path / kept.file).read_text() for kept in book.history(1))

    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("who kept the lighthouse\n")
    page.locator(".hits a").first.press("Enter")
    expect(page.locator(".prose .cited").first).to_contain_text("lighthouse")


def test_the_story_bible_in_chinese_and_in_the_dark(visit, chinese):
    page = visit(chinese.path, locale="zh-CN", color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    press(page, "设定集", "link")
    expect(page.locator(".roll nav")).to_contain_text("苏青禾")
    press(page, "苏青禾", "link")
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("还没有出现“苏青禾”")).to_be_visible()
    expect(page.locator(".roll nav")).not_to_contain_text("苏青禾")
    page.get_by_role("slider").press("End")

    press(page, "林晚", "link")
    page.locator(".facts li", has_text="灰").get_by_role("button").click()
    page.get_by_label("实际情况").fill("林晚的眼睛是黑色的。")
    page.keyboard.press("Enter")
    expect(page.locator(".facts li", has_text="眼睛")).to_contain_text("黑")
    press(page, "撤销")
    expect(page.locator(".facts li", has_text="眼睛")).to_contain_text("灰")
    press(page, "更正名字")
    page.get_by_role("textbox", name="另一个名字").fill("晚娘")
    page.keyboard.press("Enter")
    expect(page.locator(".sheet h2")).to_have_text("晚娘")

    drawn = {
        "人物关系": ".graph canvas",
        "出场分布": ".dots canvas[width]",
        "时间线": ".timeline li",
        "伏笔": ".threads li",
    }
    for tab, content in (drawn | {"梗概": ".tree details .quote", "笔记": ".notes li"}).items():
        press(page, tab, "link")
        expect(page.locator(content).first).to_be_visible()
    press(page, "English")
    press(page, "Light")
    page.reload()
    expect(page.get_by_role("heading", name="Story bible")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")

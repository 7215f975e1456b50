"""Times the opening of each view of the workspace, in a real browser, on a copy of a book.

python -m novelmem_eval.workspace_speed BOOK
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from novelmem.book import Book
from novelmem_eval.browser import chromium, served

if TYPE_CHECKING:
    from playwright.sync_api import Page

_ROUNDS = 3
_LIMIT = 1.0  # seconds

# It resolves when the view's own content has been painted and nothing in it is still loading.
_OPEN = """async ([hash, content]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const began = hash ? performance.now() : 0;
  if (hash) location.hash = hash;
  while (!document.querySelector(content) || document.querySelector("[aria-busy=true]")) await frame();
  await frame();
  return (performance.now() - began) / 1000;
}"""


def views_of(book: Book, turn: int) -> dict[str, tuple[str, str]]:
    """Each one's address, and what is on the page once it has opened. Every turn asks for other things."""
    chapters, name = book.chapters(), book.cast()[turn].name
    chapter = chapters[len(chapters) * (_ROUNDS - turn) // (_ROUNDS + 1)]
    as_of = {"as_of": chapter.id} if turn else {}
    tabs = {
        "sheets": ".sheet",
        "circle": ".graph canvas",
        "appearances": ".dots canvas[width]",
        "timeline": ".timeline",
        "threads": ".threads",
        "tree": ".tree details .quote",
        "notes": ".tree form",
    }
    return {
        "manuscript": (f"#/manuscript?{urlencode({'path': chapter.path})}", ".prose p"),
        "findings": ("#/findings", ".findings .loaded"),
        **{tab: (f"#/bible?{urlencode({'tab': tab} | as_of)}", content) for tab, content in tabs.items()},
        "search": (f"#/search?{urlencode({'query': name})}", ".hits"),
        "write": ("#/write", ".context .meter"),
        "book": ("#/book", ".model"),
    }


def opening(page: "Page", view: tuple[str, str]) -> float:
    page.evaluate(_OPEN, ["#/search", ".search .empty"])  # a view that shares nothing with the others
    return float(page.evaluate(_OPEN, list(view)))


def editing(page: "Page", address: str, path: str) -> tuple[float, float]:
    """How long a save takes, and how long after it the findings are new."""
    text = f"{address}/api/text?{urlencode({'path': path})}"
    opened, began = page.request.get(text).json(), time.perf_counter()
    edit = {"text": opened["text"] + "\nIt began to rain.\n", "version": opened["version"]}
    if not (answer := page.request.put(text, data=edit, timeout=0)).ok:
        raise RuntimeError(answer.text())
    saved = time.perf_counter()
    page.request.get(f"{address}/api/findings", timeout=0)
    return saved - began, time.perf_counter() - saved


def measure(path: Path) -> int:
    book, load = Book(path), os.getloadavg()[0]
    turns = [views_of(book, turn) for turn in range(_ROUNDS)]
    with served(path) as address, chromium() as browser:
        began, page = time.perf_counter(), browser.new_page(viewport={"width": 1366, "height": 860})
        for slow in ("threads", "findings"):
            page.request.get(f"{address}/api/{slow}", timeout=0)
        ready = time.perf_counter() - began
        page.goto(address, wait_until="commit")
        first = float(page.evaluate(_OPEN, ["", ".prose p"]))
        times = {name: [opening(page, views[name]) for views in turns] for name in turns[0]}
        save, check = editing(page, address, book.chapters()[0].path)
    status = book.status()
    print(f"{status.title}: {status.chapters} chapters, {status.words:,} words.", end=" ")
    print(f"{os.cpu_count()} cores, with a load of {load:.1f} before and {os.getloadavg()[0]:.1f} after.")
    print(
        f"The server had its findings and threads after {ready:.1f} s. The page then loaded in {first:.2f} s."
    )
    print(f"Saving a chapter took {save:.1f} s, and the findings were new {check:.1f} s later.")
    print("\n| View | First visit | Median | Slowest |\n| --- | --- | --- | --- |")
    for name, own in times.items():
        print(f"| {name} | {own[0]:.2f} | {statistics.median(own):.2f} | {max(own):.2f} |")
    return int(max(map(max, times.values())) >= _LIMIT)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        sys.exit(measure(Path(shutil.copytree(sys.argv[1], Path(home, "book")))))

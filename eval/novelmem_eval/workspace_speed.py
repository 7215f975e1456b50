"""Times the opening of each view of the workspace, in a real browser, on a book that is already imported.

python -m novelmem_eval.workspace_speed BOOK
"""

import os
import statistics
import sys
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


def main(path: Path) -> int:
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
    status = book.status()
    print(f"{status.title}: {status.chapters} chapters, {status.words:,} words.", end=" ")
    print(f"{os.cpu_count()} cores, with a load of {load:.1f} before and {os.getloadavg()[0]:.1f} after.")
    print(
        f"The server had its findings and threads after {ready:.1f} s. The page then loaded in {first:.2f} s."
    )
    print("\n| View | First visit | Median | Slowest |\n| --- | --- | --- | --- |")
    for name, own in times.items():
        print(f"| {name} | {own[0]:.2f} | {statistics.median(own):.2f} | {max(own):.2f} |")
    return int(max(map(max, times.values())) >= _LIMIT)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)

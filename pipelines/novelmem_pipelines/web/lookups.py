"""The answers that take long in a long book. They are kept, and made ahead while the author reads."""

from functools import partial
from pathlib import Path

from novelmem.folder.files import visible_files
from novelmem.records import Address, Finding, Thread
from novelmem.stores.threads import strands, thread_of
from novelmem_pipelines.web.workspace import Workspace


def stamps(*rooms: Path) -> tuple[tuple[str, int, int], ...]:
    """It differs once a file in these folders does."""
    found = []
    for path in (path for room in rooms for path in visible_files(room)):
        try:
            status = path.stat()
        except FileNotFoundError:
            continue
        found.append((str(path), status.st_mtime_ns, status.st_size))
    return tuple(found)


def findings(space: Workspace) -> list[Finding]:
    from novelmem.continuity.review import known_findings  # the rules are slow to import

    # A model's verdicts are no part of the index.
    return space.kept(stamps(space.folder.verdicts), partial(known_findings, space.folder), lane="checking")


def threads(space: Workspace, as_of: Address | None = None) -> list[Thread]:
    return space.kept("threads", lambda view: [thread_of(view, s) for s in strands(view)], as_of, "pondering")

"""The lasting decisions that were made for a draft. They wait in records/ and reach MEMORY.md with the chapter."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ValidationError

from novelmem.folder.chapter_files import parse_chapter
from novelmem.folder.contents import Contents
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.notebook import editing_notes


class _Waiting(BaseModel):
    draft: str
    decisions: list[str]
    prose: str = ""  # a digest, by which the draft is known if it is renamed
    chapter: str | None = None  # the path that the draft is about to have


def _path(folder: Folder, draft: str) -> Path:
    return folder.decisions / f"{PurePosixPath(draft).stem}.json"


def _load(path: Path) -> _Waiting | None:
    try:
        return _Waiting.model_validate_json(read_text(path))
    except ValidationError:
        return None


def _prose(folder: Folder, draft: str) -> str:
    return parse_chapter(draft, read_text(folder.root / draft)).body_digest


def _waiting_for(folder: Folder, draft: str) -> _Waiting | None:
    others = filter(None, map(_load, sorted(folder.decisions.glob("*.json"))))
    orphans = (each for each in others if not (each.chapter or (folder.root / each.draft).exists()))
    renamed = (each for each in orphans if each.prose == _prose(folder, draft))
    return _load(_path(folder, draft)) or next(renamed, None)


def keep_decisions(folder: Folder, draft: str, decisions: Sequence[str]) -> None:
    _path(folder, draft).unlink(missing_ok=True)
    if decisions:
        waiting = _Waiting(draft=draft, decisions=list(decisions), prose=_prose(folder, draft))
        write_file(_path(folder, draft), waiting.model_dump_json(indent=1))


def address_decisions(folder: Folder, draft: str, chapter: str) -> None:
    """Just before the draft becomes that chapter, so that a kill just after can't lose them."""
    if waiting := _waiting_for(folder, draft):
        addressed = waiting.model_copy(update={"draft": draft, "chapter": chapter})
        write_file(_path(folder, draft), addressed.model_dump_json(indent=1))


def flush_decisions(folder: Folder, contents: Contents) -> None:
    """Those whose draft is now a chapter go to MEMORY.md. Those whose draft was deleted go with it."""
    for path in sorted(folder.decisions.glob("*.json")):
        with folder.locked():
            waiting = _load(path)
            if waiting is None or (folder.root / waiting.draft).exists():
                continue
            if chapter := next((each for each in contents.chapters if each.path == waiting.chapter), None):
                fields = {"from": [chapter.address], "stores": ["episodic"], "tags": ["planned"]}
                with editing_notes(folder) as notebook:
                    for text in waiting.decisions:
                        if all(entry.text != text for entry in notebook.entries):
                            notebook.add("DEC", text, fields, {chapter.address: chapter.id})
            path.unlink()

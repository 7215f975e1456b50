"""Lists and restores the earlier versions of chapters."""

from datetime import UTC, datetime
from pathlib import PurePosixPath

from novelmem.errors import InputError
from novelmem.folder.chapter_files import parse_chapter, read_chapters
from novelmem.folder.contents import Contents
from novelmem.folder.files import read_text, unused, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.records import Address, Version
from novelmem.text import count_words


def list_versions(ledger: Ledger, key: str) -> list[Version]:
    entry, paths = ledger.entries[key], ledger.versions(key)
    latest = next((path for path in reversed(paths) if path.stem.endswith(entry.digest)), None)
    versions = []
    for path in paths:
        number, saved, _ = path.stem.split("-", 2)
        file = parse_chapter(entry.path, read_text(path))
        versions.append(
            Version(
                chapter_id=key,
                version=int(number),
                saved=datetime.strptime(saved, "%Y%m%dT%H%M%SZ").replace(tzinfo=UTC).isoformat(),
                heading=file.heading,
                path=entry.path,
                file=ledger.folder.relative(path),
                words=count_words(file.body),
                state="earlier" if path != latest else "deleted" if entry.deleted else "current",
            )
        )
    return versions


def versions_of(ledger: Ledger, contents: Contents, chapter: Address | None) -> list[Version]:
    if chapter is None:
        keys = list(dict.fromkeys([*(each.id for each in contents.chapters), *ledger.entries]))
    else:
        keys = [str(chapter) if chapter in ledger.entries else contents.chapter(chapter).id]
    versions = [version for key in keys if key in ledger.entries for version in list_versions(ledger, key)]
    if chapter is not None and not versions:
        raise InputError(
            f"{ledger.folder.versions} keeps no version of chapter {chapter}. The next edit starts anew."
        )
    return versions


def restore_version(folder: Folder, key: str, number: int) -> None:
    """The text that it replaces becomes a version in its turn."""
    with folder.locked():
        ledger, files = Ledger(folder), read_chapters(folder)
        ledger.record(files, ledger.identify(files))
        versions = {version.version: version for version in list_versions(ledger, key)}
        if number not in versions:
            kept = ", ".join(map(str, versions)) or "none"
            raise InputError(f"That chapter has no version {number}. Its versions are: {kept}.")
        entry = ledger.entries[key]
        path = folder.root / entry.path
        if PurePosixPath(entry.path).parts[0] != "chapters" or ".." in PurePosixPath(entry.path).parts:
            raise InputError(f"{folder.ledger} puts that chapter outside chapters/. Correct its path there.")
        path = unused(path) if entry.deleted else path
        restored = parse_chapter(folder.relative(path), read_text(folder.root / versions[number].file))
        write_file(path, restored.text)
        # An old version may share no wording with the last, so the ledger is told whose it is.
        ledger.place(key, restored)
        ledger.save()

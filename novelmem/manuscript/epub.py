"""EPUB 2 and 3, in spine order. The book's own table of contents names chapters that have no heading."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from novelmem.errors import InputError
from novelmem.manuscript.archive import Archive, Element, local_name
from novelmem.manuscript.headings import read_label
from novelmem.manuscript.prose import is_title
from novelmem.manuscript.records import Block, Document, check_length
from novelmem.manuscript.webpage import class_looks, parse_page, read_page
from novelmem.manuscript.wording import plain_key


class _Entry(NamedTuple):
    target: str
    title: str
    depth: int


def read_epub(archive: Archive) -> Document:
    package_path = _package_path(archive)
    package = archive.xml(package_path)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    paths = {key: _resolve(package_path, item.get("href", "")) for key, item in items.items()}
    spine = [ref for ref in package.iterfind("{*}spine/{*}itemref") if ref.get("idref") in items]
    _refuse_drm(archive, {paths[ref.get("idref")] for ref in spine})
    sheets = [path for path in paths.values() if path.lower().endswith(".css") and path in archive]
    classes = class_looks("".join(archive.read(path).decode(errors="replace") for path in sheets))

    document = Document([], " ".join((package.findtext("{*}metadata//{*}title") or "").split()))
    places: dict[str, int] = {}
    characters = 0
    for ref in spine:
        path, item = paths[ref.get("idref")], items[ref.get("idref")]
        if path in places or item.get("media-type", "").startswith("image/"):
            continue
        if path not in archive:
            document.doubts.append(f"{archive.name} lists the page {path} but doesn't hold it.")
            continue
        page = read_page(parse_page(archive.read(path), archive.name), classes)
        characters += sum(len(block.text) for block in page.blocks + page.matter)
        check_length(characters, archive.name)
        aside = document.back if document.blocks else document.front
        aside += page.matter
        if ref.get("linear") == "no" or "nav" in item.get("properties", "").split():
            aside += page.blocks
        elif page.blocks or not page.matter:
            start = places[path] = len(document.blocks)
            places.update((f"{path}#{anchor}", start + index) for anchor, index in page.anchors.items())
            document.blocks += page.blocks
            if page.blocks:
                page.blocks[0].apart = True
    entries = next((found for key in items if (found := list(_entries(archive, items[key], paths[key])))), [])
    document.blocks = _with_headings(document.blocks, entries, places)
    return document


def _package_path(archive: Archive) -> str:
    if "META-INF/container.xml" in archive:
        for root in archive.xml("META-INF/container.xml").iter("{*}rootfile"):
            return str(root.get("full-path", ""))
    return next((name for name in archive.members() if name.endswith(".opf")), "META-INF/container.xml")


def _resolve(base: str, href: str) -> str:
    path, mark, anchor = unquote(href).partition("#")
    return (
        (posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base) + mark + anchor
    )


def _refuse_drm(archive: Archive, pages: set[str]) -> None:
    # Fonts alone are often encrypted, in books that anyone may read.
    if "META-INF/encryption.xml" in archive:
        references = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if any(unquote(reference.get("URI", "")) in pages for reference in references):
            raise InputError(f"{archive.name} is protected by DRM. Import a copy that has none.")


def _entries(archive: Archive, item: Element, path: str) -> Iterator[_Entry]:
    is_ncx = "dtbncx" in item.get("media-type", "")
    if path not in archive or not (is_ncx or "nav" in item.get("properties", "").split()):
        return
    root = parse_page(archive.read(path), archive.name)
    if is_ncx:
        for point in root.iter("{*}navPoint"):
            for content in point.iterfind("{*}content"):
                title = point.findtext("{*}navLabel/{*}text") or ""
                yield _Entry(_resolve(path, content.get("src", "")), title, _depth(point, "navPoint") + 1)
    else:
        for link in next(root.iter("{*}nav"), root).iter("{*}a"):
            yield _Entry(_resolve(path, link.get("href", "")), "".join(link.itertext()), _depth(link, "li"))


def _depth(element: Element, tag: str) -> int:
    return sum(local_name(ancestor) == tag for ancestor in element.iterancestors())


def _with_headings(blocks: list[Block], entries: list[_Entry], places: dict[str, int]) -> list[Block]:
    # Where a part's page is only a picture, it and its first chapter point at one block: the last one stands.
    at = {places[e.target]: e for e in entries if places.get(e.target, len(blocks)) < len(blocks)}
    levels = Counter((entry.depth, blocks[index].level) for index, entry in at.items() if blocks[index].level)
    level_at_depth = {depth: level for (depth, level), _ in reversed(levels.most_common())}
    result = []
    for index, block in enumerate(blocks):
        entry = at.get(index)
        if entry and entry.title.strip() and not any(near.level for near in blocks[index : index + 2]):
            level = level_at_depth.get(entry.depth, max(1, entry.depth))
            if _heads(block, entry.title):
                block.level, block.listed = level, False
            elif len(at) > 1:  # one entry alone is a converter's "Start"
                result.append(Block(" ".join(entry.title.split()), level))
        result.append(block)
    return result


def _heads(block: Block, title: str) -> bool:
    if (label := read_label(block.text)) and (label.sure or not label.title):
        return True
    if not is_title(block.text):
        return False
    own, listed = (re.sub(r"\W", "", plain_key(text)) for text in (block.text, title))
    return own == listed or (own in listed and not read_label(title))

"""The zip files that .docx and .epub are, and the XML inside, read within limits."""

import io
import unicodedata
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from novelmem.errors import InputError
from novelmem.manuscript.records import MAX_LINES

Element = Any  # lxml ships no types

# Word's markup is up to ten times its text, so this is room for the longest book allowed.
MAX_EXPANDED_BYTES = 300_000_000
# Real books deflate to a tenth or a fiftieth.
_MAX_RATIO, _SUSPECT_BYTES = 200, 70_000_000
_SAFE = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": True}


class Archive:
    def __init__(self, file: zipfile.ZipFile, name: str) -> None:
        self.name = name
        self._file = file
        self._members = {_key(member.filename): member for member in file.infolist()}
        self._expanded = 0

    def __contains__(self, member: str) -> bool:
        return _key(member) in self._members

    def members(self) -> list[str]:
        return self._file.namelist()

    def read(self, member: str) -> bytes:
        if member not in self:
            raise InputError(f"{self.name} is damaged: it has no {member}. Export it again.")
        info = self._members[_key(member)]
        if info.flag_bits & 1:
            raise InputError(f"{self.name} is password-protected. Save a copy without the password.")
        self._expanded += info.file_size
        inflated = info.file_size > max(_SUSPECT_BYTES, _MAX_RATIO * info.compress_size)
        if inflated or self._expanded > MAX_EXPANDED_BYTES:
            raise InputError(
                f"{self.name} expands past the limit for an archive ({MAX_EXPANDED_BYTES // 10**6} MB of "
                f"markup, or {_MAX_RATIO} times its size). Export it again, or divide it."
            )
        with self._file.open(info) as stream:
            # With a size, the stream stops inflating there even if the header lied.
            return stream.read(info.file_size)

    def xml(self, member: str) -> Element:
        return parse_xml(self._without_entities(member))

    def paragraphs(self, member: str) -> Iterator[Element]:
        """Word's paragraphs, each as it closes. The caller clears it, so the whole tree is never held."""
        data = self._without_entities(member)
        if data.count(b"</w:p>") + data.count(b"<w:p/>") > MAX_LINES:
            raise InputError(
                f"{self.name} is over the limit of {MAX_LINES:,} paragraphs. Divide it into several books."
            )
        for _, element in etree.iterparse(io.BytesIO(data), tag="{*}p", **_SAFE):
            yield element

    def _without_entities(self, member: str) -> bytes:
        data = self.read(member)
        if b"<!ENTITY" in data:
            raise InputError(f"{self.name} defines XML entities, which are never expanded. Export it again.")
        return data


def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data.lstrip(), etree.XMLParser(**_SAFE))


def local_name(element: Element) -> str:
    """The tag without its namespace; "" for a comment or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _key(member: str) -> str:
    # Archives made on Windows and macOS disagree with their own manifests in these ways.
    return unicodedata.normalize("NFC", member).replace("\\", "/").lstrip("/").casefold()

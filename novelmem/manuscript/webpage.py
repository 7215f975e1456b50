"""HTML and XHTML pages, alone or from an EPUB."""

import html.entities
import re
from dataclasses import dataclass, field, replace

from lxml import etree

from novelmem.manuscript.archive import Element, local_name, parse_xml
from novelmem.manuscript.emphasis import Run, emphasised
from novelmem.manuscript.encoding import decode
from novelmem.manuscript.paragraphs import blocks_of
from novelmem.manuscript.private import TAG
from novelmem.manuscript.prose import unwrap
from novelmem.manuscript.records import SCENE_BREAK, Block, Document

_BLOCK = re.compile(
    r"h[1-6r]|p|div|li|[uod]l|d[dt]|t[rdh]|table|pre|body|section|article|aside|nav|main|header|footer|hgroup"
    r"|blockquote|figure|figcaption|caption|center|address"
)
_UNSEEN = frozenset({"head", "script", "style", "rt", "rp", "svg", "template"})
_PAGE_NUMBER = re.compile(r"\b(?:pagebreak|page-?num(?:ber)?|pageno)\b", re.I)
_NOT_STORY = re.compile(
    r"\b(?:cover|(?:half)?titlepage|copyright-page|dedication|toc|landmarks|loi|imprint|colophon|appendix"
    r"|acknowledgments|glossary|bibliography|(?:foot|end|rear)notes?)\b"
)
_DECLARATIONS = {
    "italic": re.compile(r"font-style\s*:\s*(?:italic|oblique)"),
    "bold": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"),
    "centred": re.compile(r"text-align\s*:\s*center"),
}
_TAGS = {"i": "italic", "em": "italic", "cite": "italic", "b": "bold", "strong": "bold", "center": "centred"}


@dataclass
class Page:
    blocks: list[Block] = field(default_factory=list)
    anchors: dict[str, int] = field(default_factory=dict)  # an id, and the block that it is at or before
    matter: list[Block] = field(default_factory=list)  # what the markup says isn't story


def read_webpage(data: bytes, name: str) -> Document:
    root = parse_page(data, name)
    page = read_page(root, {})
    return Document(page.blocks, " ".join((root.findtext(".//{*}title") or "").split()), back=page.matter)


def parse_page(data: bytes, name: str) -> Element:
    text = re.sub(r"^\s*<\?xml[^>]*>", "", decode(data, name))
    text = TAG.sub(lambda tag: html.escape(tag[0]), text)  # as an element it would vanish
    # HTML's named characters are unknown to an XML parser that loads no DTD.
    text = re.sub(r"&(\w{2,32};)", _character_reference, text)
    try:
        return parse_xml(text.encode())
    except etree.XMLSyntaxError:
        text = re.sub(r"<(?:title|script|style)\b[^<>]*/>", "", text)  # in HTML these would never close
        parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
        root = etree.fromstring(text.encode() or b" ", parser)
        return etree.Element("html") if root is None else root


def _character_reference(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(c)};" for c in html.entities.html5.get(match[1], "")) or f"&amp;{match[1]}"


def class_looks(css: str) -> dict[str, frozenset[str]]:
    """The classes that mean italic, bold or centred: converters use them in place of tags."""
    looks: dict[str, frozenset[str]] = {}
    for rule in css.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        for selector in re.split(r"[,{;]|\*/", selectors):
            if simple := re.fullmatch(r"\w*\.[\w-]+", selector.strip()):
                looks[simple[0]] = looks.get(simple[0], frozenset()) | _declared(declarations)
    return looks


def _declared(declarations: str) -> frozenset[str]:
    return frozenset(look for look, pattern in _DECLARATIONS.items() if pattern.search(declarations))


@dataclass(frozen=True)
class _Context:
    looks: frozenset[str] = frozenset()
    level: int = 0
    unseen: bool = False
    matter: bool = False
    link: bool = False
    preformatted: bool = False


def read_page(root: Element, classes: dict[str, frozenset[str]]) -> Page:
    inline = "".join(style.text or "" for style in root.iter("{*}style"))
    reader = _PageReader(classes | class_looks(inline) if inline else classes)
    for event, element in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        if event == "start":
            reader.open(element)
        elif event == "end":
            reader.close(element)
        else:
            reader.add(element.tail)
    reader.flush()
    return reader.page


class _PageReader:
    def __init__(self, classes: dict[str, frozenset[str]]) -> None:
        self.page = Page()
        self._classes = classes
        self._contexts = [_Context()]
        self._runs: list[Run] = []
        self._unlinked = False  # a paragraph that is all link is an entry in a table of contents

    def open(self, element: Element) -> None:
        tag = local_name(element).lower()
        if _BLOCK.fullmatch(tag):
            self.flush()
        for anchor in filter(None, (element.get("id"), element.get("name"))):
            self.page.anchors.setdefault(anchor, len(self.page.blocks))
        self._contexts.append(self._context(element, tag))
        if tag == "br":
            self._runs.append(Run("\n"))
        elif tag == "hr" and not self._contexts[-1].matter:
            self.page.blocks.append(Block(SCENE_BREAK))
        elif tag == "img" and (self._contexts[-1].level or len(element.get("alt", "")) == 1):
            self.add(element.get("alt"))  # a heading or a drop capital that was drawn
        if tag:
            self.add(element.text)

    def close(self, element: Element) -> None:
        if _BLOCK.fullmatch(local_name(element).lower()):
            self.flush()
        self._contexts.pop()
        self.add(element.tail)

    def add(self, text: str | None) -> None:
        context = self._contexts[-1]
        if not text or context.unseen:
            return
        if not context.preformatted:
            inner = unwrap(text.split("\n"))
            text = re.sub(r"[ \t]+", " ", " " * text[0].isspace() + inner + " " * text[-1].isspace())
        self._unlinked = self._unlinked or (not context.link and bool(text.strip()))
        self._runs.append(Run(text, "italic" in context.looks, "bold" in context.looks and not context.level))

    def flush(self) -> None:
        if self._runs:
            context = self._contexts[-1]
            text = re.sub(" {2,}", " ", emphasised(self._runs))
            listed = not self._unlinked and not context.level
            blocks = blocks_of(Block(text, context.level, display="centred" in context.looks, listed=listed))
            (self.page.matter if context.matter else self.page.blocks).extend(blocks)
        self._runs, self._unlinked = [], False

    def _context(self, element: Element, tag: str) -> _Context:
        outer = self._contexts[-1]
        role = " ".join(value for key, value in element.items() if re.search("(?:[}:]type|^role)$", key))
        classes = element.get("class", "")
        looks = outer.looks | _declared(element.get("style", "")) | ({_TAGS[tag]} if tag in _TAGS else set())
        # An unclosed page marker takes in the text after it, which must not vanish with it.
        page_number = (
            _PAGE_NUMBER.search(f"{role} {classes}") and not len(element) and len(element.text or "") < 12
        )
        selectors = [f"{prefix}.{name}" for name in classes.split() for prefix in ("", tag)]
        return replace(
            outer,
            looks=looks.union(*(self._classes.get(selector, ()) for selector in selectors)),
            level=int(tag[1]) if re.fullmatch("h[1-6]", tag) else outer.level,
            unseen=outer.unseen or tag in _UNSEEN or bool(page_number and not re.fullmatch(r"h\d|p", tag)),
            matter=outer.matter or bool(_BLOCK.fullmatch(tag) and _NOT_STORY.search(role)),
            link=outer.link or (tag == "a" and element.get("href") is not None),
            preformatted=outer.preformatted or tag == "pre",
        )

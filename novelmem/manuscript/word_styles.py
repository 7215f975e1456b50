"""Word's styles and automatic numbering: what a paragraph looks like but doesn't say."""

import re
from collections.abc import Callable

from novelmem.language.numerals import to_chinese, to_roman
from novelmem.manuscript.archive import Element, local_name

Properties = dict[str, str]

_SPELLINGS: dict[str, Callable[[int], str]] = {
    "upperRoman": to_roman,
    "lowerRoman": lambda number: to_roman(number).lower(),
    "upperLetter": lambda number: chr(ord("A") + (number - 1) % 26),
    "lowerLetter": lambda number: chr(ord("a") + (number - 1) % 26),
}


def attribute(element: Element, name: str = "val") -> str:
    """Strict and transitional files differ in their namespace, so only the local name counts."""
    if element is None:
        return ""
    return next((str(value) for key, value in element.items() if key.rpartition("}")[2] == name), "")


def properties(element: Element) -> Properties:
    """The settings in a `pPr` or an `rPr`. Those under a tracked change are the old ones, and are left."""
    found = {}
    for child in () if element is None else element:
        name = local_name(child)
        if name == "numPr":
            found.update(properties(child))
        elif name:
            found[name] = attribute(child)
    return found


def is_on(settings: Properties, name: str) -> bool:
    return settings.get(name, "0") not in ("0", "false", "off", "none")


def whole_number(text: str, default: int = 0) -> int:
    return int(text) if re.fullmatch(r"\d{1,5}", text) else default


class Styles:
    def __init__(self, root: Element) -> None:
        self._own: dict[str, Properties] = {}
        self._resolved: dict[str, Properties] = {}
        for style in () if root is None else root.iterfind("{*}style"):
            own = properties(style.find("{*}pPr")) | properties(style.find("{*}rPr"))
            # Ids are translated in other languages' Word; the built-in names are not.
            own["name"] = attribute(style.find("{*}name")).lower()
            own["basedOn"] = attribute(style.find("{*}basedOn"))
            if level := re.fullmatch(r"(?:heading|标题) ?([1-9])", own["name"]):
                own["outlineLvl"] = str(int(level[1]) - 1)
            self._own[attribute(style, "styleId")] = own

    def get(self, style: str) -> Properties:
        """A style's settings, with those that it inherits."""
        if style not in self._resolved:
            settings: Properties = {}
            ancestor = style
            for _ in range(20):  # a damaged file may base a style on itself
                own = self._own.get(ancestor, {})
                settings, ancestor = own | settings, own.get("basedOn", "")
            if not settings and (level := re.fullmatch(r"(?i)heading([1-9])", style)):
                settings["outlineLvl"] = str(int(level[1]) - 1)
            self._resolved[style] = settings
        return self._resolved[style]


class Numbering:
    """Counts as Word does, since a heading such as "Chapter 3" may be nowhere in the file's text."""

    def __init__(self, root: Element) -> None:
        self._levels: dict[str, dict[int, Properties]] = {}
        self._lists: dict[str, str] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        if root is None:
            return
        for scheme in root.iterfind("{*}abstractNum"):
            self._levels[attribute(scheme, "abstractNumId")] = {
                whole_number(attribute(level, "ilvl")): properties(level)
                for level in scheme.iterfind("{*}lvl")
            }
        for use in root.iterfind("{*}num"):
            self._lists[attribute(use, "numId")] = attribute(use.find("{*}abstractNumId"))
            for start in use.iterfind("{*}lvlOverride/{*}startOverride"):
                depth = whole_number(attribute(start.getparent(), "ilvl"))
                self._restarts[attribute(use, "numId"), depth] = whole_number(attribute(start), 1)

    def next_label(self, settings: Properties) -> str:
        use, depth = settings.get("numId", ""), whole_number(settings.get("ilvl", ""))
        scheme = self._lists.get(use, "")
        levels = self._levels.get(scheme, {})
        if depth not in levels or levels[depth].get("numFmt") == "bullet":
            return ""
        counts = {above: count for above, count in self._counts.get(scheme, {}).items() if above <= depth}
        following = counts[depth] + 1 if depth in counts else whole_number(levels[depth].get("start", ""), 1)
        counts[depth] = self._restarts.pop((use, depth), following)
        self._counts[scheme] = counts

        def spelled(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            form = levels.get(level, {}).get("numFmt", "")
            spell = to_chinese if re.match("chinese|japanese|taiwanese", form) else _SPELLINGS.get(form, str)
            return "" if form == "none" else spell(counts.get(level, 1))

        return re.sub(r"%([1-9])", spelled, levels[depth].get("lvlText", "")[:80]).strip()

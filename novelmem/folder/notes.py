"""Reads MEMORY.md, the author's own entries, however they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from novelmem.folder.markdown import Line, lines_of, plain
from novelmem.text import bare, digest, one_line

PREFIXES = ("DEC", "PREF", "FACT", "POLICY")
_SPELLINGS = {
    "from": ("from", "since", "从", "自", "起"),
    "until": ("until", "till", "至", "止", "截至"),
    "reveal": ("reveal", "revealed", "reveal in", "reveal at", "揭晓", "揭曉", "揭示"),
    "known by": ("known by", "known to", "知情", "知情者", "知情人"),
    "stores": ("store", "stores"),
    "tags": ("tags", "tag", "标签", "標籤"),
    "keys": ("keys", "关键词"),
    "type": ("type", "类型"),
    "retired": ("retired", "已废弃"),
    "merge": ("merge",),
    "split": ("split",),
    "rename": ("rename",),
    "ignore": ("ignore",),
}
_FIELDS = {bare(spelling): name for name, spellings in _SPELLINGS.items() for spelling in spellings}
_KEY = "|".join(
    sorted((s.replace(" ", "[ _-]?") for ss in _SPELLINGS.values() for s in ss), key=len, reverse=True)
)
_CHAPTER = (
    r"(?:(?:chapter|chap|ch)\.?\s*)?\d+(?::\d+)?[a-z]?\b|第\s*\w{1,8}?\s*[章回]|chapter\s+[a-z-]+"
    r"|(?:prologue|preface|epilogue|interlude|letter|extra|afterword)(?:-\d+)?|楔子|序章|尾声"
)
_PAIR = re.compile(rf"(?i)\s*({_KEY})\s*(?:[:：=]\s*(.*)|\s*({_CHAPTER})\s*)", re.DOTALL)
_SPOKEN = re.compile(r"(?i)\s*(known[ _-]?(?:by|to))\s+(.+)")
_BETWEEN = re.compile(rf"(?i)(?<!\\)[;；|]|[,，](?=\s*(?:{_KEY})(?:\s*[:：=]|\s+\w))")
_GROUP = re.compile(r"(?<!\\)[(\[{（【]((?:\\.|[^\\()\[\]{}（）【】]){1,2000}+)[)\]}）】]")
_LOOSE = re.compile(
    rf"(?i)(?<![A-Za-z\\])(?:(from|until|reveal|揭晓)\s*[:：=]\s*({_CHAPTER})"
    rf"|(known[ _-]?by|知情者?|tags|标签)\s*[:：=]\s*([^;；|]+?)(?=$|[;；|]|\s(?:{_KEY})\s*[:：=]))[,;，；|]?"
)
_ID = re.compile(
    rf"(?i)[\[(【`]*((?:{'|'.join(PREFIXES)})[-_ –]?(?=[a-f]*\d)[0-9a-f]+(?:-\d+)*)\b[\])】`]*[\s:：.—–-]*"
)
_TAG = re.compile(r"(?<![^\s。，])[#＃]([^\W\d][\w-]*)")
_PIN = re.compile(r"(\S+)=(c[0-9a-f]{6})")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~（）【】：；，、＃])")


@dataclass
class Entry:
    line: int
    last_line: int
    section: str  # the heading that it stands under
    id: str = ""
    lines: list[str] = field(default_factory=list)
    verbatim: list[str] = field(default_factory=list)  # quoted lines, in which nothing is a field
    fields: dict[str, str] = field(default_factory=dict)
    pins: dict[str, str] = field(
        default_factory=dict
    )  # a chapter as typed -> its id, which survives renumbering
    text: str = ""

    def values(self, name: str) -> list[str]:
        pieces = re.split(r"(?<!\\)[,，、]", self.fields.get(name, ""))
        return [_ESCAPED.sub(r"\1", value) for piece in pieces if (value := piece.strip())]

    @property
    def retired(self) -> bool:
        return "retired" in self.fields or bare(self.section) in ("retired", "已废弃")


def parse_notes(markdown: str) -> list[Entry]:
    entries = [_finished(entry) for entry in list(_entries(markdown))]
    seen: set[str] = set()
    for entry in entries:
        # An entry typed with no id, or with another's, is known by its words.
        while not entry.id or entry.id in seen:
            entry.id = (
                f"{entry.id.partition('-')[0] or 'FACT'}-0{digest(bare(entry.text), entry.id)[:5]}".upper()
            )
        seen.add(entry.id)
    return [entry for entry in entries if bare(entry.text)]


def canonical_id(typed: str) -> str:
    """`fact 7` is FACT-007."""
    found = re.fullmatch(r"([A-Z]+?)[-_ –]?(\d[0-9A-F-]*)", typed.strip().upper())
    return f"{found[1]}-{found[2].zfill(3)}" if found else typed.strip().upper()


def _entries(markdown: str) -> Iterator[Entry]:
    section, header = "", list[str]()
    entry: Entry | None = None
    opener = previous = Line(0, "blank", "")
    for line, pins in _without_comments(markdown):
        if line.kind == "row" and line.text:
            cells = [plain(cell) for cell in line.text.split("|")]
            if previous.kind == "row" and header:
                yield _from_row(line, header, cells, section)
            else:
                header = cells
            entry = None
        elif _is_heading(line, entry):
            section, entry = line.text, None
        elif line.text or line.kind == "quote":
            if entry is None or not _continues(line, previous, opener, entry):
                entry, opener = Entry(line.number, line.number, section), line
                yield entry
            (entry.verbatim if line.kind == "quote" else entry.lines).append(line.text)
            entry.last_line = line.number
        if entry:
            entry.pins |= pins
        previous = line


def _without_comments(markdown: str) -> Iterator[tuple[Line, dict[str, str]]]:
    inside = False
    for line in lines_of(markdown):
        kept, pins = [], dict[str, str]()
        for piece in re.split(r"((?<!\\)<!--|-->)", line.text) if line.kind != "quote" else [line.text]:
            if piece == ("-->" if inside else "<!--"):
                inside = not inside
            elif inside:
                pins |= dict(_PIN.findall(piece))
            else:
                kept.append(piece)
        text = "".join(kept) if line.kind == "quote" else "".join(kept).strip()
        yield Line(line.number, line.kind, text, line.depth, line.marker), pins


def _is_heading(line: Line, entry: Entry | None) -> bool:
    if _ID.match(plain(line.text)):
        return False
    if line.kind != "text":
        return line.kind == "heading"
    bold = bool(re.fullmatch(r"\*\*[^*.。]{1,40}\*\*[:：]?", line.text))
    label = len(line.text) <= 30 and line.text.endswith((":", "：")) and not line.depth
    title = (
        entry is None
        and line.number <= 3
        and len(line.text) <= 60
        and not re.search(r"[.。!！?？)）\]]", line.text)
    )
    return bold or label or title


def _continues(line: Line, previous: Line, opener: Line, entry: Entry) -> bool:
    if _ID.match(plain(line.text)) and line.kind != "quote":
        return False
    if opener.kind == "heading" or line.depth > opener.depth or _fields_in(plain(line.text)):
        return True
    if line.kind == "item" or previous.kind == "blank":
        return False
    # Bare lines are one entry each, unless a sentence was wrapped.
    return (
        line.kind == "quote" or opener.kind == "item" or not re.search(r"[.。!！?？)）\]】]$", previous.text)
    )


def _from_row(line: Line, header: list[str], cells: list[str], section: str) -> Entry:
    entry = Entry(line.number, line.number, section)
    words = []
    for name, cell in zip([*header, *[""] * len(cells)], cells, strict=False):
        if cell.strip("-– ") and bare(name) in _FIELDS:
            entry.fields[_FIELDS[bare(name)]] = cell
        else:
            words.append(cell)
    entry.lines = [" ".join(words)]
    return entry


def _fields_in(text: str) -> dict[str, str] | None:
    """The fields, if the text holds nothing else."""
    fields = {}
    for piece in filter(str.strip, _BETWEEN.split(text)):
        if pair := _PAIR.fullmatch(piece) or _SPOKEN.fullmatch(piece):
            name, value = _FIELDS[bare(pair[1])], next(filter(None, pair.groups()[1:]), "").strip()
            if name in ("from", "until") and len(value) > 24:
                return None
            fields[name] = value
        elif bare(piece) in ("retired", "已废弃"):
            fields["retired"] = ""
        else:
            return None
    return fields or None


def _finished(entry: Entry) -> Entry:
    def take(found: dict[str, str] | None, otherwise: str) -> str:
        for name, value in (found or {}).items():
            entry.fields[name] = (
                f"{entry.fields[name]}, {value}" if name == "tags" and name in entry.fields else value
            )
        return "" if found else otherwise

    def take_loose(pair: re.Match[str]) -> str:
        return take({_FIELDS[bare(pair[1] or pair[3])]: (pair[2] or pair[4]).strip(" .。")}, "")

    kept = []
    for number, line in enumerate(map(plain, entry.lines)):
        if not number and line.startswith("~~"):
            entry.fields["retired"], line = "", line.replace("~~", "")
        if not number and (named := _ID.match(line)):
            entry.id, line = canonical_id(named[1]), line[named.end() :]
        if not number and re.fullmatch(r"~~.*~~.*", line):
            entry.fields["retired"], line = "", line.replace("~~", "")
        line = _GROUP.sub(lambda group: take(_fields_in(group[1]), group[0]), line)
        line = _TAG.sub(lambda tag: take({"tags": tag[1]}, ""), line)
        line = take(_fields_in(line), line) if number else line
        kept.append(_LOOSE.sub(take_loose, line))
    typed = re.sub(r" (?=[.,。，](?: |$))", "", one_line("\n".join(kept))).strip(" |:：;；")
    entry.text = "\n".join([_ESCAPED.sub(r"\1", typed), *entry.verbatim]).strip()
    return entry

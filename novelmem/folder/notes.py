"""Reads MEMORY.md, the author's own entries, however they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from novelmem.folder.markdown import Line, lines_of, plain
from novelmem.folder.note_fields import FIELDS, GROUP, LOOSE, fields_in
from novelmem.reading.rulings import VERBS
from novelmem.text import bare, digest, one_line

PREFIXES = ("DEC", "PREF", "FACT", "POLICY")
_ID = re.compile(
    rf"(?i)[\[(【`]*((?:{'|'.join(PREFIXES)})(?:[-_–]?| (?=\d+\s*[:：\])】]))(?=[a-f]*\d)[0-9a-f]+(?:-\d+)*)\b"
    r"[\])】`]*[\s:：.—–-]*"
)
_TAG = re.compile(r"(?<![^\s。，])[#＃]([^\W\d][\w-]*)")
_PIN = re.compile(r"(\S+)=(c[0-9a-f]{6})")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~（）【】：；，、＃])")


@dataclass
class Entry:
    line: int
    last_line: int
    headings: tuple[str, ...]  # that it stands under, the outermost first
    id: str = ""
    lines: list[str] = field(default_factory=list)
    verbatim: list[str] = field(default_factory=list)  # quoted lines, in which nothing is a field
    fields: dict[str, str] = field(default_factory=dict)
    pins: dict[str, str] = field(
        default_factory=dict
    )  # a chapter as typed -> its id, which survives renumbering
    text: str = ""
    path: str = "MEMORY.md"

    def values(self, name: str) -> list[str]:
        pieces = re.split(r"(?<!\\)[,，、]", self.fields.get(name, ""))
        return [_ESCAPED.sub(r"\1", value) for piece in pieces if (value := piece.strip())]

    @property
    def is_ruling(self) -> bool:
        """On names or on a finding. It steers the reader or the check, and is no memory of the story."""
        return not self.fields.keys().isdisjoint((*VERBS, "ruled finding"))

    @property
    def retired(self) -> bool:
        return "retired" in self.fields or any(
            bare(heading) in ("retired", "已废弃") for heading in self.headings
        )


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
    above, header = dict[int, str](), list[str]()
    entry: Entry | None = None
    opener = previous = Line(0, "blank", "")
    lines = list(_without_comments(markdown))
    title = _title([line for line, _ in lines])
    for line, pins in lines:
        section = tuple(above.values())
        if line.kind == "row" and line.text:
            cells = [plain(cell) for cell in line.text.split("|")]
            if previous.kind == "row" and header:
                yield _from_row(line, header, cells, section)
            else:
                header = cells
            entry = None
        elif line is title or _is_heading(line):
            depth = line.depth if line.kind == "heading" else 1 if line is title else 7
            above, entry = (
                {at: text for at, text in above.items() if at < depth} | {depth: plain(line.text)},
                None,
            )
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


def _title(lines: list[Line]) -> Line | None:
    """A bare first line that is no sentence, and that stands apart from what follows."""
    written = [line for line in lines if line.text][:2]
    if len(written) < 2 or written[0].kind != "text" or _ID.match(plain(written[0].text)):
        return None
    apart = written[1].kind != "text" or written[1].number > written[0].number + 1
    return written[0] if apart and re.fullmatch(r"[^.。!！?？)）\]]{1,60}", written[0].text) else None


def _is_heading(line: Line) -> bool:
    if _ID.match(plain(line.text)):
        return False
    if line.kind != "text":
        return line.kind == "heading"
    bold = bool(re.fullmatch(r"\*\*[^*.。!！]{1,30}\*\*[:：]?", line.text))
    return bold or (len(line.text) <= 30 and line.text.endswith((":", "：")) and not line.depth)


def _continues(line: Line, previous: Line, opener: Line, entry: Entry) -> bool:
    if _ID.match(plain(line.text)) and line.kind != "quote":
        return False
    if opener.kind == "heading" or line.depth > opener.depth or fields_in(plain(line.text)):
        return True
    if line.kind == "item" or previous.kind == "blank":
        return False
    # Bare lines are one entry each, unless a sentence was wrapped.
    wrapped = line.text[:1].islower() or len(previous.text.encode()) >= 60
    unended = not re.search(r"[.。!！?？)）\]】]$", previous.text)
    return line.kind == "quote" or opener.kind == "item" or (wrapped and unended)


def _from_row(line: Line, header: list[str], cells: list[str], section: tuple[str, ...]) -> Entry:
    entry = Entry(line.number, line.number, section)
    words = []
    for name, cell in zip([*header, *[""] * len(cells)], cells, strict=False):
        if cell.strip("-– ") and bare(name) in FIELDS:
            entry.fields[FIELDS[bare(name)]] = cell
        else:
            words.append(cell)
    entry.lines = [" ".join(words)]
    return entry


def _finished(entry: Entry) -> Entry:
    def take(found: dict[str, str] | None, otherwise: str) -> str:
        for name, value in (found or {}).items():
            entry.fields[name] = (
                f"{entry.fields[name]}, {value}" if name == "tags" and name in entry.fields else value
            )
        return "" if found else otherwise

    def take_loose(pair: re.Match[str]) -> str:
        return take({FIELDS[bare(pair[1] or pair[3])]: (pair[2] or pair[4]).strip(" .。")}, "")

    def take_group(group: re.Match[str]) -> str:
        # In "Captain Hale (retired) keeps the light", it is the captain who is.
        describes = bare(group[1]) == "retired" and re.match(r"\s*[\w,]", group.string[group.end() :])
        return take(None if describes else fields_in(group[1]), group[0])

    kept = []
    for number, line in enumerate(map(plain, entry.lines)):
        if not number and line.startswith("~~"):
            entry.fields["retired"], line = "", line.replace("~~", "")
        if not number and (named := _ID.match(line)):
            entry.id, line = canonical_id(named[1]), line[named.end() :]
        if not number and re.fullmatch(r"~~.*~~.*", line):
            entry.fields["retired"], line = "", line.replace("~~", "")
        line = GROUP.sub(take_group, line)
        line = _TAG.sub(lambda tag: take({"tags": tag[1]}, ""), line)
        line = take(fields_in(line), line) if number else line
        kept.append(LOOSE.sub(take_loose, line))
    typed = re.sub(r" (?=[.,。，](?: |$))", "", one_line("\n".join(kept))).strip(" |:：;；")
    entry.text = "\n".join([_ESCAPED.sub(r"\1", typed), *entry.verbatim]).strip()
    return entry

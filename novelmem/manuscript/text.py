"""Plain text and Markdown. One reader serves both, as authors type each into the other."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from novelmem.manuscript.encoding import visible
from novelmem.manuscript.headings import LONGEST_HEADING, read_label
from novelmem.manuscript.matter import is_boundary
from novelmem.manuscript.paragraphs import paragraphs, rejoin, wrap_width
from novelmem.manuscript.prose import is_scene_break, is_title
from novelmem.manuscript.records import SCENE_BREAK, Block, Document
from novelmem.manuscript.wording import HAN

HeadingTest = Callable[[str], object]

_HEADER = re.compile(
    r"\s*---[ \t]*\n([A-Za-z][\w-]*:.*\n(?:(?:[\w-]+:|[ \t#-]).*\n|\n){0,200}?)"
    r"(?:---|\.\.\.)[ \t]*\n"
)
_HASHES = re.compile(r"\s*([#＃]{1,6})(\s*)([^\s#＃].*)")
_UNDERLINE = re.compile(r"\s*(?:(={3,})|-{3,}|~{5,})")
_HTML_HEADING = re.compile(r"\s*<h([1-6])\b[^<>]*>(.+)</h\1>", re.I)
_ANCHOR = re.compile(r"<a (?:name|id)=[^<>]{1,200}>(?:</a>)?")
# A longer fence is likelier a whole chapter that was pasted in one.
_FENCE = re.compile(r"^(```.{0,30}\n(?:(?!```).{0,200}\n){1,40}+```)[ \t]*$", re.M)
# Pandoc's and LaTeX's marks for layout, which hold no word of the book.
_LAYOUT = re.compile(
    r"^(?:```\{=\w+\}\n\\\w+\n```|:::+(?: ?\{.{0,200}\}| \w+)?"
    r"|\\(?:newpage|pagebreak|clearpage)|&nbsp;)[ \t]*$",
    re.M,
)
_UNDERSCORES = re.compile(r"(?<![\w\\])(_{1,3})(?=[^\s_])([^_]{1,2000}?)(?<=[^\s\\])\1(?!\w)")


@dataclass(slots=True)
class _Run:
    """Lines with no blank between them, or one line that is a block by its own marks."""

    blanks: int
    lines: list[str] = field(default_factory=list)
    block: Block | None = None


def read_text(text: str, markdown: bool = False, is_heading: HeadingTest | None = None) -> Document:
    document = Document([])
    if header := _HEADER.match(text):
        text = text[header.end() :]
        document.front.append(Block(header[1].strip()))
        if title := re.search(r"(?mi)^title:(.*)", header[1]):
            document.title = title[1].strip(" \t\"'")
    if markdown:
        text = _without_comments(_LAYOUT.sub("", text), document)
        # Exporters escape punctuation that needs no escape, and mark line breaks with a backslash.
        text = re.sub(r"(?<=[^\n\\])\\(?=[.-])|(?<!\\)\\(?=[!\"'()\n])", "", text)
    runs: list[_Run] = []
    for position, piece in enumerate(_FENCE.split(visible(text))):
        runs += [_Run(0, block=Block(piece, listed=True))] if position % 2 else _runs(piece, is_heading)
    width = wrap_width([run.lines for run in runs])
    usual = _usual_blanks(runs)
    # Where every paragraph is indented, a line at the margin stands out as a centred one does.
    indents = Counter(line[0].isspace() for run in runs for line in run.lines)
    outdents = not width and indents[True] > 5 * indents[False]
    for run in runs:
        blocks = [run.block] if run.block else [Block(text) for text in paragraphs(run.lines, width)]
        blocks[0].apart = run.blanks > usual
        if outdents:
            flush = {line for line in run.lines if not line[0].isspace()}
            for block in blocks:
                block.display = block.text in flush
        document.blocks += blocks
    if not width:
        document.blocks = rejoin(document.blocks)
    for block in document.blocks:
        if "_" in block.text and not block.listed:
            block.text = _UNDERSCORES.sub(lambda m: f"{'*' * len(m[1])}{m[2]}{'*' * len(m[1])}", block.text)
    return document


def _without_comments(text: str, document: Document) -> str:
    """An author's comments aren't story, so they move to the back matter."""
    kept, position = [], 0
    while (start := text.find("<!--", position)) >= 0 and (end := text.find("-->", start + 4)) >= 0:
        kept.append(text[position:start])
        position = end + 3
        document.back.append(Block(text[start:position]))
    return "".join(kept) + text[position:]


def _usual_blanks(runs: list[_Run]) -> int:
    counts = Counter(run.blanks for run in runs[1:])
    if sum(len(run.lines) for run in runs) > 20 * len(runs):
        return 0
    return counts.most_common(1)[0][0] if counts else 1


def _runs(text: str, is_heading: HeadingTest | None) -> Iterator[_Run]:
    run = _Run(0)
    for raw in text.replace("\f", "\n" * 4).splitlines():
        line = raw.rstrip()
        block = _marked(line, is_heading) if line else None
        if line and block is None:
            run.lines.append(line.replace("\t", "    ", 1) if line[0] == "\t" else line)
            continue
        underline = _UNDERLINE.fullmatch(line) if block and not block.chosen else None
        if underline and len(run.lines) == 1 and (is_title(run.lines[0]) or read_label(run.lines[0])):
            block = Block(run.lines.pop().strip(), level=1 if underline[1] else 2)
        if run.lines:
            yield run
            run = _Run(0)
        if block:
            yield _Run(run.blanks, block=block)
        run.blanks = 0 if block else run.blanks + 1
    if run.lines:
        yield run


def _marked(line: str, is_heading: HeadingTest | None) -> Block | None:
    if len(line) > LONGEST_HEADING:
        return None
    block = None
    if is_scene_break(line) or re.fullmatch(r"\s*<hr ?/?>", line):
        block = Block(SCENE_BREAK)
    elif is_boundary(line):
        block = Block(line.strip())
    elif tagged := _HTML_HEADING.fullmatch(line):
        block = Block(tagged[2].strip() or line, level=int(tagged[1]))
    elif hashes := _HASHES.match(line):
        title = _ANCHOR.sub("", re.sub(r"\s+#+$|\s*\{[#.-][^{}]*\}$", "", hashes[3])).strip() or hashes[3]
        title = re.sub(r"^\[([^\[\]]+)\]\(#[^()]*\)$", r"\1", title)  # a link back to the contents
        # Without a space it may be a hashtag, or "#1 fan".
        if hashes[2] or len(hashes[1]) > 1 or HAN.match(title) or (title[0].isalpha() and read_label(title)):
            block = Block(SCENE_BREAK) if is_scene_break(title) else Block(title, level=len(hashes[1]))
    if is_heading and (is_heading(line) or is_heading(line.strip())):
        block = block or Block(line.strip())
        block.chosen = True
    return block

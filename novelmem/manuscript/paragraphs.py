"""Lines to paragraphs: hard wraps are undone, and verse keeps its lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from novelmem.manuscript.headings import read_label
from novelmem.manuscript.prose import (
    columns,
    ends_sentence,
    is_scene_break,
    is_title,
    starts_lower,
    starts_speech,
    unwrap,
)
from novelmem.manuscript.records import SCENE_BREAK, Block
from novelmem.manuscript.wording import HAN, is_matter

_NARROWEST, _WIDEST = 28, 170
_LIST_ITEM = re.compile(r"\s*(?:[-*+•>] |\d{1,3}[.)] |\|)")


def wrap_width(groups: list[list[str]]) -> int:
    """The column that these runs of lines were wrapped at, or 0 if each line is whole."""
    widths = sorted(columns(line) for group in groups for line in group)
    width = widths[len(widths) * 9 // 10] if widths else 0
    if not _NARROWEST <= width <= _WIDEST:
        return 0
    full = [line for group in groups for line in group[:-1] if columns(line) >= 0.75 * width]
    return width if full and sum(map(ends_sentence, full)) <= 0.6 * len(full) else 0


def paragraphs(lines: list[str], width: int) -> Iterator[str]:
    """The paragraphs in a run of lines that has no blank one."""
    start = 0
    for index, line in enumerate(lines):
        if len(lines) > 1 and _stands_alone(lines, index, width):
            yield from _prose(lines[start:index], width)
            yield line.strip()
            start = index + 1
    yield from _prose(lines[start:], width)


def _stands_alone(lines: list[str], index: int, width: int) -> bool:
    """Whether the line may be a heading that has no blank line around it."""
    line = lines[index]
    before = lines[index - 1] if index else ""
    after = lines[index + 1] if index + 1 < len(lines) else ""
    if width and len(line.strip()) > 50 and starts_lower(after):
        return False  # most lines of a wrapped book, settled before any pattern is tried
    label = read_label(line)
    if label is None and not is_matter(line):
        return False
    if label and label.sure and not label.numeral and not width:
        return True
    if starts_lower(after) and not (label and label.sure and not label.numeral and not label.title):
        return False
    if not width:
        return True
    runs_in = columns(before) >= 0.75 * width and not ends_sentence(before)
    runs_on = bool(after) and _is_full(line, after, width) and not read_label(after)
    if label and label.sure and not label.numeral and len(lines) > 3 and HAN.search(line):
        runs_on = False
    return not runs_on and not (runs_in and not read_label(before))


def _is_full(line: str, after: str, width: float) -> bool:
    """Whether the next line's first word would not have fitted."""
    word = after.lstrip()[:40].partition(" ")[0]
    return columns(line) + (4 if HAN.search(word) else len(word) + 1) >= width


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _prose(lines: list[str], width: int) -> Iterator[str]:
    if len(lines) < 2:
        yield from map(str.strip, lines)
        return
    joins = _joins(lines, width)
    whole = [[lines[0]]]
    for line, joined in zip(lines[1:], joins, strict=True):
        if joined:
            whole[-1].append(line)
        else:
            whole.append([line])
    texts = [unwrap(pieces) for pieces in whole]
    if _is_verse(texts, indented=bool(width) and all(map(_indent, lines))) or all(
        map(_LIST_ITEM.match, texts)
    ):
        yield "\n".join(texts)
    else:
        yield from texts


def _joins(lines: list[str], width: int) -> list[bool]:
    """For each line end but the last, whether it is only a wrap."""
    pairs = list(pairwise(lines))
    if not width:
        # One paragraph may have been pasted in from something wrapped.
        return [columns(a) >= 45 and starts_lower(b) and not ends_sentence(a) for a, b in pairs]
    margin = min(map(_indent, lines))
    lower = sum(starts_lower(b) for _, b in pairs)
    if lower >= 0.3 * len(pairs):
        width = min(width, max(map(columns, lines)))  # a quoted letter is wrapped narrower than the book
    elif (
        not HAN.search(lines[0]) and sum(_is_full(a, b, 0.9 * width) for a, b in pairs) <= len(pairs) / 2 < 20
    ):
        # Capitals down the margin are verse, unless the lines reach the far one.
        return [starts_lower(b) and not ends_sentence(a) for a, b in pairs]
    # Where paragraphs follow each other with no blank line, a nearly full line may end one too.
    crowded = any(
        ends_sentence(a) and not starts_lower(b) and not _is_full(a, b, 0.7 * width) for a, b in pairs
    )
    return [_is_wrap(a, b, width, margin, crowded) for a, b in pairs]


def _is_wrap(line: str, after: str, width: int, margin: int, crowded: bool) -> bool:
    if starts_lower(after) and not starts_speech(after):
        return True
    if not ends_sentence(line):
        if _indent(after) > margin and line.rstrip().endswith((":", "：")):
            return False
        return _is_full(line, after, 0.7 * width)
    if _indent(after) > margin and _indent(after) >= _indent(line):
        return False
    if (
        columns(after) < width / 2
        and is_title(after)
        and not ends_sentence(after.rstrip(".") if after.isupper() else after)
    ):
        return False
    if crowded and starts_speech(after) and line.rstrip().endswith(tuple('"”’」')):
        return False
    return _is_full(line, after, (0.97 if crowded else 0.7) * width)


def _is_verse(lines: list[str], indented: bool) -> bool:
    if not 1 < len(lines) <= 60 or any(columns(line) > 72 for line in lines):
        return False
    open_ended = sum(not ends_sentence(line) for line in lines[:-1])
    return open_ended > 0 and (indented or open_ended >= 0.5 * (len(lines) - 1))


def blocks_of(paragraph: Block) -> list[Block]:
    """A word processor's paragraph, which may hold line breaks, as the blocks that a reader sees."""
    if paragraph.level and _is_prose(paragraph.text):
        paragraph = replace(paragraph, level=0)
    if paragraph.level:
        text = " ".join(paragraph.text.split())
        if is_scene_break(text):
            return [Block(SCENE_BREAK)]
        return [replace(paragraph, text=text)] if text else []
    blocks: list[Block] = []
    for run in re.split(r"\n\s*\n", paragraph.text):
        for text in paragraphs([line for line in run.split("\n") if line.strip()], 0):
            text = SCENE_BREAK if is_scene_break(text) else re.sub(r"(?m)^#", r"\\#", text)
            blocks.append(replace(paragraph, text=text, apart=paragraph.apart and not blocks))
    return blocks


def _is_prose(text: str) -> bool:
    """A heading's style is easily left on for the paragraph after it."""
    return columns(text) > 140 and ends_sentence(text) and not read_label(text[:40])


def rejoin(blocks: list[Block]) -> list[Block]:
    """Undoes wrapping that made a paragraph of every line, as double spacing and pasting do."""
    width = wrap_width([[block.text for block in blocks]])
    cut_off = sum(
        columns(a.text) >= 0.75 * width and not ends_sentence(a.text) and _may_continue(b.text)
        for a, b in pairwise(blocks)
        if "\n" not in a.text  # verse is no wrapped line
    )
    if not width or cut_off < max(3, 0.3 * len(blocks)):
        return blocks
    runs: list[list[Block]] = []
    for block in blocks:
        last = runs[-1][-1] if runs else None
        plain = not (block.level or block.listed or block.apart or block.chosen or block.text == SCENE_BREAK)
        if last and plain and not (last.level or last.chosen) and _continues(last.text, block.text, width):
            runs[-1].append(block)
        else:
            runs.append([block])
    return [replace(run[0], text=unwrap([block.text for block in run])) for run in runs]


def _may_continue(line: str) -> bool:
    return starts_lower(line) or bool(HAN.match(line))


def _continues(line: str, after: str, width: int) -> bool:
    if not _is_full(line, after, 0.7 * width) or (ends_sentence(line) and read_label(after)):
        return False
    return _is_wrap(line, after, width, 0, crowded=True)

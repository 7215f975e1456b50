"""What surrounds a story and isn't part of it: a distributor's header and licence, and the title page."""

import re

from novelmem.manuscript.headings import read_label
from novelmem.manuscript.prose import is_title
from novelmem.manuscript.records import Block
from novelmem.manuscript.wording import is_matter, undecorated

_START = re.compile(r"\W{0,6}(?:START OF TH(?:E|IS) PROJECT GUTENBERG|END\W+THE SMALL PRINT)", re.I)
_END = re.compile(r"\W{0,6}END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.I)


def is_boundary(line: str) -> bool:
    return bool(_START.match(line) or _END.match(line))


def story_span(blocks: list[Block]) -> tuple[int, int]:
    """The blocks between Project Gutenberg's markers; all of them where there are none."""
    starts = [index + 1 for index, block in enumerate(blocks) if _START.match(block.text)]
    ends = [index for index, block in enumerate(blocks) if _END.match(block.text)]
    start = starts[0] if starts and (not ends or starts[0] <= ends[-1]) and starts[0] < len(blocks) else 0
    # Volumes that were joined into one file have a pair of markers each.
    last_start = max((index for index in starts if ends and index <= ends[-1]), default=start)
    return start, next((index for index in ends if index >= last_start), len(blocks))


def find_title(front: list[Block]) -> str:
    front = [block for block in front[:1000] if not block.listed]
    for block in front[:30]:
        if named := re.search(r"(?mi)^(?:title|书名|書名)\s*[:：]\s*(.{1,200})$", block.text[:1000]):
            return undecorated(named[1]).strip("《》")
    for block in front[:1]:
        if named := re.match(r"\W{0,3}《([^《》]{1,60})》", block.text):
            return named[1]
    prominent = [block for block in front[:10] if block.level or block.display]
    for block in prominent or front[:1]:
        line = block.text.partition("\n")[0]
        label = read_label(line)
        if (block.level or is_title(line)) and not is_matter(line) and not (label and label.sure):
            return undecorated(line)
    return ""

"""Text in <private> tags. The tags must reach the chapter whole, and nothing in them may become a heading."""

import re

from novelmem.manuscript.records import Block

TAG = re.compile(r"(?i)\\?[<＜][ \t]*(/?)[ \t]*private\b[^<>＞\n]{0,80}[>＞]")


def hide_headings(blocks: list[Block]) -> None:
    """A chapter's heading is shown everywhere, so none may lie between a pair of tags."""
    depth = start = 0
    for index, block in enumerate(blocks):
        for tag in TAG.finditer(block.text):
            if not tag[1]:
                start = start if depth else index + 1
                depth += 1
            elif depth and not (depth := depth - 1):
                for inside in blocks[start : index + 1]:
                    inside.listed = True


def splits_tag(line: str, after: str) -> bool:
    """Whether a wrap fell inside a tag, as it may in Chinese, which is wrapped at any character."""
    start = line.rfind("<", -10)
    return start >= 0 and ">" not in line[start:] and bool(TAG.match(line[start:] + after[:10]))

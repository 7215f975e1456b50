"""Text in <private> tags, which never enters an index, a prompt or an export."""

from novelmem.manuscript.private import TAG


def without_private(text: str) -> str:
    """Only the line ends of private text remain, so that line numbers still point into the file.

    A tag with no partner hides everything on its private side.
    """
    kept: list[str] = []
    depth = offset = 0
    for tag in TAG.finditer(text):
        piece, offset = text[offset : tag.start()], tag.end()
        kept.append(_blank(piece) if depth else piece)
        if tag[1] and not depth:
            kept = [_blank("".join(kept))]
        depth = max(0, depth + (-1 if tag[1] else 1))
    return "".join([*kept, _blank(text[offset:]) if depth else text[offset:]])


def has_unpaired_tag(text: str) -> bool:
    return sum(-1 if tag[1] else 1 for tag in TAG.finditer(text)) != 0


def without_comments(text: str) -> str:
    """Markdown comments are asides that no reader sees."""
    first, *rest = text.split("<!--")
    halves = (piece.partition("-->") for piece in rest)
    return first + "".join(_blank(aside) + after if end else f"<!--{aside}" for aside, end, after in halves)


def closed_in_each(texts: list[str]) -> list[str]:
    """Private text that runs across chapters gets tags of its own in each, as each is read alone."""
    closed, depth = [], 0
    for text in texts:
        opening = "<private>" * depth
        for tag in TAG.finditer(text):
            depth = max(0, depth + (-1 if tag[1] else 1))
        closed.append(opening + text + "</private>" * depth)
    return closed


def _blank(text: str) -> str:
    return "\n" * text.count("\n")

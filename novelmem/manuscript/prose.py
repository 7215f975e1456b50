"""What a line of text looks like: a sentence, a title or a scene break."""

import re

from novelmem.manuscript.private import splits_tag
from novelmem.manuscript.wording import HAN, plain_key, undecorated
from novelmem.manuscript.words import LISTS

_CLOSERS = "\"'”’»)]）】」』》*_ "
_OPENERS = "\"'“‘«([*_ "
_WIDE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
_ORNAMENT = re.compile(
    r"[\s\\]*(?:[*＊#＃~～§※⁂❦❧❖✦✧✱✻❀◆◇●○◎■□▲△☆★♦♠♥•∞][\s\\]*|[-‐–—―─━－=＝_+·<>/][\s\\]*)++"
    r"|[-~\s]*(?:o0o|oOo|ooo|xXx)[-~\s]*"
)


def ends_sentence(line: str) -> bool:
    text = line.rstrip()
    return text.rstrip(_CLOSERS).endswith(tuple(".!?…。！？")) or text.endswith(tuple('"”」』'))


def starts_lower(line: str) -> bool:
    return line.lstrip(_OPENERS)[:1].islower()


def starts_speech(line: str) -> bool:
    return line.lstrip().startswith(tuple('"“‘「『'))


def columns(line: str) -> int:
    """The line's width in a fixed-pitch font, where a Chinese character takes two places."""
    return len(line) if line.isascii() or len(line) > 1000 else len(line) + len(_WIDE.findall(line))


def is_scene_break(line: str) -> bool:
    if len(line) > 200 or not _ORNAMENT.fullmatch(line):
        return False
    # A dash alone is silence, or speech cut off.
    marks = re.sub(r"[\s\\]", "", line)
    return len(marks) > 2 or marks[0] not in "-‐–—―－=_+·<>/"


def is_title(text: str) -> bool:
    """Whether the text has the shape of a title: short, and neither a sentence nor the start of one."""
    if len(text) > 300:
        return False
    title = undecorated(text)
    if not re.search(r"\w", title) or plain_key(title) in LISTS["closings"] or title[0] in "[<!|":
        return False
    if text.startswith(("—", "--")) and not text.endswith(("—", "-")):
        return False  # the source of an epigraph
    if HAN.search(title):
        return len(title) <= 30 and title[-1] not in '。！？…，、：；”」』!?.,:;"' and "。" not in title
    if title[-1] in ",:;" or starts_lower(title) or text.rstrip(_CLOSERS).endswith(("-", "—")):
        return False
    if title.isupper():
        return not (starts_speech(title) and title.rstrip(_CLOSERS)[-1:] in "!?")
    words = title.split()
    if len(words) > 14:
        return False
    if not ends_sentence(title):
        return not re.search(r"[a-z]{4}[.!?] ", title)
    # With a full stop it needs a title's capitals, and enough of them not to be "Yes." or "Poor Tom!"
    long_words = [word for word in words if len(word) > 3]
    return not starts_speech(title) and len(long_words) > 1 and not any(map(starts_lower, long_words))


def unwrap(lines: list[str]) -> str:
    """Lines that were one, joined as each script joins them."""
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and not closes_up(pieces[-1], line):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def closes_up(line: str, after: str) -> bool:
    """Whether two lines join with no space: in Chinese, or at a dash that has none on its other side."""
    end, start = line[-4:], after[:4]
    if splits_tag(line, after) or _WIDE.search(end.rstrip("”’…—*")[-1:] + start.lstrip("“‘…—*")[:1]):
        return True
    return bool(re.search(r"[^\s-](?:-{1,3}|—)$", end) or re.match(r"(?:-{2,3}|—)[^\s-]", start))

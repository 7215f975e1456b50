"""File names: their order, and what is safe in one."""

import re
import unicodedata

from novelmem.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMERAL, parse_serial
from novelmem.manuscript.words import COUNTED, either

_NUMBER = re.compile(
    rf"(\d{{1,18}}|{CHINESE_NUMERAL}|\b{ENGLISH_NUMERAL})"
    rf"|(\b{either(COUNTED)}[ .-]+)([ivxlc]+)\b|^([ivxlc]+)(?=$|\.| -)"
)
_SEQUELS = "上中下"  # first, middle and last, which Unicode orders otherwise
_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 120  # bytes; file systems allow 255, and Windows limits the whole path

NaturalKey = tuple[tuple[tuple[int, int, str], ...], str]


def natural_key(name: str) -> NaturalKey:
    """Sorts `2` before `10` and `第九章` before `第十章`; `3a` and `3.5` fall between `3` and `4`."""
    stem = re.sub(r"\.[a-z][a-z0-9]{0,7}$", "", unicodedata.normalize("NFKC", name).casefold()).replace(
        "_", " "
    )
    tokens: list[tuple[int, int, str]] = []
    position = 0
    for match in _NUMBER.finditer(stem):
        number = parse_serial(match[1] or match[3] or match[4])
        if number is not None:
            tokens += _words(stem[position : match.start()] + (match[2] or ""), bool(tokens))
            inserted = re.search(r"\d[a-z]{1,3}$", stem[: match.start()])  # 3a1 follows 3a
            tokens.append((3 if inserted else 1, number, ""))
            position = match.end()
    return (*tokens, *_words(stem[position:], bool(tokens))), name


def _words(text: str, after_number: bool) -> list[tuple[int, int, str]]:
    if after_number and (insertion := re.match(r"\.$|[a-z]+", text)):
        # It comes after the chapter that it extends, whatever that chapter's title.
        rest = text[insertion.end() :]
        return [(3, 0, insertion[0]), *_words(rest, False)]
    words = " ".join(re.findall(r"[^\W_]+", text))
    words = re.sub("[上中下](?=$|[卷部篇册])", lambda match: str(_SEQUELS.index(match[0])), words)
    return [(2, 0, words)] if words else []


def safe_name(title: str) -> str:
    """A short stem that Linux, macOS and Windows all accept."""
    text = unicodedata.normalize("NFC", title[:1000])
    text = "".join(" " if c in '<>:"/\\|?*' or unicodedata.category(c)[0] == "C" else c for c in text)
    text = " ".join(re.sub(r"\.{2,}", " ", text).split()).lstrip(". -~")
    text = text[:60].encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip(". ")
    if _RESERVED.match(text):
        return f"_{text}"
    return text or "untitled"

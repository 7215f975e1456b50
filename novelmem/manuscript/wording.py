"""A line's words, without the marks, ornaments and brackets that authors put around headings."""

import re

from novelmem.manuscript.words import COUNTED, LISTS, NAMED, either

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff]")

# One character for one, so that a match's offsets hold in the author's own spelling.
FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2019: 0x27, 0x2013: 0x2D, 0x2014: 0x2D}
# Rules, geometric shapes, dingbats and emoji.
ORNAMENT = "[#＃*_=~～—–―·•※§⁂\u2500-\u27bf\ufe0f\U0001f300-\U0001faff-]"
_LEADING, _TRAILING = re.compile(rf"(?:{ORNAMENT}|[ >、])*"), re.compile(rf"(?:{ORNAMENT}| )*")
_MARKUP = re.compile(
    r"\\(?=[^\w\s])|\*+|(?<![^\W_])_+|_+(?![^\W_])|[<\[]/?(?:b|u|strong|em|center)[>\]]|</?i>"
)
_BRACKETS = {
    "【": "】",
    "[": "]",
    "{": "}",
    "〖": "〗",
    "〔": "〕",
    "(": ")",
    "（": "）",
    "<": ">",
    "《": "》",
    "［": "］",
}
SEPARATORS = " .:,;|/)-、。·•―─_~"
_SPACED_OUT = re.compile("^" + either(" ".join(word) for word in [*COUNTED, *NAMED] if len(word) > 3), re.I)
_MATTER_OPENING = re.compile(rf"(?:original )?{either(LISTS['matter_openings'])}(?![a-z])")


def undecorated(line: str) -> str:
    """The line without Markdown's marks or the ornaments around it."""
    text = " ".join(_MARKUP.sub("", line).split())
    text = _TRAILING.sub("", _LEADING.sub("", text, 1)[::-1], 1)[::-1]
    return _SPACED_OUT.sub(lambda match: match[0].replace(" ", ""), text) if text[1:2] == " " else text


def plain_key(line: str) -> str:
    """A line as the word lists spell it."""
    text = unbracketed(undecorated(line)).translate(FOLD).casefold().strip(SEPARATORS)
    return text.replace(" ", "") if HAN.search(text) else text


def is_matter(line: str) -> bool:
    """Whether this heads a page that isn't story, such as the acknowledgments."""
    if len(line) > 80:
        return False
    key = plain_key(line)
    return key in LISTS["matter"] or key in LISTS["contents"] or bool(_MATTER_OPENING.match(key))


def unbracketed(text: str) -> str:
    closer = _BRACKETS.get(text[:1])
    if closer is None or closer not in text:
        return text
    inside, _, after = text[1:].partition(closer)
    return f"{inside.strip()} {after.strip()}".strip()

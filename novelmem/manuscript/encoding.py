"""Bytes to text. The encodings that English and Chinese books come in are few, so each is tried."""

import codecs
import re
import unicodedata

from novelmem.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NAMES = {
    "gb18030": "GB18030 (GBK)",
    "cp950": "Big5",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
}
_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")
_SAMPLE = 32_768
_PUNCTUATION = frozenset("，。、！？：；“”‘’「」『』《》（）【】…—–\u3000\xa0")
# Where Western text has a letter outside ASCII: in a word, and in the word's own case.
_WESTERN = re.compile(
    r"(?<=[A-Za-z])[ß-öø-ÿœ]{1,2}(?![^\x00-\x7f’”—…])|(?<![a-z\x80-\xff])[À-ÖØ-öø-ÿ](?=[A-Za-z ])|[£©°½«»]"
)


def decode(data: bytes, name: str) -> str:
    """A text file's content, with \\n line ends and no byte order mark."""
    return decode_with_doubts(data, name)[0]


def decode_with_doubts(data: bytes, name: str) -> tuple[str, list[str]]:
    if data.startswith(_SIGNATURES) or (data[:1] == b"\0" and not data.strip(b"\0")):
        raise _not_text(name)
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    if not encoding and b"\0" in data:
        encoding = "" if _padded(data) else _guess(data, ["utf-16-le", "utf-16-be"], name)
        data = data if encoding else data.replace(b"\0", b"")
    doubts = []
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        encoding = encoding or _guess(data, ["utf-8", *_NAMES], name)
        text = _decode_damaged(data, encoding)
        if damaged := text.count("\ufffd"):
            doubts.append(f"{name} has {damaged:,} damaged characters, shown as \ufffd.")
    if encoding in _NAMES:
        doubts.append(f"{name} isn't UTF-8, and was read as {_NAMES[encoding]}. Check that it looks right.")
    elif encoding and not encoding.startswith("utf"):
        doubts.append(f"The encoding of {name} was guessed as {encoding}. Check that it looks right.")
    if _mostly_controls(text[:_SAMPLE]):
        raise _not_text(name)
    # Files that were joined together have a mark at each join; DOS editors end a file with ^Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text, doubts


def visible(text: str) -> str:
    """Text that looks the same is spelled the same: one form for accents and spaces, and nothing unseen."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))


def _not_text(name: str) -> InputError:
    return InputError(f"{name} isn't text in any known encoding. Save it as UTF-8 text and try again.")


def _padded(data: bytes) -> bool:
    """Whether the zero bytes are only padding or strays in text, as downloads and crashes leave."""
    text = data.rstrip(b"\0")
    sample = text[:_SAMPLE].decode(errors="replace")
    if len(text) > 100 and text.count(0) < 0.01 * len(text) and sample.count("\ufffd") < 2:
        return True
    return len(text) > 3 and b"\0" not in text and len(data) - len(text) > 1


def _mostly_controls(text: str) -> bool:
    return len(_CONTROL.findall(text.rstrip("\0"))) > 0.02 * len(text) + 1


def _decode_damaged(data: bytes, encoding: str) -> str:
    if encoding != "utf-8":
        return data.decode(encoding, "replace")
    # Stray bytes in UTF-8 are mostly Windows punctuation that was pasted in.
    text = data.decode("utf-8", "surrogateescape")
    if re.search("[\u4e00-\u9fff]", text):
        return data.decode("utf-8", "replace")
    return text.translate(
        {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
    )


def _guess(data: bytes, encodings: list[str], name: str) -> str:
    """The encoding that gives the likeliest text. General detectors misjudge short files; this doesn't."""
    first = re.search(rb"[^\x01-\x7f]", data)
    start = max(0, first.start() - 64) // 2 * 2 if first else 0
    sample = data[start : start + _SAMPLE]
    scores = {encoding: _likelihood(sample, encoding) for encoding in encodings}
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= 0.6:
        return best
    from charset_normalizer import from_bytes

    match = None if b"\0" in sample else from_bytes(sample).best()
    if match is not None and match.coherence > 0.2 and match.encoding != "ascii":
        return match.encoding
    if scores[best] < 0.3 or b"\0" in sample:
        raise _not_text(name)
    return best


def _likelihood(sample: bytes, encoding: str) -> float:
    """The share of the telling characters that are ordinary ones."""
    text = sample.decode(encoding, "replace")
    if _mostly_controls(text):
        return 0.0
    wide = encoding.startswith("utf-16")
    telling = [character for character in text if wide or not character.isascii()]
    if not telling:
        return 0.0
    if encoding == "utf-8":
        # Other encodings are seldom valid UTF-8 for long, and never for the longer sequences.
        valid = sum(1 if character > "\u07ff" else 0.7 for character in telling if character != "\ufffd")
        return min(1.1, 1.25 * valid / len(telling))
    marks = sum(character in _PUNCTUATION or character.isascii() for character in telling)
    if encoding in ("cp1252", "mac_roman"):
        share = (marks + sum(map(len, _WESTERN.findall(text)))) / len(telling)
        return share if encoding == "cp1252" else 0.9 * share
    common = sum(map(_is_common_han, telling))
    # An accent and the letter after it make one Chinese character, stranded in a Western word.
    stranded = len(
        re.findall(r"(?<=[A-Za-z])[^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f][a-z]", text)
    )
    return (marks + common - stranded) / len(telling) * (0.95 if wide else 1.0)


def _is_common_han(character: str) -> bool:
    """GB2312 and Big5 each put their few thousand everyday characters in one range."""
    return (
        b"\xb0\xa1" <= character.encode("gb2312", "ignore") <= b"\xd7\xf9"
        or b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
    )

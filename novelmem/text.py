"""Measures of text that hold in both languages."""

import hashlib
import re
import unicodedata

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_HAN = re.compile(f"[{HAN}]")
WORD = re.compile(rf"[^\W_{HAN}]+(?:['’][a-z]+)?")
_PIECE = re.compile(r"['’]?[A-Za-z]{1,8}|\d|\n+|[.,?!。，？！：][\"“”]?|\S")
_STOP = re.compile(r"[。！？\n]|(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?][\"”’]?(?=\s)")
_SAMPLE = 200_000


def digest(*parts: object) -> str:
    joined = "\0".join(map(str, parts))
    return hashlib.blake2b(joined.encode(errors="replace"), digest_size=12).hexdigest()


def has_han(text: str) -> bool:
    return bool(_HAN.search(text))


def language_of(text: str) -> str:
    middle = text[max(0, (len(text) - _SAMPLE) // 2) :][:_SAMPLE]
    return "zh" if len(_HAN.findall(middle)) > len(WORD.findall(middle)) else "en"


def count_words(text: str) -> int:
    """Length as authors count it: words, and each Chinese character as one."""
    return len(WORD.findall(text)) + len(_HAN.findall(text))


def estimate_tokens(text: str) -> int:
    """Errs high for today's tokenizers, and is the same on every machine."""
    return len(_PIECE.findall(text))


def bare(text: str) -> str:
    """Letters and digits only, so that markup, wrapping and quote marks don't decide a match."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def one_line(text: str) -> str:
    unwrapped = re.sub(rf"(?<=[{HAN}，。！？；：“”])\n+(?=[{HAN}，。！？；：])", "", text)
    return " ".join(unwrapped.split())


def clip(text: str, characters: int) -> str:
    """At most this many characters, cut at the end of a sentence or a word where there is one."""
    if len(text) <= characters:
        return text
    head = text[: characters - 1]
    ends = [stop.end() for stop in _STOP.finditer(head)]
    if ends and ends[-1] > characters // 2:
        return head[: ends[-1]].rstrip()
    return (head.rsplit(" ", 1)[0] if " " in head[characters // 2 :] else head) + "…"


class Quotes:
    """Finds quotes in a text, whatever its markup, spacing and quote marks."""

    def __init__(self, text: str) -> None:
        letters = [(letter, at) for at, character in enumerate(text) for letter in bare(character)]
        self._bare = "".join(letter for letter, _ in letters)
        self._offsets = [at for _, at in letters]

    def find(self, quote: str) -> tuple[int, int] | None:
        wanted = bare(quote)
        at = self._bare.find(wanted) if wanted else -1
        return (self._offsets[at], self._offsets[at + len(wanted) - 1] + 1) if at >= 0 else None

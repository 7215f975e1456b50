"""How Chinese shows that words are given again on purpose."""

import re
from collections import Counter

from novelmem.text import HAN

LEAD = 60  # characters before the passage in which to look
_AGAIN = "[念读讀背诵誦唱吟]|[复複][述誦]|重[复複]|想起|[记記]起|[记記]得|回[想响響荡蕩忆憶]|浮[现現]|一字不[差落漏]"
_TEXT = (
    "信|[诏詔]|[遗遺][言书書]|口[诀訣]|誓|[预預]言|那[句段番几幾行]|字[条條]"
    "|[写寫][着著道]|[诗詩词詞歌书書]曰|[录錄]音"
)
QUOTES_AGAIN = re.compile(f"{_AGAIN}|{_TEXT}")
# Without quotation marks, it takes the very sentence before to announce them.
LEADS_IN = re.compile(
    rf"(?:(?:{_AGAIN}|{_TEXT})[^。！？]*(?:[：:]|——)|(?:{_AGAIN})[^。！？]*(?:{_TEXT}|一遍)[^。！？]*。)\W*\Z"
)
_CLAUSE = re.compile(f"[{HAN}]+")


def is_verse(text: str) -> bool:
    """Nearly all its clauses have one length."""
    lengths = Counter(map(len, _CLAUSE.findall(text)))
    return lengths.total() >= 4 and max(lengths[size] for size in (3, 4, 5, 7)) >= 0.75 * lengths.total()

"""How English shows that words are given again on purpose."""

import re

LEAD = 200  # characters before the passage in which to look
_AGAIN = (
    r"re-?read\w*|read|reading|recit\w+|repeat\w*|quot\w+|echo\w*|s[au]ng|sing\w*|chant\w*|inton\w+"
    r"|remember\w*|recall\w*|by heart|word for word|came back to|replay\w*"
)
_TEXT = r"letter|note|message|words|lines|inscription|prophecy|oath|vow|prayer|telegram|verse|rhyme|recording"
QUOTES_AGAIN = re.compile(rf"(?i)\b(?:{_AGAIN}|{_TEXT})\b")
# Without quotation marks, it takes the very sentence before to announce them.
LEADS_IN = re.compile(
    rf"(?i)(?:\b(?:{_AGAIN}|{_TEXT})\b[^.!?]*(?::|--|—)|\b(?:{_AGAIN})\b[^.!?]*\b(?:{_TEXT}|again)\b[^.!?]*\.)\W*\Z"
)


def is_verse(text: str) -> bool:
    """Short lines that start with capitals and mostly don't end a sentence, as wrapped prose has not."""
    lines = [line.strip(" \t\"“”'‘’_*\\") for line in text.splitlines() if line.strip()]
    if len(lines) < 3:
        return False
    short = sum(len(line) < 60 and line[:1].isupper() for line in lines)
    return short >= 0.7 * len(lines) and sum(not line.endswith((".", "?", "!")) for line in lines) * 3 >= len(
        lines
    )

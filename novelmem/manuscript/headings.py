"""What one line says about itself. Whether it really is a heading is for the sequence to decide."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from novelmem.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMERAL, parse_serial
from novelmem.manuscript.records import Heading
from novelmem.manuscript.wording import FOLD, HAN, SEPARATORS, unbracketed, undecorated
from novelmem.manuscript.words import COUNTED, LISTS, MEASURES, NAMED, either

LONGEST_HEADING = 400
_ROMAN = r"(?:[ivxlcdm]{1,15}\b(?!')|[Ⅰ-ⅿ]{1,4})"
_NUMBER = rf"(?:\d{{1,6}}(?:st\b|nd\b|rd\b|th\b)?|{ENGLISH_NUMERAL}|{_ROMAN})"
_HAN_NUMBER = rf"(?:\d{{1,6}}|{CHINESE_NUMERAL})"
_HAN_PARTS = either(word for word, kind in MEASURES.items() if kind == "part")

_COUNTED = re.compile(
    rf"({either(COUNTED)})(?:[ .:#_-]+(?:the |no\. ?|number )?|(?=\d))({_NUMBER}|last\b)(\.\d\b|[a-z]\b)?",
    re.I,
)
_ORDINAL_FIRST = re.compile(
    rf"(?:the )?({_NUMBER}(?<=st|nd|rd|th)|last|final) ({either([*COUNTED, *NAMED])})\b", re.I
)
_MEASURED = re.compile(rf"第 ?({_HAN_NUMBER}) ?({either(MEASURES)})|([卷章]) ?[之第]?({_HAN_NUMBER})")
_NAMED = re.compile(
    rf"(?:the |an? )??({either(NAMED)})(?![a-z'])"
    rf"(?:[ #]*[(之]?({_NUMBER}|{CHINESE_NUMERAL})(?:\)|$|(?=[.:、]| -)|(?<![a-z])(?= )))?",
    re.I,
)
_BARE = re.compile(rf"({_NUMBER}|{CHINESE_NUMERAL})", re.I)
_WORD = re.compile(rf"([^\W\d_]{{2,20}})\.? #?({_NUMBER})", re.I)
_PREFIX = re.compile(
    rf"((?:[^。!?,“”\"]{{1,30}}?[ 》】\]]|正文|第{_HAN_NUMBER}{_HAN_PARTS}) ?)"
    rf"(?=第 ?{_HAN_NUMBER} ?[章回节節话話])"
    r"|(\d{1,5}[.、] ?)(?=第|chapter )"
    r"|((?:part|book|volume|vol)\b.{1,60}?[ ,.:-]+)(?=(?:chapter|ch)\b)"
    r"|(\w[^\"“”]{0,60}?(?: -|[,:|]) )(?=chapter )",
    re.I,
)
# Forms that mean nothing on one line, but mark chapters when they recur and count. Each has the words
# that recur, the number, and the measure word if there is one.
_RECURRING = [
    re.compile(form, re.I)
    for form in (
        rf"((?:[^.!?\"“”]{{1,60}} |[^\"“”]{{1,60}}\()?chapter )({_NUMBER})()\b\)?",
        r"(c|no\. ?)(\d{1,5})()(?=$|[ .:-]\D)",
        rf"([^。!?,“”\"]{{1,20}}第|)({_HAN_NUMBER})([章回])(?=$|[ :、.])",
        rf"(第|其)({_HAN_NUMBER})([\u4e00-\u9fff]?)(?=$|[ :·])",
        r"()(\d{1,4})()(?=[\u4e00-\u9fff])(?![年月日号點点时分秒])",
    )
]
_HAS_CLUE = re.compile(rf"\d|{CHINESE_NUMERAL}|[A-Za-zⅠ-ⅿＡ-ｚ]|{either(word[0] for word in NAMED)}")


@dataclass(frozen=True)
class Label:
    """A line read as a heading, with the evidence that the line alone gives."""

    kind: str
    number: int | None
    title: str
    family: str  # headings that count together: "chapter", "回", "arabic", "word:day"
    sure: bool = True  # false where it could as well be prose, a list item or a page number
    part: str = ""  # a part's heading on the same line
    numeral: str = ""  # as written, where the number has no known word beside it


def parse_heading(line: str) -> Heading | None:
    """The kind, number and title of a labelled heading; None for a title alone, or for prose."""
    label = read_label(line)
    if label is None or (label.numeral and not label.sure):
        return None
    return Heading(label.kind, label.number, label.title)


def read_label(line: str) -> Label | None:
    return _read_label(line) if len(line) <= LONGEST_HEADING and _HAS_CLUE.search(line) else None


@lru_cache(maxsize=1024)
def _read_label(line: str) -> Label | None:
    text = unbracketed(undecorated(line))
    folded = text.translate(FOLD)
    if prefix := _PREFIX.match(folded):
        inner = _labelled(text[prefix.end() :], folded[prefix.end() :])
        if inner and inner.kind == "chapter":
            outer = _labelled(text[: prefix.end()], folded[: prefix.end()])
            if outer is None:
                return replace(inner, sure=inner.sure and prefix[0].strip() == "正文")
            if outer.kind == "part":
                return replace(inner, part=text[: prefix.end()].strip(SEPARATORS))
    return (
        _labelled(text, folded)
        or _bare(text, folded)
        or _unknown_word(text, folded)
        or _recurring(text, folded)
    )


def _title(text: str, folded: str, start: int) -> str:
    return text[len(folded) - len(folded[start:].lstrip(SEPARATORS)) :].strip()


def _labelled(text: str, folded: str) -> Label | None:
    if match := _MEASURED.match(folded):
        return _measured(text, folded, match)
    if match := _COUNTED.match(folded):
        word, numeral, suffix = match[1].lower(), match[2], match[3] or ""
    elif match := _ORDINAL_FIRST.match(folded):
        word, numeral, suffix = match[2].lower(), match[1], ""
    else:
        return _named(text, folded)
    kind, number = COUNTED.get(word) or NAMED.get(word), parse_serial(numeral)
    title, rest = _title(text, folded, match.end()), folded[match.end() :]
    if kind is None or (number is None and numeral.lower() not in ("last", "final")):
        return None
    punctuated = not rest or rest.lstrip()[:1] in tuple(".:-|(")
    if not punctuated and (match.re is _ORDINAL_FIRST or _is_sentence(title) or title[:1].islower()):
        return None
    if suffix.startswith("."):
        # Chapter 12.5 lies between two chapters, and shifts neither.
        return Label("interlude" if suffix == ".5" else kind, None, title, "chapter")
    sure = not _is_sentence(title) and not text[0].islower() if title else not text.endswith(",")
    if (match.re is _ORDINAL_FIRST and numeral[0].islower()) or (rest[:1] == "," and "," in title):
        sure = False
    return Label(kind, number, title, "chapter" if kind == "chapter" else word, sure)


def _is_sentence(title: str) -> bool:
    if HAN.search(title):
        return len(title) > 50 or "。" in title[:-1] or (len(title) > 20 and title[-1] in "。”，")
    words = title.split()
    lower = sum(word[0].islower() for word in words)
    return len(words) > 6 and lower > 0.6 * len(words) and (title[-1] in '.,!?"”’' or len(words) > 20)


def _measured(text: str, folded: str, match: re.Match[str]) -> Label | None:
    measure, number = match[2] or match[3], parse_serial(match[1] or match[4])
    title, rest = _title(text, folded, match.end()), folded[match.end() :]
    if number is None:
        return None
    kind = MEASURES[measure]
    glued = bool(title) and rest[0] not in " .:|-、·_(【《"
    run_on = glued and (rest[0] in LISTS["run_on"] or rest[0] == ",")
    is_sentence = "。" in title[:-1] or (
        title.endswith("。") and (run_on or measure != "章" or len(title) > 12)
    )
    if glued and (match[3] or is_sentence or len(title) > 30 or (run_on and re.search("[,:;]", rest))):
        return None
    family = "chapter" if measure.startswith("章") else measure
    sure = not (run_on or _is_sentence(title) or (glued and (family != "chapter" or "," in rest)))
    return Label(kind, number, title, family, sure and not title.endswith("。"))


def _named(text: str, folded: str) -> Label | None:
    if HAN.match(folded) and folded.replace(" ", "") in NAMED:
        text = folded = folded.replace(" ", "")
    match = _NAMED.match(folded)
    if match is None or match[1].lower() not in NAMED:
        return None
    word, title, rest = match[1].lower(), _title(text, folded, match.end()), folded[match.end() :]
    punctuated = not title or rest.lstrip()[0] in ".:-|(·、【《" or bool(match[2])
    if _is_sentence(title) or (title and word.startswith("author's note")):
        return None
    if HAN.match(word):
        glued_extra = word.startswith("番外") and not re.search("[,。]", rest)
        if not (punctuated or rest[0] == " " or glued_extra) or title.endswith("。"):
            return None
    elif not punctuated and (word in LISTS["everyday"] or title[-1] in ".,!?" or not _could_follow(title)):
        return None
    number = parse_serial(match[2]) if match[2] else None
    sure = not (word in LISTS["everyday"] and rest.startswith(".") and not text.isupper())
    return Label(NAMED[word], number, title, NAMED[word], sure)


def _could_follow(title: str) -> bool:
    return not title[0].islower() or title.startswith(("to the ", "by "))


def _bare(text: str, folded: str) -> Label | None:
    match = _BARE.match(folded)
    number = parse_serial(match[1]) if match else None
    if match is None or number is None:
        return None
    numeral, title, rest = text[: match.end()], _title(text, folded, match.end()), folded[match.end() :]
    family = _numeral_family(match[1])
    if re.match(r"[.:,/-]\d|[,;']|-[^\W\d]", rest) and not (
        family == "arabic" and re.match(r"-[^\W\d]", rest)
    ):
        return None
    if title and rest[0] not in SEPARATORS and not (numeral.startswith("0") and HAN.match(title)):
        return None
    if _is_sentence(title) or (not title and rest.strip() not in ("", ".", ")", "、", ":")):
        return None
    punctuated = not title or rest.lstrip()[0] in ".:-|)、·_"
    if family == "arabic":
        is_year = 1500 <= number <= 2999 and not rest.startswith((".", "、"))
        sure = not is_year and (punctuated or _opens_title(title))
    elif family == "roman":
        sure = number < 400 and (punctuated or (len(numeral) > 1 and numeral.isupper()))
        sure = sure and (numeral.isupper() or (numeral.islower() and number < 40))
    else:
        sure = punctuated or family == "chinese"
    return Label("chapter", number, title, family, sure, numeral=numeral)


def _opens_title(title: str) -> bool:
    return not title[0].islower() and title.split()[0].lower().strip(".,") not in LISTS["units"]


def _numeral_family(numeral: str) -> str:
    if numeral[0].isdecimal():
        return "arabic"
    if re.fullmatch(CHINESE_NUMERAL, numeral):
        return "chinese"
    return "roman" if re.fullmatch(_ROMAN, numeral, re.I) else "english"


def _unknown_word(text: str, folded: str) -> Label | None:
    """A book may count in any word: "Day 3", "TALE IV. The Mill"."""
    match = _WORD.match(folded)
    number = parse_serial(match[2]) if match else None
    if match is None or number is None or not text[0].isupper() or match[1].lower() in LISTS["captions"]:
        return None
    title, rest = _title(text, folded, match.end()), folded[match.end() :]
    if rest and (rest.lstrip()[0] not in ".:-" or _is_sentence(title)):
        return None
    # "Room 101" and "Henry V" are titles. Only a Roman numeral between a word and a title must be a count.
    sure = bool(title) and match[2].isupper() and _numeral_family(match[2]) == "roman" and rest[0] == "."
    return Label("chapter", number, title, f"word:{match[1].lower()}", sure, numeral=match[2])


def _recurring(text: str, folded: str) -> Label | None:
    """The book's name before each "Chapter 3", or a count such as 第三夜, "C3" and 3章."""
    if len(text) > 100 or text.endswith((".", ",", ";", "。", "，", "”", '"')):
        return None
    match = next(filter(None, (form.match(folded) for form in _RECURRING)), None)
    if match is None or (number := parse_serial(match[2])) is None:
        return None
    title = _title(text, folded, match.end())
    # A title may come first, and then only "chapter" recurs.
    words = "chapter " if re.search(r"(?i)\(chapter $", match[1]) else match[1].lower()
    if _is_sentence(title) or re.search(r"\b(?:end|of|on|in|to|for|see) chapter $", words):
        return None
    return Label("chapter", number, title, f"word:{words}{match[3]}", False, numeral=match[2])

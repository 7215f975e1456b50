"""English names as the text spells them, whether or not the reader took them for names."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from novelmem.continuity.excuses import sentence_at
from novelmem.continuity.roll import NEAR, Naming, Use
from novelmem.language.english.names import lexicon
from novelmem.language.english.slips.namesakes import KINDS, PLACED, suspicions
from novelmem.language.wordlists import weights
from novelmem.reading.leaf import Leaf

_WORD = r"(?:[OD]['’])?[A-ZÀ-Þ][a-zß-ÿ]+(?:-?[A-Z][a-zß-ÿ]+)*"
_STOPPED = "|".join(
    f"(?<=\\b{short})"
    for short in ("Mr", "Mrs", "Ms", "Dr", "St", "Mme", "Mlle", "Prof", "Rev", "Col", "Capt", "Lt")
)
_RUN = re.compile(
    rf"(?<![^\W_])(?<!['’-]){_WORD}(?:(?:(?:{_STOPPED})\.)?[ \n](?:[A-Z]\. )*{_WORD})*(?![^\W_]|-[a-z]|['’]t\b)"
)
_SIGNED = re.compile(r"\b[A-Z]{3,} [A-Z]{3,}\b")
_ABOARD = re.compile(r"(?:\b(?:aboard|on board(?: of)?|deck of) the [_*]?|\bthe [_*])$")
_WORDS = re.compile(_WORD)
_OPENS = re.compile(r"(?:^|[.!?:—“‘\"(\n]|--)[\W_]*$")
_OWNED = r"(?:\b(?:the|his|her|my|our|your|their)|['’]s)(?: [\w-]+){0,3}?"
_NOUN = "|".join(KINDS)
_NOUN_BEFORE = re.compile(
    rf"(?i)(?:{_OWNED}|\ban?(?: [\w-]+){{0,3}}?) ({_NOUN}),?(?: (?:(?:was|is) )?(?:called|named|christened))?"
    r"(?: (?:the|old|young|little|poor))? [\W_]{0,2}$"
)
_NOUN_AFTER = re.compile(
    rf"(?i)[_*”’]?,(?: as| who was)?(?: (?:the )?\w+(?=['’]s))? ?{_OWNED} ({_NOUN})\b(?!['’-])"
)
_LOWER = re.compile(r"\b[a-z]{3,}")
_AT = re.compile(r"\b(?:at|in|near|into|reached|towards?) (?:the )?$")
_NOUN_REACH = 45  # characters


def _uses(leaf: Leaf) -> Iterator[Use]:
    text = leaf.page.text
    yield from _signatures(text)
    nouns = [(word.start(), NEAR + KINDS[word[0]]) for word in _LOWER.finditer(text) if word[0] in KINDS]
    for run in _RUN.finditer(text):
        words = list(_WORDS.finditer(text, *run.span()))
        first = words[0][0].lower()
        if first in lexicon.FUNCTION_WORDS or (
            lexicon.is_ordinary(first)
            and first not in lexicon.TITLES
            and _OPENS.search(text[max(0, run.start() - 6) : run.start()])
            and not (words[1:] and words[1][0].lower() in lexicon.HEADS)
        ):
            words = words[1:]
        if not words:
            continue
        start, title = words[0].start(), ""
        while words[1:] and (lexicon.title_of(words[0][0]) or words[0][0].lower() in lexicon.TITLE_MODIFIERS):
            title = words.pop(0)[0]
        if words[1:] or not lexicon.title_of(words[0][0]) or title:
            sentence, end = sentence_at(leaf, start), run.end()
            low, high = max(sentence.start, start - _NOUN_REACH), min(sentence.end, end + _NOUN_REACH)
            near = [noun for _, noun in nouns[bisect_left(nouns, (low,)) : bisect_left(nouns, (high,))]]
            noun = "ship" if _ABOARD.search(text, max(0, start - 18), start) else ""
            noun = noun or (_noun(text, start, end) if near else "")
            placed = _AT.search(text, max(0, start - 12), start) and text[end : end + 1] not in "'’"
            labels = (
                noun,
                noun and NEAR + noun,
                *near,
                title * bool(lexicon.title_of(title)),
                PLACED * bool(placed),
            )
            yield Use(
                " ".join(word[0] for word in words), start, end, tuple(dict.fromkeys(filter(None, labels)))
            )


def _signatures(text: str) -> Iterator[Use]:
    for found in _SIGNED.finditer(text):
        if not all(map(lexicon.is_ordinary, found[0].split())):
            yield Use(found[0].title(), *found.span())


def _noun(text: str, start: int, end: int) -> str:
    found = _NOUN_AFTER.match(text[end : end + 60].replace("\n", " ")) if "," in text[end : end + 2] else None
    found = found or _NOUN_BEFORE.search(text[max(0, start - 60) : start].replace("\n", " "))
    return KINDS.get(found[1].lower(), "") if found else ""


NAMING = Naming(
    uses=_uses,
    suspicions=suspicions,
    weights=weights("name_signs", "english"),
    nouns=KINDS,
    plain=lambda text: text.replace("İ", "I").lower().replace("’", "'").replace("\n", " "),
    explains=re.compile(
        r"\b(?:another|namesake|no relation|unrelated|confused? with|mis(?:spel|pronounc|call|print|heard|nam)\w+"
        r"|mist(?:ook|aken?)|spel(?:l|ls|led|t|ling)|pronounc\w+|alias|nicknam\w+|pseudonym|renam\w+|rechristen\w+"
        r"|(?:false|assumed|new|maiden|real|pen|stage|same|wrong|middle|pet|other) name|under the name|née"
        r"|call(?:s|ed|ing)? (?:him|her|my|them)sel\w+|changed? (?:\w+ ){1,2}name|formerly|promot\w+|disguis\w+"
        r"|pretend\w*|pos(?:ed|ing) as|now (?:called|known)|happened to be|name (?:wrong|right))\b"
    ),
    introduces=re.compile(
        r"\b(?:a certain|one|some|an?|no|new|(?:named|called|by the name of|name(?:'s| is| was))(?: the)?"
        r"|(?:an?|another|one|some) (?:[\w-]+,? ){0,3}?[\w-]+,|an? (?:\w+,? )?\w+-\w+|second) \W{0,2}$"
    ),
    describes=re.compile(
        r"\W{0,2}(?:,| was| is|--|—) ?(?:an?|another|one of)\b| (?:junior|senior|the younger|the elder)"
    ),
    recalls=re.compile(r"\b(?:had|remember\w*|recall\w*|recollect\w*|that (?:day|night|morning|evening))\b"),
    stop=re.compile(r"(?<!\bmr)(?<!\bmrs)(?<!\bdr)(?<!\bst)(?<!\b[a-z])[.!?][”\"']? |  "),
    reach=90,
)

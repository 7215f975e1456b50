"""English signs of person and tense in narration."""

import re

from novelmem.continuity.telling import Manner, Tense
from novelmem.language.wordlists import word_list

# Deeds of a moment, which no narrator states as a lasting truth.
_DEEDS = [entry.split() for entry in word_list("english", "slips/momentary_deeds")]
_TAGS = [
    ["says", "said"],
    ["replies", "replied"],
    ["cries", "cried"],
    *([f"{verb}s", f"{verb}ed"] for verb in ("ask", "answer", "whisper", "mutter", "murmur", "shout")),
]
_TENSES: dict[str, Tense] = {present: "present" for present, _ in _DEEDS + _TAGS}
_TENSES |= {past: "past" for _, past in _DEEDS + _TAGS}
_TAGGING = frozenset(form for forms in _TAGS for form in forms)
_NAME = r"(?:(?:Mrs?|Ms|Dr)\.? )?[A-Z][\w-]+(?: [A-Z][\w-]+)?"
_DEED = re.compile(rf"(?:Then )?(?:s?he|{_NAME}) (?:\w+ly )?(\w+)|({'|'.join(sorted(_TAGGING))}) {_NAME}")
_UNNAMED = re.compile(r"(?:Then )?(?:[Ss]he|[Hh]e|[a-z]+) ")
_HABIT = re.compile(
    r"(?i)\b(?:always|never|often|usually|sometimes|still|every|each|when(?:ever)?|if|nowadays|these days|to this day"
    r"|now|as I write|once|ago|yesterday|earlier|last)\b|\?"
)


def _tense(narration: str, named: bool) -> tuple[Tense, bool] | None:
    words = " ".join(narration.split())
    deed = _DEED.match(words)
    verb = deed and (deed[1] or deed[2])
    if not verb or verb not in _TENSES or not (named or _UNNAMED.match(words)) or _HABIT.search(words):
        return None
    return _TENSES[verb], verb in _TAGGING


_LEAD = r"\s(?:\w+ly\s)?"
MANNER = Manner(
    first_person=re.compile(r"\b(?:I(?!\.)|[Mm]y|me)\b"),
    own_deed=re.compile(rf"(?:Then )?I (?:\w+ly )?(?:{'|'.join(forms[1] for forms in _DEEDS + _TAGS)})\b"),
    inward=re.compile(
        rf"{_LEAD}(?:thought|thinks|f(?:elt|eels)|kn[eo]ws?|(?:wonder|remember|wish|suspect|dread|long)(?:ed|s)"
        r"|(?:reali[sz]|hop|notic|decid)e[ds])\b"
    ),
    unspoken=re.compile(
        rf"\s(?:secretly|privately|inwardly|silently (?:wished|hoped|wondered|resolved))\b|{_LEAD}"
        r"(?:wonder(?:ed|s) (?:if|whether|why|how|what)|th(?:ought|inks) (?:to (?:him|her)self|of how|about how)"
        r"|f(?:elt|eels) (?:a (?:pang|stab|surge|twinge|flicker|wave|rush)"
        r"|(?:his|her) (?:heart|stomach|throat|chest)))\b"
    ),
    guess=re.compile(
        r"(?i)\b(?:aloud|out loud|later|afterwards?|no doubt|perhaps|I (?:think|suppose|believe)|told)\b"
    ),
    quoting=re.compile(
        r"(?i)\b(?:thought|thinks|wrote|written|letter|diary|journal|note|read|reader|chapter|story)\b"
    ),
    tense=_tense,
)

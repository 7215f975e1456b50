"""What the words around one use of a name say about it."""

import re
from collections.abc import Iterator

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.runs import Run

_CUE_OF_PREVIOUS = {
    word: cue
    for cue, words in {
        "the": "the",
        "counted": "a an any every each some another no two three four several many few these those",
        "owned": "my your his its our their",
        "within": "in at near into across throughout through around outside inside beyond",
        "upon": "on upon from to of for toward towards",
        "with": "with told tell tells ask telling asking dear poor dearest married marry thank thanked",
        "senior": "old elder late",
        "thing": "aboard wielded unsheathed sheathed",
    }.items()
    for word in words.split()
}
_DETERMINERS = frozenset({"the", "his", "her", "my", "your", "our", "their"})
_OBJECT_OPENERS = _DETERMINERS | {
    "a",
    "an",
    "it",
    "him",
    "me",
    "up",
    "down",
    "to",
    "back",
    "out",
    "into",
    "at",
}
_INTRODUCTIONS = frozenset(
    {("name", "is"), ("name", "was"), ("call", "me"), ("my", "name's"), ("my", "name’s")}
)
_LIGHT_ADVERBS = frozenset({"never", "always", "just", "still", "only", "then", "also"})
_SETTLEMENTS = frozenset(
    {"city", "town", "village", "kingdom", "island", "land", "streets", "port", "province"}
)

# The stems of words after which `at` or `in` leads to a person, and after which `to` leads to a place.
_AIMED = re.compile(
    r"look|glanc|star[ei]|gaz|smil|grin|nod|glar|wink|laugh|frown|scowl|point|shout|yell|snap|peer|wav[ei]"
    r"|interest|believ|confid|trust|faith|bump|(?:ran|angry|mad|up|over|down|back)$"
)
_TRAVEL = re.compile(
    r"travel|sail|journey|mov|rid[ei]|driv|(?:go|goes|going|went|gone|rode|drove|road|train|miles)$"
)

_CALL_OPENS = re.compile(r"(?:[,“‘]|^[\"']|\s[\"'])\s*(?:(?:[Mm]y )?[Dd]ear )?$")
_APPOSITION = re.compile(r"(?:,| was| is)\s+(?:an?|the|his|her|my|their|our)\s+((?:[a-z-]+\s+){0,3}[a-z]+)")
_NOUN_BEFORE = re.compile(r"\b(?:his|her|my|your|their|our)\s+(?:[a-z]+\s+)?([a-z]+),\s+[*_]?$")
_PRONOUN = re.compile(
    r"\b(?:(?P<he>he|his|himself)|(?P<she>she|herself|her(?=\s+(?!the\b|an?\b|to\b|and\b)[a-z]))"
    r"|him|her|they|I|you)\b",
    re.I,
)


def is_subject(run: Run) -> bool:
    return not run.possessive and lexicon.is_finite_verb(_verb_after(run))


def is_addressed(text: str, run: Run) -> bool:
    """Whether a name within a speech is set off as one is in `Come here, Ada`."""
    closed = text.startswith((",", ".", "!", "?"), run.end)
    return closed and bool(_CALL_OPENS.search(text[max(0, run.start - 12) : run.start]))


def reads_as_name(text: str, run: Run) -> bool:
    """Whether a common word that opens a sentence is used as a name: `Will nodded`, not `Will you?`."""
    following, then = run.after
    if run.possessive or text.startswith(("’d", "'d", "’ll", "'ll"), run.end):
        return True
    if not following:
        return text.startswith((",", "!", "?", ".”", '."'), run.end)
    if following == "and":
        return then[:1].isupper() or then in ("I", "his", "her")
    verb = _verb_after(run)
    if lexicon.is_person_verb(verb) or lexicon.is_speech_verb(verb):
        return True
    # In `Red eyes watched`, the next word only looks like a verb.
    plural = verb.endswith("s") and verb not in ("is", "was", "has", "does")
    return is_subject(run) and (not plural or then in _OBJECT_OPENERS)


def cues_of(text: str, run: Run, quoted: bool) -> Iterator[str]:
    yield "uses"
    if not run.opens:
        yield "inside"
    if quoted:
        yield "quoted"
        if is_addressed(text, run):
            yield "addressed"
    if text[run.start - 1 : run.start] in ("*", "_") and text.startswith(("*", "_"), run.end):
        yield "italic"
    yield from filter(
        None, (_from_before(text, run), _from_article(run), _from_after(run), _from_apposition(text, run))
    )


def pronoun_cue(text: str, start: int, end: int) -> str | None:
    """`he` or `she`, for the first pronoun in a stretch that follows a name and holds no other."""
    found = _PRONOUN.search(text, start, min(end, start + 160))
    return found.lastgroup if found else None


def _verb_after(run: Run) -> str:
    first, second = run.after
    return second if first.endswith("ly") or first in _LIGHT_ADVERBS else first


def _from_before(text: str, run: Run) -> str | None:
    earlier, previous = run.before
    if cue := _CUE_OF_PREVIOUS.get(previous):
        return _from_preposition(run, cue) if cue in ("within", "upon") else cue
    if lexicon.is_speech_verb(previous) and not earlier:
        return "speaks"
    if previous in ("called", "named", "christened", "dubbed"):
        cue = _from_noun(earlier)
        return "named" if cue == "has" else cue
    if run.before in _INTRODUCTIONS and not run.possessive:
        return "named"
    if earlier in _DETERMINERS and (previous in lexicon.PEOPLE or not is_subject(run)):
        return _from_noun(previous)
    if lexicon.is_finite_verb(previous) and not run.possessive:
        return "object"
    if not previous and text.startswith((",", "."), run.end):
        noun = _NOUN_BEFORE.search(text[max(0, run.start - 40) : run.start])
        return _from_noun(noun[1]) if noun and noun[1] in lexicon.PEOPLE else None
    return None


def _from_preposition(run: Run, cue: str) -> str | None:
    earlier, previous = run.before
    if run.possessive or _AIMED.match(earlier):
        return None
    if previous == "of" and lexicon.HEADS.get(earlier) == "place":
        return "place" if earlier in _SETTLEMENTS else "towards"
    return "towards" if cue == "upon" and previous not in ("on", "of") and _TRAVEL.match(earlier) else cue


def _from_article(run: Run) -> str | None:
    """The word before `the`."""
    earlier, previous = run.before
    following = run.after[0]
    if previous != "the" or run.possessive or _is_qualifier(run):
        return None
    if lexicon.is_speech_verb(earlier) and (not following or following.endswith("ly")):
        return "speaks"
    if earlier in ("crossed", "cross", "crossing", "along") or _CUE_OF_PREVIOUS.get(earlier) == "within":
        return "within_the"
    return {"aboard": "thing", "board": "thing", "joined": "group", "join": "group"}.get(earlier)


def _from_after(run: Run) -> str | None:
    if run.possessive:
        return "has" if run.after[0] in lexicon.PERSON_NOUNS else "owns"
    if not is_subject(run):
        return "qualifies" if _is_qualifier(run) else None
    verb = _verb_after(run)
    if verb in ("said", "says", "asked", "asks", "replied", "replies", "whispered", "whispers"):
        return "speaks"
    return "acts" if lexicon.is_person_verb(verb) or lexicon.is_speech_verb(verb) else "subject"


def _is_qualifier(run: Run) -> bool:
    """As in `the Hale kitchen`."""
    following = run.after[0]
    if not following.islower() or following in lexicon.FUNCTION_WORDS or following.endswith(("ly", "ing")):
        return False
    return not is_subject(run) and (following not in lexicon.VERBS or run.before[1] in ("the", "a", "an"))


def _from_apposition(text: str, run: Run) -> str | None:
    """As in `Ilse, a fishing village on the coast`."""
    described = _APPOSITION.match(text, run.end)
    if (
        not described
        or _CUE_OF_PREVIOUS.get(run.before[1]) in ("within", "upon")
        or lexicon.is_speech_verb(run.before[1])
    ):
        return None
    noun = ""
    for word in described[1].split():
        if word in lexicon.FUNCTION_WORDS:
            break
        if noun and lexicon.is_finite_verb(word):
            return None  # a new clause
        noun = word
    return _from_noun(noun)


def _from_noun(noun: str) -> str | None:
    if noun in lexicon.PEOPLE:
        return lexicon.GENDERED_NOUNS.get(noun, "has")
    return lexicon.HEADS.get(noun)

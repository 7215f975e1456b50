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
        "with": "with told tell tells ask telling asking dear poor dearest married marry thank thanked",
        "thing": "aboard wielded unsheathed sheathed",
    }.items()
    for word in words.split()
}
_AIMED_AT = re.compile(
    r"(?:look|glanc|star|gaz|smil|grin|nod|glar|wink|laugh|frown|scowl|point|shout|yell|snap|peer|wav|interest"
    r"|believ|confid|trust|faith|ran$|bump|angry|mad$|eye|up$|over$|down$|back$)"
)
_TRAVEL = re.compile(
    r"(?:go|goes|going|went|gone|travel|sail|rode|ride|riding|mov|journey|road|train|miles|drove|driv)"
)
_CALLED = frozenset({"called", "named", "christened", "dubbed"})
_CALL_OPENS = re.compile(r"(?:[,“‘]|^[\"']|\s[\"'])\s*$")
_CALL_CLOSES = re.compile(r"[,.!?]")
_APPOSITION = re.compile(r"(?:,| was| is)\s+(?:an?|the|his|her|my|their|our)\s+((?:[a-z-]+\s+){0,3}[a-z]+)")
_NOUN_BEFORE = re.compile(r"\b(?:his|her|my|your|their|our|['’]s)\s+(?:[a-z]+\s+)?([a-z]+),\s+[*_]?$")
_PRONOUN = re.compile(
    r"\b(?:(he|his|himself)|(she|herself|her(?=\s+(?!the\b|an?\b|to\b|and\b)[a-z]))|(him|her|they|I|you))\b",
    re.I,
)


def is_subject(run: Run) -> bool:
    return not run.possessive and lexicon.is_finite_verb(_verb_after(run))


def reads_as_name(text: str, run: Run) -> bool:
    """Whether a common word that opens a sentence is used as a name is: `Will nodded`, not `Will you?`."""
    following, then = run.after
    if run.possessive or text.startswith(("’d", "'d", "’ll", "'ll"), run.end):
        return True
    if not following:
        return text.startswith((",", "!", "?", ".”", '."'), run.end)
    if following == "and":
        return then[:1].isupper()
    verb = _verb_after(run)
    # In `Red eyes watched`, the next word only looks like a verb.
    plural = verb.endswith("s") and verb not in ("is", "was", "has", "does")
    if plural and not (lexicon.is_person_verb(verb) or lexicon.is_speech_verb(verb)):
        return is_subject(run) and then in (
            "the",
            "a",
            "an",
            "his",
            "her",
            "it",
            "him",
            "me",
            "up",
            "to",
            "back",
            "out",
        )
    return is_subject(run)


def cues_of(text: str, run: Run, quoted: bool) -> Iterator[str]:
    yield "uses"
    if not run.opens:
        yield "inside"
    if quoted:
        yield "quoted"
        if _CALL_CLOSES.match(text, run.end) and _CALL_OPENS.search(text[max(0, run.start - 3) : run.start]):
            yield "addressed"
    if text[run.start - 1 : run.start] in ("*", "_") and text[run.end : run.end + 1] in ("*", "_"):
        yield "italic"
    yield from _from_before(text, run)
    yield from _from_after(text, run)


def pronoun_cue(text: str, start: int, end: int) -> str | None:
    """The gender of the first pronoun in a stretch that follows a name and holds no other."""
    found = _PRONOUN.search(text, start, min(end, start + 160))
    return None if not found or found[3] else "he" if found[1] else "she"


def _verb_after(run: Run) -> str:
    first, second = run.after
    adverb = first.endswith("ly") or first in ("never", "always", "just", "still", "only", "then", "also")
    return second if adverb else first


def _from_before(text: str, run: Run) -> Iterator[str]:
    earlier, previous = run.before
    cue = _CUE_OF_PREVIOUS.get(previous)
    if cue == "within" and (run.possessive or _AIMED_AT.match(earlier)):
        return
    if cue:
        yield cue
        if (
            cue == "the"
            and lexicon.is_speech_verb(earlier)
            and not run.possessive
            and (not run.after[0] or run.after[0].endswith("ly"))
        ):
            yield "speaks"
    elif previous in ("to", "from", "for", "toward", "towards"):
        if _TRAVEL.match(earlier) and not run.possessive:
            yield "towards"
    elif lexicon.is_speech_verb(previous) and not earlier:
        yield "speaks"
    elif previous == "of":
        if lexicon.HEADS.get(earlier) == "place":
            yield (
                "within"
                if earlier not in ("city", "town", "village", "kingdom", "island", "land")
                else "place"
            )
    elif previous in _CALLED:
        yield from _from_noun(earlier)
    elif earlier in ("the", "his", "her", "my", "your", "our", "their") and not is_subject(run):
        yield from _from_noun(previous)
    elif lexicon.is_finite_verb(previous) and not run.possessive:
        yield "object"
    elif not previous and (noun := _NOUN_BEFORE.search(text[max(0, run.start - 40) : run.start])):
        yield from () if text[run.end : run.end + 1] in "?!" else _from_noun(noun[1])


def _from_after(text: str, run: Run) -> Iterator[str]:
    following = run.after[0]
    if run.possessive:
        yield "has" if following in lexicon.PERSON_NOUNS else "owns"
    elif is_subject(run):
        verb = _verb_after(run)
        yield (
            "speaks"
            if verb in ("said", "says", "asked", "asks")
            else "acts"
            if lexicon.is_person_verb(verb) or lexicon.is_speech_verb(verb)
            else "subject"
        )
    elif following in ("family", "clan", "brothers", "sisters"):
        yield "family"
    elif (
        following.islower()
        and following not in lexicon.FUNCTION_WORDS
        and not following.endswith(("ly", "ing"))
    ):
        yield (
            "qualifies" if following not in lexicon.VERBS or run.before[1] in ("the", "a", "an") else "other"
        )
    if (
        run.before[1] not in _CUE_OF_PREVIOUS.keys() - {"the"}
        and run.before[1] != "of"
        and (described := _APPOSITION.match(text, run.end))
    ):
        phrase = described[1].split()
        ends = (
            place
            for place, word in enumerate(phrase)
            if word in lexicon.FUNCTION_WORDS or (place and lexicon.is_finite_verb(word))
        )
        yield from _from_noun(phrase[next(ends, 0) - 1])


def _from_noun(noun: str) -> Iterator[str]:
    if noun in lexicon.GENDERED_NOUNS:
        yield lexicon.GENDERED_NOUNS[noun]
    elif noun in ("friend", "cousin", "servant", "child", "partner"):
        yield "has"
    elif noun in lexicon.HEADS:
        yield lexicon.HEADS[noun]

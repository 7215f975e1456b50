"""The things on an English page, and what becomes of each there."""

import re

from novelmem.continuity.belongings import GONE, Fate, Hints, Sighting
from novelmem.continuity.excuses import sentence_at
from novelmem.language.english.claims.grammar import FUNCTION_WORDS, VERB_FORMS, listed, one_of
from novelmem.language.english.slips.fates import fate_of
from novelmem.language.english.slips.stems import stem
from novelmem.language.english.slips.subjects import is_verb, meant_by, plain, subject_at
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_SORTS = {
    form: entry.split()[0].removesuffix("s")
    for entry in (
        *(
            word
            for name in ("belongings", "portables", "commonplace", "animals")
            for word in sorted(listed(name))
        ),
        *word_list("english", "slips/keepables"),
    )
    for word in entry.split()
    for form in (word, f"{word}s")
}
EVERYDAY = frozenset(word_list("english", "slips/everyday_things"))
_WORD = re.compile(r"[a-z]+")
_PHRASE = re.compile(
    r"(?:\b(?P<det>the|that|this|those|these|his|her|my|their|our|your|an?|another|some)|(?P<owner>'s))"
    rf"(?P<marks>(?:,? (?:pair of|(?!{one_of(FUNCTION_WORDS | VERB_FORMS)})[a-z-]+)){{0,5}})[ -]\Z"
)
_COMPOUND = re.compile(rf"-[a-z]|'s| (?!{one_of(FUNCTION_WORDS)})(?P<next>[a-z]+)")
_OF_WHAT = re.compile(rf" (?:of|to) the (?:[a-z]+ )?{one_of(_SORTS)}")
PINNED = re.compile(r"@,? (?:(?:[a-z]+ )?which|that|(?:s?he|i|they|we|[a-z.]+(?: [a-z]+)?) had) ")
THEFT = re.compile("stole|made off with|robbed")
_NO_NOUNS = (
    "round",
    "open",
    "safe",
    "tight",
    "twice",
    "across",
    "aloft",
    "close",
    "high",
    "shut",
    "free",
    "aside",
)
_IT = re.compile(r"\b(?:it|them|they)\b")
_MISSED = re.compile(
    r"\b(?:lost|loss|missing|stolen|gone|sold|pawned|burn[te]d?|broken|ruined|remains|remnants?|pieces"
    r"|fragments|halves|ashes|wreck"
    r"|th(?:ought|ink)(?:ing)? of|no longer|where|used to|like|copy|another|other|new|second|same as|twin|fellow)\b"
)
_HINTS = Hints(word_list("english", "slips/loss_hints"), "(?:[a-z]+ ){0,3}", r"\b")
_GOVERNED = re.compile(
    r"\b(?:with|in|on|upon|into|onto|from|at|to|by|under|against|over|through|like|behind) $"
)
_GOES_ON = re.compile(r"\W{1,3}(?:then |and )?(?:\w+ \w+ )?it\b")
_TAKEN_UP = 260  # characters within which "it" is still the thing


def sightings(leaf: Leaf) -> list[Sighting]:
    text = plain(leaf)
    phrases = [found for word in _WORD.finditer(text) if word[0] in _SORTS and (found := _phrase(leaf, word))]
    for mention in leaf.page.mentions:
        if leaf.page.names[mention.name].kind == "thing" and not mention.name.endswith(
            ("tion", "ism", "ity")
        ):
            start = mention.start - 4 * text.endswith("the ", 0, mention.start)
            phrases = [one for one in phrases if not mention.start < one.end <= mention.end]
            *marks, last = _WORD.findall(mention.name.lower()) or [""]
            sort, stems = _SORTS.get(last, mention.name), " ".join(map(stem, marks))
            phrases.append(Sighting(sort, start, mention.end, "named", stems, name=mention.name))
    phrases.sort(key=lambda one: one.start)
    # "It" is not the box, in "the key of the box".
    limits = [
        next(
            (one.start for one in phrases[at + 1 : at + 3] if not text.endswith(" of ", 0, one.start)),
            len(text),
        )
        for at in range(len(phrases))
    ]
    told = [_told(leaf, one, limit) for one, limit in zip(phrases, limits, strict=False)]
    # A hint is of the last thing before it that is a subject or an object.
    main = [at for at, one in enumerate(told) if not _GOVERNED.search(text, max(0, one.start - 9), one.start)]
    for at, limit in zip(main, [*(told[at].start for at in main[1:]), len(text)], strict=False):
        told[at] = _hinted(leaf, told[at], limit)
    return told


def _hinted(leaf: Leaf, thing: Sighting, limit: int) -> Sighting:
    text, sentence = plain(leaf), sentence_at(leaf, thing.start)
    if thing.fate in (*GONE, "back") or text.startswith("'s", thing.end):
        return thing
    end = sentence_at(leaf, sentence.end + 3).end if _GOES_ON.match(text, sentence.end) else sentence.end
    return _HINTS.added(thing, text, max(sentence.start, thing.start - 45), min(end, limit, thing.end + 100))


def _phrase(leaf: Leaf, head: re.Match[str]) -> Sighting | None:
    text = head.string
    found = _PHRASE.search(text, max(0, head.start() - 60), head.start())
    goes_on = _COMPOUND.match(text, head.end())
    if not found or (
        goes_on and (not goes_on["next"] or goes_on["next"] in _SORTS or _is_noun(goes_on["next"]))
    ):
        return None
    start, owner = found.start(), None
    if found["owner"]:
        before = leaf.spans.mentions_in(start - 30, start)
        owner, start = (
            (before[-1].name, before[-1].start) if before and before[-1].end == start else (None, start)
        )
        start = start if owner else text.rfind(" ", 0, start) + 1  # "mother's" describes a thimble
    elif found["det"] in ("his", "her", "my"):
        owner = meant_by(leaf, start, found["det"])
    sorted_by = _OF_WHAT.match(text, head.end())
    told = text[found.start() if owner else start : head.start()].replace("pair of", "")
    marks = " ".join(filter(None, map(stem, _WORD.findall(told + (sorted_by[0] if sorted_by else "")))))
    fate: Fate = (
        "new" if found["det"] in ("a", "an", "another", "some") or marks.startswith("new") else "named"
    )
    return Sighting(_SORTS[head[0]], start, head.end(), fate, marks, owner or "")


def _is_noun(word: str) -> bool:
    return not (not stem(word) or is_verb(word) or word.endswith(("ing", "ly", "en")) or word in _NO_NOUNS)


def _with_places(leaf: Leaf) -> str:
    """Each place is spelt with "#", since what is thrown into one is thrown into water."""
    letters = list(plain(leaf))
    for mention in leaf.page.mentions:
        if leaf.page.names[mention.name].kind == "place":
            letters[mention.start : mention.end] = "#" * (mention.end - mention.start)
    return "".join(letters)


def _told(leaf: Leaf, thing: Sighting, limit: int) -> Sighting:
    """With its fate, from its own clause or from a later "it"."""
    text = leaf.kept(_with_places)
    fate, verb = fate_of(text, thing.start, thing.end)
    for it in (
        _IT.finditer(text, thing.end, min(limit, thing.end + _TAKEN_UP)) if fate in ("named", "used") else ()
    ):
        later, at = fate_of(text, *it.span())
        if later not in ("named", "used") and (it[0] == "it") != text.endswith("s", 0, thing.end):
            fate, verb = later, at
            break
    if fate == "named" or (thing.fate == "new" and fate in ("used", "back", "given")):
        return thing
    owner = subject_at(leaf, verb) if verb < thing.start or verb > thing.end + 2 else None
    if fate == "given":
        return thing._replace(fate=fate, verb=verb, owner=owner or thing.owner)
    return thing._replace(fate=fate, verb=verb, owner=thing.owner or owner or "")


def is_missed(leaf: Leaf, start: int, end: int) -> bool:
    """Whether the sentence knows that the thing is gone, or means another."""
    sentence = sentence_at(leaf, start)
    return bool(_MISSED.search(plain(leaf), max(sentence.start, start - 80), min(sentence.end, end + 80)))

"""Describing words and what they describe, in English: any listed word that stands in reach of its noun."""

import re
from collections.abc import Iterator

from novelmem.continuity.portrayal import Form, Found, Values, classes, senses
from novelmem.continuity.referents import OWNER, Referent
from novelmem.language.english.claims.grammar import FUNCTION_WORDS, VERB_FORMS, cues, is_quality, one_of
from novelmem.language.english.slips.references import ADJECTIVES, BE, PERSON_NOUN
from novelmem.language.english.slips.sitters import Sitters

_TINTS, _SENSES = classes("english", "tints"), senses("english")
_HEADS = {word: head for word, (head,) in classes("english", "heads").items()}
_TINTED = {"hair": "hair", "head": "hair", "eyes": "eyes", "whiskers": "whiskers", "coat": "coat"}
_OF_A_PERSON = {word for head, word in _SENSES if head == "person"}
# These say something else of a person, unless they stand before the noun, or beside another such word.
_LOOSE = cues("spare slight massive ample little great giant fair dark plain pretty aged reedy wisp")
_VAGUE = cues(
    "little big small great large pretty lovely beautiful fair dark"
)  # often only a manner of speaking
_TOKEN = re.compile(r"PQ*|[a-z]+(?:-[a-z]+)*|--|[^\s]")
_HEAPS = cues(
    "mass masses mop head shock mane thatch pair wisp wisps strand strands tuft lock coil fringe crop"
)
_DEGREES = cues("very so too rather quite somewhat most almost still always ever as and but yet more")
_LINKS = cues("was were is are had been being which that of the a an same shade colour color now") | {
    *(",", "--", "—", "(", ":")
}
_SEEMS = cues("shone gleamed glittered sparkled glowed flashed blazed showed hung fell")
_ENDS = re.compile(
    r"[,.;:!?)”\"]| ?(?:--|—)| (?:and|but|as|like|with|in|of|that|for|enough|though|at|to|without|when"
    r"|which|beneath|under|against)\b|\Z"
)
_PASSING = re.compile(
    r" (?:with (?!an? |his |her )|from|in the|as (?:a )?thunder|to |of (?!stature|build|frame))"
)
_LISTED = re.compile(rf",? (?:and )?{ADJECTIVES}{one_of(_HEADS)}")
_OWN = re.compile(rf"(?:\b(?:his|her|my|your|of|had an?|was an?|with an?)|'s) {ADJECTIVES}\Z")
_POSSESSIVE = re.compile(rf"(?:\b(?:his|her|my|your|the)|[PQ]'s) {ADJECTIVES}\Z")
_BLACK_EYE = re.compile(r"(?:\ba|two) black eyes?\Z")
_BEFORE_A_NOUN = re.compile(
    rf",? (?:and |but )?{ADJECTIVES}(?:(?:\w+ )?of an? |an? )?(?:{PERSON_NOUN}|(?:thing|one)\b|(?<!, )(?P<name>P))"
)
_IS_NAMED = re.compile(r" \w+ (?:is|was) (?=P)")
_IS = re.compile(rf"(?:{BE}| stood| looked|,)(?: an?| the)? \Z")
_AS_HE_WAS = re.compile(
    r"(?:,? (?:and |but )?[a-z-]+){0,3}? (?:as|though|that) (?=(?:s?he|i|PQ*) (?:was|is|am|had))"
)
_FRONTED = re.compile(r"(?:,? (?:and |but )?[a-z-]+){0,6}?, (?=s?he |P)")


def _meanings(head: str, word: str) -> list[tuple[str, Values]]:
    found = list(_SENSES.get((head, word), ()))
    parts = [word] if word in _TINTS else [part for part in word.split("-") if part in _TINTS]
    parts = [] if word.rpartition("-")[2] in _HEADS else parts
    if head in _TINTED and parts:
        parts = [part for part in parts if part not in ("dark", "fair", "light")] or parts
        tints = {tint for part in parts for tint in _TINTS[part]}
        if head == "eyes":
            tints = set() if parts[0] in ("light", "fair", "fiery") else tints - {"red", "white", "blond"}
            tints |= {"brown"} if "black" in tints else set()
        found += [(_TINTED[head], tuple(sorted(tints)))] if tints else []
    return found


def _is_modifier(head: str, word: str) -> bool:
    plain = word[0].islower() and word not in FUNCTION_WORDS and word not in _HEADS
    return plain and bool(is_quality(word) or "-" in word or word in _TINTS or (head, word) in _SENSES)


def _before(page: Sitters, head: str, start: int) -> Iterator[re.Match[str]]:
    """The words that lead up to a noun, the nearest first: "a mop of thick and rather dirty red"."""
    first = max(page.sentence(start).start, start - 70)
    tokens = list(_TOKEN.finditer(page.shape, first, start))[::-1]
    for at, token in enumerate(tokens):
        word = token[0]
        if _is_modifier(head, word) or (word in _HEAPS and at):
            yield token
        elif word == "of" and tokens[at + 1 :] and tokens[at + 1][0] in _HEAPS:
            continue
        elif word != "-" and not (at and (word == "," or word in _DEGREES)):
            return


def _after(page: Sitters, head: str, end: int) -> Iterator[re.Match[str]]:
    """What is said of a noun after it: "which were of a clear and rather cold blue"."""
    linked = False
    for token in _TOKEN.finditer(page.shape, end, min(page.sentence(end).end, end + 70)):
        word = token[0]
        if word in _LINKS or word in _SEEMS:
            linked = True
        elif linked and _is_modifier(head, word) and word not in VERB_FORMS:
            if _LISTED.match(page.shape, token.end()) and not page.shape.startswith(", and ", token.end()):
                return
            if _ENDS.match(page.shape, token.end()) and not _PASSING.match(page.shape, token.end()):
                yield token
        elif word not in _DEGREES or (word == "and" and not linked):
            return


def _feature(page: Sitters, found: re.Match[str]) -> Found:
    head, (start, end) = _HEADS[found[0]], found.span()
    if _BLACK_EYE.search(page.shape, max(0, start - 12), end):
        return
    told: set[str] = set()
    owner = None
    if head == "person" and not _OWN.search(page.shape, max(0, start - 60), start):
        return
    for token in (*_before(page, head, start), *_after(page, head, end)):
        span, given = (min(start, token.start()), max(end, token.end())), token.start() < start
        for aspect, values in _meanings(head, token[0]):
            # In "dark blue eyes" the nearer word is the colour.
            if aspect in told or (
                head == "head" and not page.owned.search(page.shape, max(0, span[0] - 50), span[0])
            ):
                continue
            told.add(aspect)
            owner = owner or page.owner(*span)
            firm = 0.7 if token[0] in _VAGUE and aspect not in _TINTED else 1
            yield page.trait(aspect, values, span, owner, given=given, firm=firm)
            if aspect == "eyes" and page.shape.startswith(" and hair", end):
                yield page.trait("hair", _TINTS.get(token[0], values), span, owner, given=given)


def _is_owned(page: Sitters, start: int) -> bool:
    return bool(_POSSESSIVE.search(page.shape, max(0, start - 40), start))


def _said_of(page: Sitters, start: int, end: int) -> Referent | None:
    """Whom a word that stands alone describes: "Tom was old, and rather stout", "Stout as he was"."""
    if not _ENDS.match(page.shape, end) or _PASSING.match(page.shape, end) or _is_owned(page, start):
        return None
    lead, first = start, page.sentence(start).start
    for token in list(_TOKEN.finditer(page.shape, max(first, start - 70), start))[::-1]:
        if token[0] not in _DEGREES and token[0] != "," and not _is_modifier("person", token[0]):
            break
        lead = token.start()
    if ahead := _AS_HE_WAS.match(page.shape, end) or (lead <= first + 1 and _FRONTED.match(page.shape, end)):
        subject = page.reference_at(ahead.end())
        return page.meant(subject._replace(start=lead) if subject else None)
    lead += 2 * page.shape.startswith(",", lead)
    link = _IS.search(page.shape, max(first, lead - 50), lead)
    subject = page.subject_before(link.start()) if link else None
    if link and subject and subject.end >= link.start() - 1 and subject.role > OWNER:
        return page.meant(subject).times(0.7 if link[0] == ", " else 1)
    return None


def _person(page: Sitters, found: re.Match[str]) -> Found:
    word, (start, end) = found[0], found.span()
    sentence = page.sentence(start)
    company = (
        sum(each in _OF_A_PERSON for each in _TOKEN.findall(page.shape, max(0, start - 22), end + 22)) > 1
    )
    if noun := _BEFORE_A_NOUN.match(page.shape, end, sentence.end):
        if picked := _IS_NAMED.match(page.shape, end):
            yield from (
                page.trait(*each, found.span(), page.at(picked.end())) for each in _SENSES["person", word]
            )
            return
        who = page.at(noun.end() - 1) if noun["name"] else page.owner(start, noun.end())
        if page.shape.startswith(" P", noun.end()):
            who = page.at(noun.end() + 1)
        elif not page.last_before(page.references(start), start) and page.shape.startswith(", ", noun.end()):
            subject = page.reference_at(noun.end() + 2)  # "A spare man, he hardly filled the door"
            who = page.meant(subject._replace(start=sentence.start)) if subject else who
        if noun["name"] and word in _VAGUE | _LOOSE:
            return
        grown = word in ("little", "small") and re.search(r"\b(?:wo)?man\Z|lady\Z", noun[0])
        if word in _VAGUE and not (company or grown or word == "beautiful"):
            return
        # "The stout lady" picks someone out, and is seldom a way of describing one whom we know.
        within = page.reference_at(start)
        firm = 1 if noun["name"] or (within and within.kind in ("again", "stranger")) else 0.55
        senses = [*_SENSES["person", word], *([("height", ("short",))] if grown else [])]
    elif (word not in _LOOSE or company) and (described := _said_of(page, start, end)):
        who, senses, firm = described, _SENSES["person", word], 1
    else:
        return
    for aspect, values in senses:
        yield page.trait(aspect, values, found.span(), who, firm=firm * (0.8 if word in _VAGUE else 1))


FORMS = (
    Form(cues(_HEADS), rf"\b{one_of(_HEADS)}", _feature),
    Form(cues(_OF_A_PERSON), rf"\b(?<!-){one_of(_OF_A_PERSON)}", _person),
)

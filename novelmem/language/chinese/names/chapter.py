"""Stage one: the likely names of one chapter, and what it shows about them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from operator import add

from novelmem.language.chinese.names import context
from novelmem.language.chinese.names.aliases import aliases
from novelmem.language.chinese.names.candidates import (
    can_end,
    candidates,
    clipped_in_full,
    clipped_speakers,
    speakers,
)
from novelmem.language.chinese.names.company import company
from novelmem.language.chinese.names.dictionary import part_of_speech, word_edges
from novelmem.language.chinese.names.gender import gender_votes
from novelmem.language.chinese.names.guesses import guesses
from novelmem.language.chinese.names.introductions import Introduction, introductions
from novelmem.language.chinese.names.latin import latin_names
from novelmem.language.chinese.names.people import as_speaker
from novelmem.language.chinese.names.rivals import LIKELY, Candidate, settle
from novelmem.language.chinese.names.script import fold, is_classical
from novelmem.language.chinese.names.sightings import ChapterNames, Row, Seen
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Guess, surname_odds, surname_of
from novelmem.language.chinese.names.vocabulary import CUES
from novelmem.reading.records import Sentence, Sightings

_NEEDS_A_DEED = -1.5  # below these odds, a single use with no verb of a person is not worth weighing


def sight_names(text: str, sentences: Sequence[Sentence]) -> Sightings:
    folded = fold(text)
    given = introductions(folded)
    kept = settle(folded, [*_weighed(folded, given), *_latin(folded)])
    people = [seen for seen in _likely(kept) if seen.shape not in NOT_PEOPLE]
    renamed = list(aliases(folded, given, people))
    # 字 is an everyday word too: what follows it is a name only where it is someone's.
    owned = {alias for _, alias, formula in renamed if formula == "courtesy"}
    ownerless = {one.name for one in given if one.formula == "courtesy"} - owned
    spellings = {one.name: sorted({text[at : at + len(one.name)] for at in one.places}) for one in kept}
    for one in given:
        if one.formula == "parts":
            as_written = dict(zip(folded[one.start : one.end], text[one.start : one.end], strict=True))
            spellings.setdefault(one.name, ["".join(as_written[character] for character in one.name)])
    for _, epithet, formula in renamed:
        if formula == "epithet" and epithet not in spellings:
            at = folded.index(epithet)
            spellings[epithet] = [text[at : at + len(epithet)]]
    return dict(
        ChapterNames(
            names=[
                _row(folded, one)
                for one in kept
                if one.name not in ownerless or (len(one.places) > 1 and guesses(one.name))
            ]
            + list(_in_parts(given)),
            spellings={name: spelt for name, spelt in spellings.items() if spelt != [name]},
            genders=gender_votes(folded, sentences, people),
            aliases=renamed,
            company=company(folded, sentences, people),
        )
    )


def _row(text: str, one: Candidate) -> Row:
    shape, uses = one.guess.shape, len(one.places)
    places = one.places if shape in ("full", "pet", "foreign", "bare") else ()
    located = sum(context.is_located(text, at, at + len(one.name)) for at in places)
    return (
        one.name,
        shape,
        round(one.odds, 1),
        one.doubtful,
        uses,
        round(one.evidence, 1),
        one.telling,
        located,
    )


def _in_parts(given: Sequence[Introduction]) -> Iterator[Row]:
    """姓李名白 shows that 李白 is a name, though it doesn't spell it."""
    for one in given:
        if one.formula == "parts" and one.end - one.start >= len(one.name) + 2 and len(one.name) > 1:
            yield one.name, "full", 0, False, 1, context.INTRODUCED, 1, 0


def _weighed(text: str, given: Sequence[Introduction]) -> Iterator[Candidate]:
    edges, classical = word_edges(text), is_classical(text)
    readings = _readings(text, edges, classical)
    introduced = {}
    for one in given:
        if one.formula == "parts":
            edges.difference_update(range(one.start, one.end - 2))
        else:
            introduced[one.start] = one.name
            edges.update((one.start, one.end))
            readings[one.name] = (one.guess,)
    for name, starts in _occurrences(text, readings, edges).items():
        alone = len(starts) == 1 and starts[0] not in introduced
        for guess in readings[name]:
            if alone and guess.odds < _NEEDS_A_DEED and not context.deed_follows(text, starts[0] + len(name)):
                continue
            places = {at: context.evidence(text, at, at + len(name), guess, classical) for at in starts}
            places.update((at, context.INTRODUCED) for at in starts if introduced.get(at) == name)
            yield Candidate(name, guess, places)


def _readings(text: str, edges: set[int], classical: bool) -> dict[str, tuple[Guess, ...]]:
    readings = {name: guesses(name) for name in candidates(text, edges)}
    for name in speakers(text):
        readings[name] = guesses(name)
        if all(guess.shape in NOT_PEOPLE for guess in readings[name]) and (guess := as_speaker(name)):
            readings[name] += (guess,)
    clipped = clipped_speakers(text) if classical else set()
    for name in readings:
        if name[0] in clipped and (name[1] in CUES["runs on"] or part_of_speech(name[1]) == "v"):  # 白大怒
            readings[name] = ()
    for name in clipped_in_full(text, clipped):
        odds = max([surname_odds(surname_of(name)) / 2 + 3, *(guess.odds for guess in guesses(name))])
        readings[name] = (Guess("full", odds),)
    return {name: found for name, found in sorted(readings.items()) if found}


def _latin(text: str) -> Iterator[Candidate]:
    found: dict[str, dict[int, float]] = defaultdict(dict)
    for start, end, evidence in latin_names(text):
        found[text[start:end]][start] = evidence
    return (Candidate(name, Guess("latin", 1.5), places) for name, places in found.items())


def _occurrences(text: str, names: Iterable[str], edges: set[int]) -> dict[str, list[int]]:
    """Where each name stands without cutting through a word."""
    by_opening: dict[str, list[str]] = defaultdict(list)
    for name in names:
        by_opening[name[:2]].append(name)
    found: dict[str, list[int]] = defaultdict(list)
    for start in compress(count(), map(by_opening.__contains__, map(add, text, text[1:]))):
        for name in by_opening[text[start : start + 2]] if start in edges else ():
            end = start + len(name)
            if text.startswith(name, start) and can_end(text, end, edges):
                found[name].append(start)
    return found


def _likely(kept: Sequence[Candidate]) -> list[Seen]:
    best = {one.name: one for one in sorted(kept, key=lambda one: one.score) if one.score >= LIKELY}
    return sorted(
        Seen(at, at + len(name), name, one.guess.shape) for name, one in best.items() for at in one.places
    )

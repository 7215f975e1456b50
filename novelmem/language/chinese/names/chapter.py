"""Stage one: the likely names of one chapter, where rival readings compete for the same characters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from novelmem.language.chinese.names import context
from novelmem.language.chinese.names.candidates import candidates
from novelmem.language.chinese.names.company import company
from novelmem.language.chinese.names.dictionary import frequency, word_edges
from novelmem.language.chinese.names.gender import gender_votes
from novelmem.language.chinese.names.introductions import Introduction, aliases, introductions
from novelmem.language.chinese.names.latin import latin_names
from novelmem.language.chinese.names.script import fold, is_han
from novelmem.language.chinese.names.sightings import ACCEPTED, ChapterNames, Seen, score
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Guess, guesses, surname_of
from novelmem.reading.records import Sentence, Sightings

_WORTH_KEEPING = 0.0  # other chapters may yet make a name of it
_LIKELY = 3.5


@dataclass
class _Candidate:
    name: str
    guess: Guess
    places: dict[int, float]  # start -> the evidence there
    rank: float = 0

    @property
    def score(self) -> float:
        return score(self.guess.odds, sum(self.places.values()))


def sight_names(text: str, sentences: Sequence[Sentence]) -> Sightings:
    folded = fold(text)
    given = introductions(folded)
    kept = _compete(folded, _weigh(folded, given))
    seen = _likely(kept)
    people = [one for one in seen if one.shape not in NOT_PEOPLE]
    renamed = list(aliases(folded, given, people))
    attested = {alias for _, alias, _ in renamed}
    unproven = {one.name for one in given if one.formula == "courtesy"} - attested
    names = [
        (
            one.name,
            one.guess.shape,
            round(one.guess.odds, 1),
            len(one.places),
            round(sum(one.places.values()), 1),
        )
        for one in kept
        if one.name not in unproven or len(one.places) > 1
    ]
    spellings = {one.name: sorted({text[at : at + len(one.name)] for at in one.places}) for one in kept}
    return dict(
        ChapterNames(
            names=names,
            spellings={name: spelt for name, spelt in spellings.items() if spelt != [name]},
            genders=gender_votes(folded, sentences, people),
            aliases=renamed,
            company=company(folded, sentences, people),
        )
    )


def _weigh(text: str, given: Sequence[Introduction]) -> list[_Candidate]:
    edges = word_edges(text)
    readings = {name: list(found) for name in sorted(candidates(text, edges)) if (found := guesses(name))}
    introduced: dict[int, Introduction] = {}
    for one in given:
        if one.formula != "parts":
            introduced[one.start] = one
            edges.update((one.start, one.end))
        if len(one.name) > 1 and (one.formula != "parts" or text[one.start] == "姓"):
            readings[one.name] = [_introduced_as(one)]
    weighed = []
    for name, starts in _occurrences(text, readings, edges).items():
        for guess in readings[name]:
            places = {
                at: context.INTRODUCED
                if at in introduced and introduced[at].name == name
                else context.evidence(text, at, at + len(name), guess)
                for at in starts
            }
            weighed.append(_Candidate(name, guess, places))
    latin: dict[str, dict[int, float]] = defaultdict(dict)
    for start, end, evidence in latin_names(text):
        latin[text[start:end]][start] = evidence
    return weighed + [_Candidate(name, Guess("latin", 1.5), places) for name, places in latin.items()]


def _introduced_as(one: Introduction) -> Guess:
    if one.formula == "parts":
        return Guess("full", ACCEPTED)
    return one.guess._replace(wordlike=frequency(one.name) > 0) if one.formula == "courtesy" else one.guess


def _occurrences(text: str, names: Iterable[str], edges: set[int]) -> dict[str, list[int]]:
    """Where each name stands without cutting through a word."""
    by_opening: dict[str, list[str]] = defaultdict(list)
    for name in names:
        by_opening[name[:2]].append(name)
    found: dict[str, list[int]] = defaultdict(list)
    for start in sorted(edges):
        for name in by_opening.get(text[start : start + 2], ()):
            end = start + len(name)
            if text.startswith(name, start) and (end in edges or context.deed_follows(text, end)):
                found[name].append(start)
    return found


def _compete(text: str, weighed: Sequence[_Candidate]) -> list[_Candidate]:
    """The better name takes the characters, and the other is weighed again on the places left to it."""
    rivals: dict[str, list[_Candidate]] = defaultdict(list)
    for one in weighed:
        if one.score >= _WORTH_KEEPING:
            one.rank = one.score
            rivals[one.name].append(one)
    best = {name: max(readings, key=lambda one: one.score) for name, readings in rivals.items()}
    for one in sorted(best.values(), key=lambda one: len(one.name)):
        _rank_against_parts(text, one, best)
    taken, kept = bytearray(len(text)), []
    for leader in sorted(best.values(), key=lambda one: (-one.rank, -len(one.name), one.name)):
        size = len(leader.name)
        free = [at for at in leader.places if not any(taken[at : at + size])]
        for one in rivals[leader.name]:
            one.places = {at: one.places[at] for at in free}
        if free and leader.score >= _WORTH_KEEPING:
            kept += rivals[leader.name]
            for at in free:
                taken[at : at + size] = b"\1" * size
    return kept


def _rank_against_parts(text: str, whole: _Candidate, best: Mapping[str, _Candidate]) -> None:
    """A sound name outranks a part of itself, however much more often the part is used."""
    name = whole.name
    for size in range(2, len(name)):
        for part, opens in ((best.get(name[:size]), True), (best.get(name[-size:]), False)):
            if part and _encloses(text, whole, part, opens):
                whole.rank = max(whole.rank, part.rank + 0.01)


def _encloses(text: str, whole: _Candidate, part: _Candidate, opens: bool) -> bool:
    name, shape = whole.name, whole.guess.shape
    if not opens:
        surnamed = shape == "full" and surname_of(name) + part.name == name
        named = surnamed or "·" in name or (shape in NOT_PEOPLE and len(part.places) == len(whole.places))
        return named and whole.score >= (_LIKELY if not whole.guess.wordlike else ACCEPTED)
    if shape in ("titled", "styled") or "·" in name:
        return whole.score >= _LIKELY and (shape != "styled" or len(part.places) <= 2 * len(whole.places))
    if shape in NOT_PEOPLE:
        return whole.score >= _LIKELY and (part.score < ACCEPTED or len(part.places) <= 2 * len(whole.places))
    # 张翼 and 张翼德 can be two men, but not 林凡 and 林凡心: the longer must end where a name would.
    ends = [at + len(name) for at in whole.places if not context.deed_follows(text, at + len(part.name))]
    closed = sum(not is_han(text[end : end + 1]) or context.deed_follows(text, end) for end in ends)
    return (
        whole.guess.odds >= part.guess.odds - 1.5
        and whole.score >= ACCEPTED
        and closed * 2 > len(whole.places)
    )


def _likely(kept: Sequence[_Candidate]) -> list[Seen]:
    best: dict[str, _Candidate] = {}
    for one in sorted(kept, key=lambda one: one.score):
        if one.score >= _LIKELY:
            best[one.name] = one
    return sorted(
        Seen(at, at + len(name), name, one.guess.shape) for name, one in best.items() for at in one.places
    )

"""Conversations: the speakers of untagged lines, and to whom each line is said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from novelmem.reading.records import Gender
from novelmem.reading.voices.layout import Layout
from novelmem.reading.voices.people import People, Person
from novelmem.reading.voices.quotes import Quote, own_words

_REACH = 12  # turns over which strict alternation is trusted
_COMPANY = 4  # turns on each side that show how many people are talking
_FIRST_NAMED = 3  # later on, a long speech may well quote what others call its speaker
_LONGEST_LULL = 2  # paragraphs of narration within one conversation


@dataclass(slots=True)
class Turn:
    """All that one person says before another speaks."""

    quotes: list[Quote]
    gap: int  # paragraphs of narration since the turn before
    called: list[Person]  # those it addresses by name
    speaker: Person | None = None
    likely: Person | None = None  # a guess at the speaker, good enough to guide a pronoun
    listener: Person | None = None
    gender: Gender = "unknown"  # where a pronoun tags it
    seen: Sequence[Person] = ()  # those who acted in the narration just before
    spoken_of: Sequence[Person] = ()  # those it names, who are hardly its speaker
    lead: Person | None = None  # whose action ends the paragraph before a bare line
    asks: bool = False  # it ends in a question
    silent: bool = False  # it is only thought


def called_in(layout: Layout, people: People, quote: Quote) -> list[Person]:
    if not layout.people_in((quote.start, quote.end)):
        return []

    called = []
    for first, last in layout.grammar.vocatives(own_words(layout.text, quote)):
        named = layout.people_in((quote.start + first, quote.start + last))
        if named and named[-1].end == quote.start + last:
            called.append(people.called(named[-1].name))
    return called


def named_in(layout: Layout, people: People, quote: Quote) -> list[Person]:
    """People seldom speak their own name, except to give it."""
    named = layout.people_in((quote.start, quote.end))[:_FIRST_NAMED]
    if not named or layout.grammar.self_names(layout.text[quote.start : quote.end]):
        return []
    return [people.called(mention.name) for mention in named]


def settle(turns: Sequence[Turn]) -> None:
    """Fills in the speakers and listeners that the order of turns makes clear."""
    for conversation in _runs([turn for turn in turns if not turn.silent], _LONGEST_LULL):
        for step in (_by_lead, _by_alternation, _by_address, _by_lead, _by_elimination, _by_alternation):
            found = [None if turn.speaker else step(conversation, at) for at, turn in enumerate(conversation)]
            for turn, person in zip(conversation, found, strict=True):
                if (
                    person
                    and person not in (*turn.called, *turn.spoken_of, turn.listener)
                    and turn.gender in ("unknown", person.gender)
                ):
                    turn.speaker = person
        for at, turn in enumerate(conversation):
            turn.listener = turn.listener or _listener(conversation, at)


def _runs(turns: Sequence[Turn], longest_gap: int) -> Iterator[Sequence[Turn]]:
    starts = [at for at, turn in enumerate(turns) if at == 0 or turn.gap > longest_gap]
    return (turns[start:end] for start, end in zip(starts, [*starts[1:], len(turns)], strict=False))


def _unbroken(turns: Sequence[Turn], at: int, direction: int) -> Iterator[Turn]:
    """The turns on one side, nearest first, as far as no narration parts them."""
    for other in range(at + direction, at + direction * (_REACH + 1), direction):
        if not 0 <= other < len(turns) or turns[other + (direction < 0)].gap:
            return
        yield turns[other]


def _pair_beside(turns: Sequence[Turn], at: int, direction: int) -> tuple[Person | None, Person | None]:
    """On one side, the nearest known speaker of this turn's parity, and that of the other."""
    speakers = [turn.speaker for turn in _unbroken(turns, at, direction)]
    same = next((index for index in range(1, len(speakers), 2) if speakers[index]), None)
    others = [speaker for speaker in speakers[: None if same is None else same + 2 : 2] if speaker]
    return (None if same is None else speakers[same]), (others[0] if others else None)


def _by_alternation(turns: Sequence[Turn], at: int) -> Person | None:
    (earlier, answered), (later, answering) = _pair_beside(turns, at, -1), _pair_beside(turns, at, 1)
    person = earlier or later
    if person is None or person in (answered, answering):
        return None
    if earlier and later and earlier != later:
        return None if earlier.named == later.named else earlier if earlier.named else later
    if earlier == later:
        return person
    company = _company(turns, at)
    # Someone who is named only further on may be tagged because they are new to the talk.
    before = [turns[at], *_unbroken(turns, at, -1)]
    onlookers = {each for turn in before for each in turn.seen if each.named} - company
    return person if sum(each.named for each in company) <= 2 and (earlier or not onlookers) else None


def _by_lead(turns: Sequence[Turn], at: int) -> Person | None:
    """One who acts just before a bare line speaks it, if it is also their turn."""
    lead = turns[at].lead
    if lead is None or at == 0 or turns[at].gap > 1:
        return None
    last, following = turns[at - 1], next(_unbroken(turns, at, 1), None)
    if lead == last.speaker or (following and lead == following.speaker):
        return None
    due = (last.asks and lead in last.called) or (at > 1 and turns[at - 2].speaker == lead)
    return lead if due or (following and lead in following.called) else None


def _neighbours(turns: Sequence[Turn], at: int) -> list[Turn]:
    return [turn for direction in (-1, 1) if (turn := next(_unbroken(turns, at, direction), None))]


def _by_address(turns: Sequence[Turn], at: int) -> Person | None:
    """The one who is called by name answers."""
    neighbours = _neighbours(turns, at)
    called = {person for turn in neighbours for person in [*turn.called, turn.listener] if person}
    if len(called) != 1 or called & {turn.speaker for turn in neighbours}:
        return None
    # In company, the next to speak may be anyone, unless a question was put.
    asked = at > 0 and turns[at - 1].asks and not turns[at].gap and called <= set(turns[at - 1].called)
    return called.pop() if asked or sum(each.named for each in _company(turns, at) | called) <= 2 else None


def _by_elimination(turns: Sequence[Turn], at: int) -> Person | None:
    """Where only two are talking, it is the one who neither spoke just now nor is called."""
    near = turns[max(0, at - _COMPANY) : at + _COMPANY + 1]
    company = _company(turns, at)
    seen = {person for turn in turns[max(0, at - 2) : at + 3] for person in turn.seen}
    left = company - {turn.speaker for turn in _neighbours(turns, at)} - set(turns[at].called)
    if len(company) != 2 or len(left) != 1 or not seen <= company:
        return None
    # Unless they are seen to converse, two names may be one person's, or belong to different talks.
    exchange = [*_unbroken(turns, at, -1), turns[at], *_unbroken(turns, at, 1)]
    answers = ({turn.speaker, other.speaker} for turn, other in pairwise(near) if not other.gap)
    calls = ({turn.speaker, person} for turn in exchange for person in turn.called)
    return left.pop() if company in [*answers, *calls] else None


def _company(turns: Sequence[Turn], at: int) -> set[Person]:
    """Those who speak or are called in the nearest turns that show anyone."""
    found = set()
    for side in (turns[max(0, at - _REACH) : at][::-1], turns[at : at + _REACH]):
        telling = [turn for turn in side if turn.speaker or turn.called][:_COMPANY]
        found |= {person for turn in telling for person in [turn.speaker, *turn.called[:3]] if person}
    return found


def _listener(turns: Sequence[Turn], at: int) -> Person | None:
    turn = turns[at]
    if turn.called:
        return turn.called[0] if len(set(turn.called)) == 1 and turn.called[0] != turn.speaker else None
    beside = [other.speaker for other in _neighbours(turns, at)]
    if len(beside) == 2 and beside[0] == beside[1] != turn.speaker:
        return beside[0]
    others = _company(turns, at) - {turn.speaker}
    return others.pop() if turn.speaker and len(others) == 1 and others <= set(beside) else None

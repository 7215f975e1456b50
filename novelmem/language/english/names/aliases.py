"""Finds where the text says outright that two names are one person's, or that two people have married."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.cues import is_subject
from novelmem.language.english.names.runs import Run
from novelmem.language.english.names.turns import Quotes
from novelmem.reading.records import Sentence

_QUOTE = r"[\"'“”‘’*_]*"
_FILLER = (
    r"(?:(?:who|whom|was|is|had|has|been|now|once|then|also|better|best|otherwise|formerly|still|always|often|later"
    r"|long|commonly|usually|simply|only|widely|generally|affectionately|more|sometimes|herself|himself)\s+)*"
)
_WHERE = r"(?:(?:to|among|in|by|throughout|across|on|at|around)\s+(?:[\w'’-]+\s+){1,4})?"
_OTHERS = r"(?:they|we|everyone|everybody|people|all|most|(?:the|his|her)(?:\s+\w+){1,2})"
_NAMED = "|".join(
    [
        rf"known\s+(?:(?:only|simply|better|now|then|there|here)\s+)?{_WHERE}(?:as|by\s+the\s+\w+\s+of)",
        r"(?:go|goes|going|went|gone|passed|passing|lived|living|travell?(?:ed|ing))\s+(?:by|under)"
        r"(?:\s+the\s+(?:\w+\s+)?(?:name|alias|moniker|nickname)(?:\s+of)?)?",
        r"(?:took|taken|takes|assumed|adopted|used|using|under)\s+the\s+(?:\w+\s+)?(?:name|alias)(?:\s+of)?",
        r"call(?:s|ed|ing)\s+(?:her|him)self",
        r"changed\s+(?:her|his)\s+name\s+to",
        r"(?:whose|his|her)\s+(?:real|true|birth|maiden|given|proper|full)\s+name\s+(?:was|is|had\s+been)",
        r"(?:pos(?:ed|es|ing)|masquerad(?:ed|es|ing))\s+as",
        r"(?:none|no)\s+other\s+than|(?:really|in\s+(?:truth|fact|reality))",
        r"nicknamed|alias|a\.?k\.?a\.?|n[ée]e|born|formerly|otherwise",
    ]
)
_NEXT_NAME = rf",?\s+{_QUOTE}(?:[Tt]he\s+)?{_QUOTE}"
_PAUSE = rf"{_QUOTE}\s*(?:[,(—–]|--+)?\s*"

# Each of these must cover all that lies between the two names.
_BETWEEN = [
    re.compile(rf"{_PAUSE}(?:or\s+)?{_FILLER}(?:{_NAMED}){_NEXT_NAME}"),
    re.compile(rf"{_PAUSE}{_FILLER}(?:was|is|been)\s+{_FILLER}called{_NEXT_NAME}"),
    re.compile(
        rf"{_PAUSE}whom?\s+{_OTHERS}\s+{_FILLER}(?:call|calls|called|knew\s+as|know\s+as){_NEXT_NAME}"
    ),
    re.compile(
        rf"['’]s\s+(?:(?:real|true|birth|maiden|full|other|old|stage|pen|code)\s+name|nickname|alias)"
        rf"\s+(?:was|is|had\s+been){_NEXT_NAME}"
    ),
]
_MARRIED = re.compile(rf"{_PAUSE}{_FILLER}(?:now|became|becomes|become)\s+")
_WEDS = re.compile(
    rf"{_PAUSE}{_FILLER}(?:married|wed|wedded|marries)(?:\s+to)?\s+"
    r"|['’]s\s+(?:marriage|wedding)\s+(?:to|with)\s+"
)
_OR = re.compile(rf"{_PAUSE}(?:or\s+)?{_QUOTE}(?:the\s+)?")
_AS_CALLED = re.compile(
    rf"{_PAUSE}{_QUOTE}\s*(?:as\s+(?:s?he|{_OTHERS})\s+(?:\w+\s+){{0,3}}(?:called|calls?|known)\b"
    r"|to\s+(?:his|her)\s+friends)"
)
_AND = re.compile(r"\s+and\s+(?:the\s+)?")
_THE_SAME = re.compile(
    r"\s+(?:were|are)\s+(?:one\s+and\s+the\s+same|(?:the\s+same|one)\s+(?:person|man|woman|girl|boy))\b"
)
_OF_PRONOUN = re.compile(
    rf"\b(?:(?P<subject>s?he)\s+{_FILLER}(?:{_NAMED}|(?<=was\s)called)"
    rf"|(?:call|calls|called)\s+(?P<object>him|her)|(?:knew|know|knows)\s+(?P<known>him|her)\s+(?:only\s+)?as"
    rf"|(?P<owner>his|her)\s+(?:real|true|birth|maiden)\s+name\s+(?:was|is|had\s+been)){_NEXT_NAME}$",
    re.I,
)
_OF_SPEAKER = re.compile(
    rf"\b(?:calls?\s+me|called\s+me|my\s+(?:real|true)\s+name\s+(?:is|was)|I\s+(?:go|went)\s+by|knew\s+me\s+as){_NEXT_NAME}$",
    re.I,
)
_TRIGGER = re.compile(r"call|know|knew|name|\b(?:by|born|as)\b", re.I)
_UNSURE = re.compile(
    r"\b(?:not|never|nobody|no one|if|whether|suppose|wish|perhaps|maybe"
    r"|dream\w*|imagin\w*|pretend\w*|would|could|might|like)\b|n['’]t\b",
    re.I,
)
_PREPOSITIONS = frozenset({"of", "to", "with", "at", "for", "from", "by", "in", "on", "beside", "behind"})
_REACH = 90  # characters between two names that one phrase joins


def stated_aliases(
    text: str, sentence: Sentence, runs: Sequence[Run], paragraph: Sequence[Run], quotes: Quotes
) -> Iterator[tuple[Run, Run, str]]:
    """Each is the known name, the new one, and the gender of any pronoun that stood for the first.

    `paragraph` holds the names nearest to this sentence in its paragraph, its own among them.
    """
    for place, run in enumerate(runs):
        if run.possessive:
            continue
        lead = text[max(sentence.start, run.start - _REACH) : run.start]
        if place and _joined(text, runs[place - 1], run):
            if _is_asserted(text, sentence, runs[place - 1], run):
                yield runs[place - 1], run, ""
        elif _TRIGGER.search(lead) and not _UNSURE.search(lead):
            yield from _through_pronoun(lead, run, paragraph, quotes)


def stated_marriages(text: str, sentence: Sentence, runs: Sequence[Run]) -> Iterator[tuple[Run, Run]]:
    for first, second in pairwise(runs):
        near = second.start - first.end <= _REACH and not second.possessive
        wed = near and first.before[1] not in _PREPOSITIONS and _WEDS.fullmatch(text, first.end, second.start)
        if wed and _is_asserted(text, sentence, first, second):
            yield first, second


def _is_asserted(text: str, sentence: Sentence, first: Run, second: Run) -> bool:
    clause = text[max(sentence.start, first.start - 40) : second.start]
    return not _UNSURE.search(clause) and not text[second.end : sentence.end].rstrip("\"'”’").endswith("?")


def _joined(text: str, first: Run, second: Run) -> bool:
    between = text[first.end : second.start]
    if len(between) > _REACH or "\n\n" in between or "   " in between:
        return False
    if _AND.fullmatch(between):
        return bool(_THE_SAME.match(text, second.end))
    if _OR.fullmatch(between):
        return bool(_AS_CALLED.match(text, second.end)) and between.strip() != ""
    if first.before[1] in _PREPOSITIONS and between[0] not in ",(—–'’":
        return False  # `the son of A was known as B`
    if _MARRIED.fullmatch(between):
        return (
            second.words[0].text in ("Mrs", "Lady", "Madame")
            and len(second.words) > 1
            and first.before[0] != "the"
        )
    return any(pattern.fullmatch(between) for pattern in _BETWEEN)


def _through_pronoun(
    lead: str, run: Run, paragraph: Sequence[Run], quotes: Quotes
) -> Iterator[tuple[Run, Run, str]]:
    others = [other for other in paragraph if other.text != run.text and not other.possessive]
    if _OF_SPEAKER.search(lead):
        speakers = [
            o for o in others if lexicon.is_speech_verb(o.before[1]) or lexicon.is_speech_verb(o.after[0])
        ]
        if len({speaker.text for speaker in speakers}) == 1:
            yield speakers[0], run, ""
    elif found := _OF_PRONOUN.search(lead):
        voiced = [other for other in others if quotes.inside(other.start) == quotes.inside(run.start)]
        subjects = [other for other in voiced if other.end < run.start and is_subject(other)]
        # In `Ada called her Bee`, Ada is the one who calls.
        if len({subject.text for subject in subjects}) == 1 and subjects[-1].after[0] not in (
            "called",
            "calls",
            "knew",
            "had",
            "always",
        ):
            pronoun = found[found.lastgroup or 0].lower()
            yield subjects[0], run, "female" if pronoun in ("she", "her") else "male"

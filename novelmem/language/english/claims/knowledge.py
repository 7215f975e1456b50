"""What people know, learn and are told."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    FUNCTION_WORDS,
    HELPING,
    OBJECT,
    SUBJECT,
    compiled,
    cues,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches

_LONGEST = 16  # words

_LEARNS = (
    "knew knows know known learned learnt learns discovered discovers realized realised realizes realises"
)
_HOW = r"(?:(?:now|well|very well|perfectly well|then|at once|already|too|also|from [PM]+) )?"
_FACT = r"(?P<fact>[^,;:.!?—()]++)(?=(?P<next>.{0,12}))"
_KNOWS = rf"(?:{HELPING}(?:{one_of(_LEARNS)}|found out|finds out)|{BE}(?:aware|told|informed))"

_THAT = compiled(
    rf"{SUBJECT}(?:{_KNOWS}|{HELPING}heard) {_HOW}that {_FACT}",
    rf"{SUBJECT}{_KNOWS} (?=(?:[PH]+|O+ [a-z]+|the [a-z]+) (?:was|were|had|is|has)\b){_FACT}",
    rf"\b{HELPING}(?:told|tells|informed|informs|(?:revealed|confessed|confided) to) (?P<who>{OBJECT}) that {_FACT}",
)
_ABOUT = compiled(
    rf"{SUBJECT}(?:{_KNOWS}|{HELPING}heard) (?:all )?(?:of|about) {_FACT}",
    rf"{SUBJECT}{_KNOWS} (?=(?:where|who|why) [A-Za-z]+ [a-z]|(?:the|O+) (?:[a-z]+ )?(?:secret|truth about|name of|way to|identity)){_FACT}",
    rf"\b{HELPING}(?:told|tells) (?P<who>{OBJECT}) (?:all |everything )?about {_FACT}",
)
_NEXT_CLAUSE = re.compile(
    r" (?:and|but|or) (?:that|[PH]+|he|she|they|it|so|then)\b| (?:but|because|though|although|for [PH]+)\b"
)
_HAS_VERB = re.compile(
    r"\b(?:was|were|is|are|am|had|has|have|did|does|would|will|could|can|must|[a-z]{2,}ed|[a-z]+s)\b"
)
_DEPENDENT = re.compile(
    r"(?:if|when|though|although|as|in|at|by|for|with|after|before|while|since|it|this|that|what)\b"
)
_VAGUE = re.compile(r"\b(?:it|this|these|those|they|them|something|so|such|you|your|we|us|our|here)\b")


def _fact(match: re.Match[str], run: Run) -> str:
    """The known thing, if it is whole, short, and says something out of its context."""
    start, mask = match.start("fact"), match["fact"].rstrip()
    if cut := _NEXT_CLAUSE.search(mask):
        mask = mask[: cut.start()]
    elif match["next"].startswith((",", " —", "—", "(")) and not re.match(
        r", (?:and|but|for|so|which|[PH]+)\b", match["next"]
    ):
        return ""
    words = mask.split()
    shortest = 3 if match.re in _THAT else 2
    if not shortest <= len(words) <= _LONGEST or words[-1] in FUNCTION_WORDS or _VAGUE.search(mask):
        return ""
    if match.re in _THAT and (_DEPENDENT.match(mask) or not _HAS_VERB.search(mask)):
        return ""
    return run.text[start : start + len(mask)]


def _knowledge(run: Run) -> Iterator[Statement]:
    for match in matches((*_THAT, *_ABOUT), run):
        if fact := _fact(match, run):
            yield Statement(run.name(match), "knows", "", fact, match)


RULES = (
    Rule(
        cues(_LEARNS, "found finds aware told tells informed informs heard revealed confessed confided"),
        _knowledge,
    ),
)

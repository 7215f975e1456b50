"""What people know, learn and are told."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    HELPING,
    OBJECT,
    PERSON,
    SUBJECT,
    compiled,
    cues,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches

_LONGEST = 18  # words

_LEARNS = (
    "knew knows know known learned learnt learns discovered discovers realized realised realizes realises"
)
_KNOWS = rf"(?:{HELPING}(?:{one_of(_LEARNS)}|found out|finds out)|{BE}(?:aware|told|informed))"
_HOW = r"(?:(?:now|well|very well|perfectly well|then|at once|already|too|also|from [PM]+) )?"
_TELLS = rf"{PERSON} {HELPING}(?:told|tells|informed|informs|warned|(?:revealed|confessed|confided) to)"
_FACT = r"(?P<fact>[^,;:.!?—()]++)"
_A_CLAUSE = r"(?=(?:[PH]+|(?:O+|the) (?:[a-z]+ )?[a-z]+) (?:was|were|had|is|has|lived)\b)"
_A_SECRET = r"(?=(?:where|who|why) [A-Za-z]+ [a-z]|(?:the|O+) (?:[a-z]+ )?(?:secret|truth about|name|way to|identity))"

_THAT = compiled(
    rf"{SUBJECT}(?:{_KNOWS}|{HELPING}heard) {_HOW}that {_FACT}",
    rf"{SUBJECT}{_KNOWS} {_A_CLAUSE}{_FACT}",
    rf"{_TELLS} (?P<who>{OBJECT}) (?:that |{_A_CLAUSE}){_FACT}",
)
_ABOUT = compiled(
    rf"{SUBJECT}(?:{_KNOWS}|{HELPING}heard) (?:all |nothing )?(?:of|about) {_FACT}",
    rf"{SUBJECT}{_KNOWS} {_A_SECRET}{_FACT}",
    rf"{_TELLS} (?P<who>{OBJECT}) (?:all |everything )?(?:about|of) {_FACT}",
)
_NEXT_CLAUSE = re.compile(
    r" (?:and|but|or) (?:that|of|[PH]+|he|she|they|it|so|then|[a-z]+ed)\b| (?:but|because|though|although)\b"
)
_WHOLE = re.compile(r"[;:.!?]|, (?:and|but|for|so|which|who|[PH]+|he|she|[a-z]+ing)\b|,?\Z")
_CUT_SHORT = re.compile(r"\b(?:an?|the|and|or|of|to|that|who|which|was|were|is|had|has|if|when|as)\Z")
_HAS_VERB = re.compile(
    r" (?:was|were|is|are|am|had|has|have|did|does|would|will|could|can|[a-z]{2,}(?:ed|s))\b"
)
_DEPENDENT = re.compile(
    r"(?:if|when|though|although|as|in|on|at|by|for|with|after|before|while|since|that|what|was|is)\b"
)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:it|its|this|these|those|they|them|something|such|you|your|we|us|our|here)\b"
)
_FIRST_PERSON = re.compile(r"\b(?:i|me|my)\b")
# Without a name, what someone knows about "him" or about what may happen is mostly a passing thought.
_PASSING = re.compile(r"^(?:he|she|i)\b|\b(?:would|could|might|must|should|will|can|him|right|wrong)\b")


def _fact(match: re.Match[str], run: Run) -> str:
    """The known thing, if it is whole and short."""
    start, mask = match.start("fact"), match["fact"].rstrip()
    if cut := _NEXT_CLAUSE.search(mask):
        mask = mask[: cut.start()]
    elif not _WHOLE.match(run.mask, match.end("fact")):
        return ""
    is_clause = match.re in _THAT
    if not 2 + is_clause <= len(mask.split()) <= _LONGEST or _CUT_SHORT.search(mask):
        return ""
    if is_clause and (_DEPENDENT.match(mask) or not _HAS_VERB.search(mask)):
        return ""
    return run.text[start : start + len(mask)]


def _stands_alone(fact: str, match: re.Match[str], run: Run) -> bool:
    words, span = fact.lower(), range(match.start("fact"), match.start("fact") + len(fact))
    if _POINTS_ELSEWHERE.search(words):
        return False
    if _FIRST_PERSON.search(words) and run.wording(match, "who") not in ("I", "me"):
        return False
    named = any(
        offset in span and run.text[offset].isupper() and run.mask[offset] != "H" for offset in run.names
    )
    return named or not _PASSING.search(words)


def _knowledge(run: Run) -> Iterator[Statement]:
    for match in matches((*_THAT, *_ABOUT), run):
        if (fact := _fact(match, run)) and _stands_alone(fact, match, run):
            yield Statement(run.name(match), "knows", "", fact, match)


_CUES = "found finds aware told tells informed informs warned heard revealed confessed confided"
RULES = (Rule(cues(_LEARNS, _CUES), _knowledge),)

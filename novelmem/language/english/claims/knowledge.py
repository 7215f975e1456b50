"""What people know, learn and are told. Only news and secrets: most of what people "know" is a passing thought."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    HELPING,
    OBJECT,
    PERSON,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches

_LONGEST = 14  # words

_DISCOVERS = "learned learnt learns discovered discovers overheard overhears"
_DISCLOSES = "revealed reveals confessed confesses confided confides admitted"
_KNOWING = "knew knows know known realized realised realizes realises"
_KNOWS = (
    rf"(?:{HELPING}(?:{one_of(f'{_DISCOVERS} {_KNOWING}')}|(?:found|finds|figured|worked) out|ha[sd] no idea)"
    rf"|{BE}(?:aware|told|informed))"
)
_HOW = r"(?:(?:now|well|very well|perfectly well|then|at once|already|too|also|from [PM]+|in chapter \w+) )?"
_TELLS = rf"(?P<other>{PERSON}) {HELPING}(?:told|tells|informed|informs|warned|{one_of(_DISCLOSES)} to)"
_FACT = r"(?P<fact>[^,;:.!?—()]++)"
_A_CLAUSE = r"(?=(?:[PH]+|(?:O+|the) (?:[a-z]+ )?[a-z]+) (?:was|were|had|is|has|lived)\b)"
_A_SECRET = (
    r"(?=(?:where|who|why) [A-Za-z]+ [A-Za-z]"
    r"|(?:the|O+) (?:[a-z]+ )?(?:secret|truth about|identity|password|combination))"
)

_THAT = Patterns(
    rf"{SUBJECT}(?:{_KNOWS}|{HELPING}heard) {_HOW}(?:that |{_A_CLAUSE}){_FACT}",
    rf"{_TELLS} (?P<who>{OBJECT}) (?:that |{_A_CLAUSE}){_FACT}",
    rf"{SUBJECT}{HELPING}read (?:in (?:the|an?|O+) [a-z]+ )?that {_FACT}",
    rf"\bit {HELPING}dawned on (?P<who>{OBJECT}) that {_FACT}",
)
_ABOUT = Patterns(
    rf"{SUBJECT}(?:{_KNOWS}|{HELPING}heard) (?:all |nothing )?(?P<about>of|about) {_FACT}",
    rf"{SUBJECT}{_KNOWS} (?P<about>){_A_SECRET}{_FACT}",
    rf"{_TELLS} (?P<who>{OBJECT}) (?:all |everything |the truth )?(?P<about>about|of) {_FACT}",
)
_NEXT_CLAUSE = re.compile(
    r" (?:and|but|or) (?:that|of|[PH]+|he|she|they|it|so|then|[a-z]+ed)\b| (?:but|because|though|although)\b"
)
_WHOLE = re.compile(r"[;:.!?]|, (?:and|but|for|so|which|who|[PH]+|he|she|[a-z]+ing)\b|,?\Z")
_CUT_SHORT = re.compile(r"\b(?:an?|the|and|or|of|to|that|who|which|was|were|is|had|has|if|when|as)\Z")
_FINITE = re.compile(r" (?:was|were|is|are|am|had|has|did|does|would|(?<!the )will|could|can)\b")
_HAS_VERB = re.compile(rf"{_FINITE.pattern}| (?:have|[a-z]{{2,}}(?:ed|s))\b")
_SUBORDINATE = re.compile(r"\b(?:that|who|whom|which|when|where|what|why|how|if|since|while|and)\b")
_DEPENDENT = re.compile(
    r"(?:if|when|though|although|as|in|on|at|by|for|with|after|before|while|since|that|what|was|is|now)\b"
)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:it|its|this|these|those|they|them|their|something|such|you|your|we|us|our|here|he|she|him|i|me|my|myself)\b"
    r"|^(?:his|her)\b"
)
_WEIGHTY = re.compile(rf"\b{one_of(listed('news'))}")
_RELATION = re.compile(rf"\b{one_of({entry.split()[0] for entry in listed('kin')} - {'friend'})}(?!')")
_IDENTIFIES = re.compile(r"P+ (?:was|is|had been) (?:not |really )?(?:the|O+|his|her|P+)\b")
_IS_NEWS = re.compile(rf"\b(?:{one_of(f'{_DISCOVERS} {_DISCLOSES}')}|(?:found|finds) out)")


def _extent(match: re.Match[str], run: Run) -> str:
    """The mask of the known thing, if it is whole and short."""
    mask = match["fact"].rstrip()
    if cut := _NEXT_CLAUSE.search(mask):
        mask = mask[: cut.start()]
    elif not _WHOLE.match(run.mask, match.end("fact")):
        return ""
    is_clause = match.re in _THAT
    if not 2 + is_clause <= len(mask.split()) <= _LONGEST or _CUT_SHORT.search(mask):
        return ""
    if is_clause and (_DEPENDENT.match(mask) or not _HAS_VERB.search(mask)):
        return ""
    # One verb too many belongs to the sentence around: "when I learned that he had gone all was clear".
    verbs = len(_FINITE.findall(mask)) - len(_SUBORDINATE.findall(mask))
    return mask if verbs <= is_clause else ""


def _worded(mask: str, match: re.Match[str], run: Run) -> str:
    """With a name in place of the pronoun that opens it, where that means the teller or the one who knows."""
    start = match.start("fact")
    words = run.text[start : start + len(mask)]
    first, _, rest = words.partition(" ")
    teller = run.name(match, "other") if "other" in match.re.groupindex else None
    if first.lower() in ("he", "she") and teller and run.gender(teller) != run.gender(run.name(match)):
        fits = run.gender(teller) == ("male" if first.lower() == "he" else "female")
        return f"{teller} {rest}" if fits else words
    if first.lower() in ("his", "her", "my") and run.same(run.name(match), run.names.get(start)):
        return f"{run.name(match)}’s {rest}"
    return words


def _matters(mask: str, match: re.Match[str]) -> bool:
    if _WEIGHTY.search(mask) or _IDENTIFIES.match(mask):
        return True
    is_news = _IS_NEWS.search(match.string, match.start(), match.start("fact"))
    is_told = is_news or "the truth about" in match[0]
    return bool(is_told and (re.search(r"[PLGT]", mask) or _RELATION.search(mask)))


def _knowledge(run: Run) -> Iterator[Statement]:
    for match in matches((*_THAT, *_ABOUT), run):
        mask = _extent(match, run)
        if mask and _matters(mask, match):
            fact = _worded(mask, match, run)
            if not _POINTS_ELSEWHERE.search(fact.lower()):
                about = "about " if match.groupdict().get("about") else ""
                yield Statement(run.name(match), "knows", "", about + fact, match)


_CUES = "found finds figured worked aware told tells informed informs warned heard dawned idea read"
RULES = (Rule(cues(_DISCOVERS, _DISCLOSES, _KNOWING, _CUES), _knowledge),)

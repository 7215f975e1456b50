"""Rules of the world, and the story's time."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import CONTENT, PEOPLE, Patterns, cues, listed, one_of
from novelmem.language.english.claims.numbers import NUMBER, ORDINAL
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches

_LONGEST_RULE = 30  # words

_OPENING = r"(?:^|(?<=[;:] )|(?<=that )|(?<=^but )|(?<=^and )|(?<=— ))"
_REST = r"[^;:.!?—]++"


def _with_plurals(words: frozenset[str]) -> frozenset[str]:
    return words | {word + ending for word in words for ending in ("s", "es")}


def _any_of(kinds: frozenset[str]) -> str:
    return rf"(?:{CONTENT} |[GLR]+ ){{0,2}}(?:{one_of(_with_plurals(kinds))}|[GTR]+) "


_KIND = _any_of(PEOPLE | listed("kinds") | cues("men women children son daughter"))
# Of ordinary people, "a man cannot" is a remark. Of these it is a law.
_WONDERS = listed("kinds") | cues("wizard witch mage sorcerer necromancer")
_WONDER = _any_of(_WONDERS)
_ACTS = one_of("costs cost requires burns kills harms weakens repels shortens")
_RULES = Patterns(
    rf"{_OPENING}(?:no one|nobody|none|no {_KIND}) ?"
    rf"(?:may|shall|(?:is|was) (?:allowed|permitted) to|can ever|must ever) {_REST}",
    rf"{_OPENING}no (?:one (?:who|below|above|without) [^,;.]+? |{_KIND})can {_REST}",
    rf"{_OPENING}only (?:those |one who |(?:an? |the )?{_KIND})(?:[\w']+ ){{0,7}}?"
    rf"(?:can|may|(?:is|are|was|were) (?:allowed|permitted) to) {_REST}",
    rf"{_OPENING}(?:(?:anyone|anybody|whoever|any {CONTENT}) |those (?=who |caught ))(?:[\w']+ ){{1,9}}?"
    r"(?:must|shall|dies|die|will die|would die|is put to|loses)\b[^;:.!?—]*+",
    rf"{_OPENING}(?:every|all|each) {_KIND}must {_REST}",
    rf"{_OPENING}(?:it (?:is|was)|(?:{CONTENT} |[GTR]+ ){{1,3}}(?:is|are|was|were)) (?:strictly )?"
    r"(?:forbidden|prohibited|illegal|against the law|outlawed|banned|punishable)\b[^;:.!?—]*+",
    rf"{_OPENING}(?:the|our|an?) (?:[a-z]+ )?(?:law|laws|rule|rules|custom|covenant|curse)(?: of (?:the )?\w+)? "
    rf"(?:is that|was that|says|states|forbids|forbade|requires|required|demands|demanded|decrees) {_REST}",
    rf"{_OPENING}(?:an? |the (?=dead|living|spell|ward|portal|curse))?{_WONDER}"
    rf"(?:cannot|can not|(?:can|could) (?:never|only)|must never|only works?) {_REST}",
    rf"{_OPENING}(?:all |every |each )?{_WONDER}"
    rf"(?:(?:always|never|only) (?:has|had|comes|came|needs|required|worked)|(?:always |never |only )?{_ACTS}) {_REST}",
    rf"{_OPENING}(?:an?|any) {_WONDER}who (?:[\w']+ ){{1,7}}?"
    r"(?:must|loses|dies|becomes|forfeits|can never|is)\b[^;:.!?—]*+",
    rf"{_OPENING}(?:no one|nobody) who [a-z]+s (?:[\w']+ ){{1,7}}?(?:ever|can|may) {_REST}",
    rf"{_OPENING}(?:no one|nobody) can (?=[^;:.!?—]*\b(?:magic|spells?|the dead)\b){_REST}",
    rf"{_OPENING}{_WONDER}(?:does|did|do) not work {_REST}",
    rf"{_OPENING}there is no magic {_REST}",
    rf"{_OPENING}(?![a-z ]*the ){_KIND}(?<=[sn] )(?:are|were) not (?:allowed|permitted) to {_REST}",
    rf"{_OPENING}the (?:penalty|punishment) for [a-z ]{{3,40}} (?:is|was) {_REST}",
    rf"{_OPENING}it (?:is|was) death (?:to|for) {_REST}",
    rf"{_OPENING}(?:by|under) (?:the |ancient |royal )?(?:law|custom|decree|treaty), {_REST}",
    rf"{_OPENING}the (?:{CONTENT} )?(?:{CONTENT}|[LT]+) (?:(?:opens|works|appears) only|only (?:opens|works|appears)"
    rf"|can only be [a-z]+) (?:at|on|when|for|to|by|with|in|once) {_REST}",
    rf"{_OPENING}(?:the (?:first|second|third|one|only|oldest)|there (?:is|was) (?:only )?one) "
    rf"(?:rule|law)\b[^;:.!?—]{{0,40}}: {_REST}",
)
# A rule holds for everyone, so it names no person. One that speaks of feelings is a manner of speaking.
_PARTICULAR = re.compile(
    r"[PHMO]|\b(?:i|me|my|you|your|we|us|he|she|him|it|(?<!loses )(?:his|her)|this|that|have been|say|tell(?! their)"
    r"|know|deny"
    r"|doubt|imagine|"
    r"understand|help|think|believe|describe|express|blame|guess|suppose|feel)\b(?! (?:is|was) [fipa]| [a-z]+s\b)"
)

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
CALENDAR = cues(_MONTHS, _DAYS, "christmas easter")
_SPANS = "hour hours day days night nights week weeks fortnight month months year years"
_TIMES = "morning afternoon evening night day week month year spring summer autumn winter"
_DAWN = "dawn daybreak sunrise noon midday dusk sunset nightfall midnight"
_AMOUNT = rf"(?:(?:about|nearly|almost|some) )?(?:{NUMBER}|an?|a few|several|some|many|a couple of|half an)"
_YEAR = r"(?:1\d|2\d)\d\d\b"
_DATE = (
    rf"(?:the {ORDINAL} of {one_of(_MONTHS)}|{one_of(_MONTHS)} (?:\d\d?(?:st|nd|rd|th)?\b))(?:,? {_YEAR})?"
)
_WHEN = "|".join(
    [
        rf"{_AMOUNT} {one_of(_SPANS)} (?:later|afterwards?|(?:had )?(?:passed|gone by|went by|elapsed))",
        rf"(?:early |late )?(?:on )?(?:the )?(?:next|following) {one_of(_TIMES)}",
        rf"(?:on |it was (?:on )?)?{_DATE}",
        rf"(?:on |it was |one |by )(?:an? |the )?(?:[a-z]+ )?{one_of(_DAYS)}(?: {one_of(_TIMES)})?",
        rf"(?:early |late )?(?:in|it was|by|at the (?:end|beginning) of) (?:early |late )?{one_of(_MONTHS)}"
        rf"(?:,? (?:of )?{_YEAR})?",
        r"(?:one|on an?|it was an?) (?:[a-z]+ )?"
        rf"(?:{one_of(_MONTHS)} {one_of(_TIMES)}|{one_of(_TIMES)} in {one_of(_MONTHS)})",
        rf"(?:early |late )?in (?:the (?:year|{one_of(_TIMES)} of) )?{_YEAR}",
        rf"(?:it was (?:the {one_of(_TIMES)} of )?|the year was ){_YEAR}",
        rf"on the {ORDINAL} (?:day|night|morning|evening)(?! of)",
        r"(?:later |early |late )?that (?:same )?(?:night|evening|afternoon|morning|winter|summer|spring|autumn)",
        rf"(?:at|by|it was) (?:{one_of(_DAWN)}|{NUMBER} o'clock)",
        r"(?:spring|summer|autumn|winter) (?:had )?(?:came|come|arrived)",
    ]
)
_SETS_THE_TIME = re.compile(rf"(?:(?:and|but|then|so),? )?(?P<what>{_WHEN})(?![\w'-])")


def _rules(run: Run) -> Iterator[Statement]:
    for match in matches(_RULES, run):
        general = not _PARTICULAR.search(match[0].removeprefix("it "))
        if general and 4 <= len(match[0].split()) <= _LONGEST_RULE:
            yield Statement("", "rule", "", run.wording(match, 0).strip(" ,"), match)


def _time(run: Run) -> Iterator[Statement]:
    """Only the narrator's opening words count. Months and days are matched in the text, masked or not."""
    if not run.speech and (match := _SETS_THE_TIME.match(run.text.lower())):
        yield Statement("", "time", "", run.wording(match), match)


RULES = (
    Rule(
        cues(
            "may shall can cannot must allowed permitted forbidden prohibited illegal outlawed banned punishable",
            "law laws rule rules custom covenant curse whoever anyone nobody works opens appears death",
            "decree treaty could ever penalty punishment",
            _with_plurals(_WONDERS),
        ),
        _rules,
    ),
    Rule(cues(_MONTHS, _DAYS, _SPANS, _TIMES, _DAWN, "clock 0"), _time),
)

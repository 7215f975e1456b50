"""Whether a statement is put forward as fact."""

import re
from collections.abc import Sequence

from novelmem.language.english.claims.grammar import one_of
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Statement
from novelmem.reading.clauses import furthest
from novelmem.reading.records import Mode


def _any(words: str, *phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join([one_of(words), *phrases])})(?![\w-])")


_NEW_CLAUSE = re.compile(r".*(?:[;:]|, (?:and|but|for|yet|so|though|while)\b(?! that)| (?:because|since)\b)")
_FACTIVE = re.compile(
    r"\b(?:could|can) (?:not|hardly|scarcely) believe\b|\b(?:would|will|could|can) (?:never|not) forget\b|"
    r"\b(?:could|can|not|never) (?:[a-z]+ly |yet |even )?(?:see|hear|tell|know|realize|realise|forget|heard|known) "
    r"that\b"
    r"|\bno doubt\b|\bnot only\b|\bnot long\b|\bam afraid\b|\b(?:could|can) (?:see|hear|feel)\b|\bof may\b"
    r"|\b(?:the|O+|his|her) will\b"
)
_FIGURE = _any(
    "figuratively metaphorically",
    "as (?:if|though|good as|well be)",
    "so to speak",
    "in a (?:sense|way|manner of speaking)",
    "in (?:the|this|that|O+|his|her|our) (?:play|film|movie|game|novel|ballad|song|opera|story|heart|imagination)",
)
_LIKENESS = re.compile(r"\b(?:like|as [a-z]+ as) (?:an? |the )?\Z")
_FANCY = _any(
    "if unless suppose supposing imagine imagined imagines imagining wish wished wishes wishing "
    "pictured fancy fancied whether lest visions"
)
_SUPPOSITION = _any(
    "will would shall should could can cannot may might must ought perhaps maybe possibly probably likely "
    "hope hoped hopes hoping fear feared fears fearing afraid want wants wanted expect expected expecting "
    "wonder wondered wondering ask asked asking pray prayed lest let assume assuming provided promise "
    "ordered demanded promised plan planned intend intended threatened whenever guess guessed otherwise impossible "
    "possible",
    "in case",
    "^(?:just )?(?:tell|say)",
    "for all [A-Za-z]+ kn[eo]w",
    "going to",
    "about to",
    "so that",
    "(?:^|, |and )(?:had|were) (?:[PHO]+|it|he|she|they|we|the)",
)
_AWAITED = re.compile(r"\b(?:when|until|till|before|after|once|as soon as) \Z")
_PRESENT = _any("is are am has have dies gets goes comes arrives reaches returns moves marries loses gives")
_CONDITION_FOLLOWS = re.compile(r"[^;:—]{0,40}?(?<!as)(?<!even) (?:if|unless)\b")
_ASKS_FOR_DETAIL = re.compile(r"(?:who (?:killed|murdered)|(?:when|how|where) did) ")
_DOUBT = _any(
    "rumour rumor rumours rumors rumoured rumored gossip allegedly alleged supposedly supposed reportedly "
    "reported claim claimed claims believe believed believes believing think thinks thought thinking "
    "suspect suspected suspects presumed assumed seemed seems apparently doubt doubted legend convinced "
    "officially suggested hinted insisted imagined idea notion theory belief impression",
    "(?:mind|sure|certain|concluded|decided|declared|announced|report|reports|news came) that",
    "(?:they|people|some|folks?) (?:say|said)",
    "(?:was|is) said",
    "(?:story|word|talk) (?:went|goes|was|is|had it|has it)",
)
_HEARSAY = re.compile(
    r"\w (?:said|says|told|tells|wrote|writes|heard|explained)(?: [\w ]{0,25}that\b| \Z)|\baccording to\b"
)
_LIE = _any(
    "lied fib fibbed falsehood falsely untruth untruthfully bluffed pretended pretending pretend faked feigned posed",
    r"(?:a|the|another|O+|his|her) lie",
    r"(?:[PH]+|he|she|i) lies(?=[.,]| [a-z]+ly)",
    r"lying(?=[.,]| [a-z]+ly[.,]| through)",
    r"(?:was|is) (?:false|untrue|not true|a hoax|a fake|a ruse|a sham|staged)",
    r"(?:or so|so) (?:they|[PH]+|he|she|people|everyone) (?:said|say|thought|believed|claimed)",
)
_DENIAL = _any("not never no nothing nor neither nobody none without hardly scarcely denied deny")
_DENIAL_BEFORE = re.compile(
    r"\b(?:neither|nor|not|never|no|near|half|all but)(?: had| has| did| was| is)? \Z"
)
_SAYS_BY_DENYING = re.compile(
    r"not (?=survive)|never (?=saw the )"
    r"|no (?=more\Z|longer ha|(?:brothers|sisters|siblings|children|sons|daughters)\b)"
)
_NEAR_MISS = _any("nearly almost practically virtually", "all but")
_HEDGED_NUMBER = re.compile(r"\b(?:nearly|almost|not yet|not quite)\b")
_PAST = re.compile(r"\b(?:was|were|had|did|went|came|wore|held|kept|took|got|[a-z]{2,}ed)\b")
_PERFECT = re.compile(r"\b(?:has|have|is|am|are)\b")
_OVER = re.compile(
    r"\b(?:have|has) been (?:in|at) L|\bfirst\b"
    r"|\bhad (?:[a-z]+ )?(?:been|lived|had|owned|worn|worked|served|visited|stayed|carried)\b"
)
_GOES_ON = re.compile(r"\b(?:since|for [a-z -]*years|all (?:O+|his|her) life)\b")
_LONG_AGO = _any(
    "remembering formerly former",
    "(?:remember|recall|recollect)(?:ed|s)?(?! that)",
    "used to",
    "(?:years?|months?|weeks?|days?|long) (?:ago|before|earlier)",
    "(?<!at )once(?! more| again)",
    "as a (?:child|boy|girl|young)",
    "in (?:O+|his|her) (?:youth|childhood)",
    "(?:in those days|back then|at that time|at the time)",
    "last (?:year|month|week|spring|summer|autumn|fall|winter)",
)
_CHANGEABLE = frozenset(["holds", "place", "age", "rank", "role", "count", "appearance", "state"])
_AFTERTHOUGHT = re.compile(r"(?:it|that|this) (?:was|is) (?:all )?(?:a lie|false|untrue|not true)\b")


def is_lie(runs: Sequence[Run]) -> bool:
    """Whether the narration in a sentence marks what is said there as false."""
    return any(_LIE.search(run.mask) for run in runs if not run.speech)


def takes_back(runs: Sequence[Run]) -> bool:
    """Whether a sentence calls the one before it a lie."""
    return any(_AFTERTHOUGHT.match(run.mask) for run in runs[:1] if not run.speech)


def mode_of(statement: Statement, run: Run, lead: str) -> Mode:
    """`lead` is what the same voice said earlier in the sentence, before a speech tag broke in."""
    start = statement.match.start()
    before = lead + run.mask[:start]
    opening = _NEW_CLAUSE.match(before)
    before = _FACTIVE.sub("", before[opening.end() :] if opening else before)
    reported = statement.standing != "given" and _HEARSAY.search(before.rpartition(",")[2])
    voice: Mode = "said" if run.speech or reported else "narrated"
    if statement.attribute in ("rule", "time"):
        return furthest(voice, statement.mode, "supposed" if "?" in run.mask else None)
    # Some constructions say a thing by denying another.
    inside = _SAYS_BY_DENYING.sub("", run.mask[start : _head_end(statement.match)])
    frame = _given(before) if statement.standing == "given" else _asserted(statement, before, inside)
    lie: Mode | None = "doubted" if _LIE.search(run.mask) else None
    return furthest(voice, statement.mode, frame, lie, _memory(statement, run, before, inside))


def _head_end(match: re.Match[str]) -> int:
    """The words of a reported fact have no bearing on whether it is known."""
    return match.start("fact") if "fact" in match.re.groupindex else match.end()


def _given(before: str) -> Mode | None:
    if _FIGURE.search(before):
        return "figurative"
    return "supposed" if _FANCY.search(before) else None


def _asserted(statement: Statement, before: str, inside: str) -> Mode | None:
    after = statement.match.string[statement.match.end() :]
    if statement.attribute == "age" or statement.aspect == "height":
        inside = _HEDGED_NUMBER.sub("", inside)
    clause = before + inside
    if _FIGURE.search(clause) or _LIKENESS.search(before):
        return "figurative"
    awaited = _AWAITED.search(before) and _PRESENT.search(inside)
    if _FANCY.search(clause) or _SUPPOSITION.search(clause) or awaited:
        return "supposed"
    # "Who killed Tom?" asks only who.
    takes_for_granted = statement.attribute == "life" and _ASKS_FOR_DETAIL.match(clause)
    if ("?" in after and not takes_for_granted) or _CONDITION_FOLLOWS.match(after):
        return "supposed"
    if _DOUBT.search(clause):
        return "doubted"
    if _DENIAL.search(inside) or _NEAR_MISS.search(inside) or _DENIAL_BEFORE.search(before):
        return "negated"
    # A denial further off may or may not reach this far, so the statement is neither fact nor its opposite.
    return "supposed" if _DENIAL.search(before.rpartition(",")[2]) else None


def _memory(statement: Statement, run: Run, before: str, inside: str) -> Mode | None:
    if statement.attribute not in _CHANGEABLE:
        return None
    if _LONG_AGO.search(before + inside):
        return "remembered"
    if statement.standing == "given":
        return None
    following = re.split(r",|—| and | as ", run.mask[statement.match.end() :][:60])[0]
    told_as_past = run.speech and _PAST.search(inside) and not _PERFECT.search(inside)
    over = statement.standing == "state" and (
        told_as_past or (_OVER.search(inside) and not _GOES_ON.search(following))
    )
    return "remembered" if over or _LONG_AGO.search(following) else None

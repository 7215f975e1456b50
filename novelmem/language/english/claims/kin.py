"""Who is what to whom."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    CONTENT,
    HAVE,
    HELPING,
    HIS,
    NAMED,
    OBJECT,
    OWNER,
    PERSON,
    PHRASE_END,
    PREPOSITIONS,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.life import DIES, is_awaited, manner_of_speaking
from novelmem.language.english.claims.roles import TRADE
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches
from novelmem.reading.records import Claim, Page


class _Relation(NamedTuple):
    aspect: str
    sex: str
    in_return: dict[str, str]  # by the other's gender


def _relations() -> Iterator[tuple[str, _Relation]]:
    for entry in sorted(listed("kin")):
        aspect, sex, woman, man, *others = entry.replace("=", "").split()
        returns = {"female": woman, "male": man} | ({"unknown": man} if woman == man else {})
        relation = _Relation(aspect, {"f": "female", "m": "male"}.get(sex, ""), {} if man == "?" else returns)
        yield from ((word, relation) for word in [aspect, *others])


_RELATIONS = dict(_relations())
_KIND = one_of(
    "own dear poor late old young little big baby elder older younger eldest oldest youngest only second "
    "first third favourite favorite beloved best twin new pretty beautiful lovely unhappy unfortunate good "
    "married unmarried widowed dead adoptive adopted estranged kid real biological illegitimate close closest "
    "intimate dearest bosom great distant"
)
_KIN = rf"(?:{_KIND},? ){{0,3}}(?P<kin>{one_of(_RELATIONS)})"
_OTHER = rf"(?:the |little |young |old )?(?P<other>{NAMED})"
_OF = (
    rf"(?:(?:the|an?) )?{_KIN}(?: and heir(?:ess)?)? (?:of|to) (?:the late |old |the )?"
    rf"(?P<other>{NAMED}|O++{CLAUSE_END})"
)
_AND_ALSO = re.compile(rf" and (?P<other>{NAMED}){CLAUSE_END}")

# In these, `other` is the `kin` of `who`.
_BESIDE = Patterns(rf"{OWNER} {_KIN} {_OTHER}")
_SET_OFF = Patterns(
    rf"{OWNER} {_KIN}(?:,| —) {_OTHER}{CLAUSE_END}",
    rf"(?P<other>{NAMED})(?:, | — | \(){OWNER} {_KIN}{CLAUSE_END}",
)
_NAMED_AS = Patterns(
    rf"{OWNER} {_KIN}(?:'s name {BE}| {BE}(?:named |called )|,? whose name {BE}){_OTHER}",
    rf"{OWNER} {_KIN} {BE}{_OTHER}{CLAUSE_END}",
    rf"{SUBJECT}{HAVE}(?:an?|one) {_KIN}(?:,? named|,? called|,) {_OTHER}",
)
# In these, `who` is the `kin` of `other`.
_IS = Patterns(
    rf"{SUBJECT}(?:{BE}|{HELPING}bec[ao]mes? )(?P<other>O++) {_KIN}{PHRASE_END}",
    rf"(?P<other>{PERSON}) {HELPING}(?:took|taken) (?P<who>{OBJECT}) (?:as|for|to be) {HIS} {_KIN}{PHRASE_END}",
    rf"{SUBJECT}{BE}(?!an? [a-z ]+ to ){_OF}",
    rf"{SUBJECT}{BE}your {_KIN}, (?P<other>{NAMED}){CLAUSE_END}",
)
_IS_SET_OFF = Patterns(rf"(?P<who>{NAMED}), {_OF}")
_PARENTS = Patterns(
    rf"{OWNER} parents(?:,| were| are) (?P<other>{NAMED}) and (?P<second>{NAMED})",
    rf"(?P<other>{PERSON}) {HELPING}(?:gave|given) birth to (?:an? [a-z]+, )?(?P<who>{NAMED})",
)
_UNLISTED = Patterns(
    rf"{SUBJECT}{HAVE}(?:an?|one) {_KIN}(?:,? named|,? called|,) (?=[a-z])",
    rf"{OWNER} {_KIN}(?:'s name {BE}| {BE}(?:named|called) )(?=[a-z])",
)
_WEDS = Patterns(
    rf"{SUBJECT}(?:{BE}(?P<how>married|wedded|engaged|betrothed) to"
    rf"|{HELPING}(?:married|marries|wed|(?P<parted>divorced|divorces))) (?P<other>{OBJECT})(?! and P)"
)
_SPOUSES = {
    "female": ("wife", "fiancée", "ex-wife"),
    "male": ("husband", "fiancé", "ex-husband"),
    "unknown": ("spouse", "", ""),
}
_WORKS_AS = Patterns(rf"{OWNER} {_KIN} {BE}(?P<what>an? {TRADE})")
# Only those of whom a person has one: "her brother died" may leave another.
_ONLY = r"(?P<kin>father|mother|wife|husband|dad|mom|mum)"
_HAS_DIED = Patterns(rf"{OWNER} (?:{_KIND} )?{_ONLY}(?:,? who)? (?:{DIES})")
_IS_MOURNED = Patterns(
    rf"{OWNER} (?:late|dead|deceased) {_ONLY}\b",
    rf"{OWNER} {_ONLY}'s (?:death|funeral|grave|murder){PHRASE_END}",
    rf"\bthe death of {OWNER} {_ONLY}{PHRASE_END}",
)
_IS_BEREAVED = Patterns(
    rf"{SUBJECT}{HELPING}(?:lost|buried) {HIS} {_ONLY}"
    rf"(?={CLAUSE_END}| (?:to|when|last|at (?!the)|in (?:the war|childbirth|\d)|[a-z]+ (?:years|months))\b)",
    rf"{SUBJECT}{BE}(?:an? (?:{CONTENT},? ){{0,3}}?)?(?P<kin>orphan|orphaned|widow|widower)(?! of [A-Z]){PHRASE_END}",
    rf"(?P<who>{NAMED}), an? (?:{CONTENT},? ){{0,3}}?(?P<kin>orphan|widow|widower){PHRASE_END}",
    rf"{OWNER} (?P<kin>parents) (?:{HELPING}died|(?:had been|were|are) (?:both )?(?:dead|killed|murdered))\b",
)
_LEFT_BY = dict.fromkeys(["orphan", "orphaned", "parents"], ("mother", "father")) | {
    "widow": ("husband",),
    "widower": ("wife",),
}
# That there is such a relation at all is worth a note only where there might be none.
_CLOSE = r"(?P<kin>brother|sister|twin|son|daughter|wife|husband)"
_EXISTS = Patterns(
    rf"{SUBJECT}{HAVE}an? (?:{_KIND} )?{_CLOSE}{PHRASE_END}",
    rf"{OWNER} (?:{_KIND} )?{_CLOSE}(?=(?:'s)? [a-z])(?! in law){PHRASE_END}",
)
_NAME_FOLLOWS = re.compile(r",? (?:named|called|(?:is |was )?P)|, [a-z]+[,.]")
_COPULAS = cues("is was am are be been became become")
_UNWED = Patterns(rf"{SUBJECT}(?:{HELPING}never married|{BE}(?:unmarried|a bachelor|a spinster)){CLAUSE_END}")
_EACH = {
    "sisters": {"female": "sister", "unknown": "sister"},
    "brothers": {"male": "brother", "unknown": "brother"},
    "half-sisters": {"female": "half-sister"},
    "half-brothers": {"male": "half-brother"},
    "cousins": dict.fromkeys(["female", "male", "unknown"], "cousin"),
    "twins": dict.fromkeys(["female", "male", "unknown"], "twin"),
    "friends": dict.fromkeys(["female", "male", "unknown"], "friend"),
    "siblings": {"female": "sister", "male": "brother"},
    "brother and sister": {"female": "sister", "male": "brother"},
    "married": {"female": "wife", "male": "husband"},
    "engaged": {"female": "fiancée", "male": "fiancé"},
}
_BOTH_ARE = Patterns(
    rf"(?P<who>{PERSON}) and (?P<other>{PERSON}) (?:{BE}|{HELPING}got )(?:{_KIND} )?(?P<kin>{one_of(_EACH)})"
    rf"(?={CLAUSE_END}| (?:and|since|for|now|at|on|in|last)\b)"
)
_CHILD_OF = Patterns(rf"{SUBJECT}{BE}the (?:{_KIND} )?(?:son|daughter) of (?P<what>an? {TRADE})")

# After these, a name is the start of the next phrase: "told her mother Ann had gone".
_TAKES_TWO = cues("told tell tells telling asked assured showed gave promised informed reminded called")
_INTRODUCES = re.compile(r"\b(?:this is|meet|introduce(?: you to)?|present) \Z")
_IN_A_LIST = re.compile(rf",? (?:and|or) |, (?:{PERSON}(?:,| and)|(?:O++|his|her|their) |the [a-z]+ P)")


def _tie(run: Run, match: re.Match[str], who: str, word: str, other: str, how: Standing) -> list[Statement]:
    """`other` is the relation `word` of `who`, and so `who` is something to `other` too."""
    relation = _RELATIONS[word]
    # "Your friend" is as often a jibe as a fact.
    if word == "friend" and "your " in run.wording(match, 0).lower():
        return []
    if run.same(who, other) or (relation.sex and run.gender(other) not in (relation.sex, "unknown")):
        return []
    ties = [(who, relation.aspect, other), (other, relation.in_return.get(run.gender(who)), who)]
    return [Statement(one, "kin", aspect, two, match, how) for one, aspect, two in ties if aspect]


def _is_apposition(match: re.Match[str], run: Run) -> bool:
    before = run.word_before(match.start())
    if match.re in _BESIDE:
        fronted = before in PREPOSITIONS and len(run.mask[: match.start()].split()) < 3
        return not fronted and (before not in _TAKES_TWO or run.mask.startswith(" to ", match.end()))
    described = match.start("who") == match.start() and run.mask.startswith(", who ", match.end())
    if described or _INTRODUCES.search(run.mask, 0, match.start()):
        return True
    # In speech, a name between commas is as often the one spoken to.
    addressed = run.speech and (
        " " not in run.wording(match, "other") or run.wording(match, "who").lower() == "my"
    )
    return not (addressed or _IN_A_LIST.match(run.mask, match.end()) or before == ",")


def _relatives(run: Run) -> Iterator[Statement]:
    for match in matches((*_BESIDE, *_SET_OFF), run):
        if _is_apposition(match, run):
            yield from _tie(run, match, run.name(match), match["kin"], run.name(match, "other"), "given")
    for match in matches(_NAMED_AS, run):
        yield from _tie(run, match, run.name(match), match["kin"], run.name(match, "other"), "event")
    for match in matches((*_IS, *_IS_SET_OFF), run):
        standing: Standing = "event" if match.re in _IS else "given"
        second = _AND_ALSO.match(run.mask, match.end())
        for one in (match, second):
            if one:
                yield from _tie(run, match, run.name(one, "other"), match["kin"], run.name(match), standing)


def _parents(run: Run) -> Iterator[Statement]:
    for match in matches(_PARENTS, run):
        for parent in (run.name(match, group) for group in match.re.groupindex if group != "who"):
            if word := {"female": "mother", "male": "father"}.get(run.gender(parent)):
                yield from _tie(run, match, run.name(match), word, parent, "event")


def _marriages(run: Run) -> Iterator[Statement]:
    for match in matches(_WEDS, run):
        who, other = run.name(match), run.name(match, "other")
        stage = 2 if match["parted"] else match["how"] in ("engaged", "betrothed")
        word = _SPOUSES[run.gender(other)][stage]
        if word and not run.mask.startswith(" to ", match.end()):
            yield from _tie(run, match, who, word, other, "event")


def _pairs(run: Run) -> Iterator[Statement]:
    for match in matches(_BOTH_ARE, run):
        who, other = run.name(match), run.name(match, "other")
        if word := _EACH[match["kin"]].get(run.gender(other)):
            yield from _tie(run, match, who, word, other, "event")


def _unnamed(run: Run) -> Iterator[Statement]:
    """A relative without a name is described instead: "father: a miller", "mother: dead"."""
    for match in matches(_WORKS_AS, run):
        if match["kin"] != "friend":
            yield Statement(
                run.name(match), "kin", _RELATIONS[match["kin"]].aspect, run.wording(match), match
            )
    for match in matches((*_HAS_DIED, *_IS_MOURNED), run):
        standing: Standing = "event" if match.re in _HAS_DIED else "given"
        if not manner_of_speaking(match) and (standing == "event" or not is_awaited(match)):
            yield Statement(run.name(match), "kin", _RELATIONS[match["kin"]].aspect, "dead", match, standing)
    for match in matches(_CHILD_OF, run):
        yield Statement(run.name(match), "kin", "parent", run.wording(match), match)
    for match in matches(_UNLISTED, run):
        if name := run.unlisted_name(match.end()):
            yield Statement(run.name(match), "kin", _RELATIONS[match["kin"]].aspect, name, match)


def _existing(run: Run) -> Iterator[Statement]:
    for match in matches(_EXISTS, run):
        named = _NAME_FOLLOWS.match(run.mask, match.end()) or run.word_before(match.start()) in _COPULAS
        # Too little is gained here to risk a wrong pronoun or a wrong speaker.
        sure = match.start("who") not in run.pronouns and not (
            run.speech and run.wording(match, "who").lower() == "my"
        )
        if sure and not named:
            standing: Standing = "given" if match["who"][0] == "O" else "event"
            yield Statement(run.name(match), "kin", match["kin"], "", match, standing)


def _bereavements(run: Run) -> Iterator[Statement]:
    for match in matches(_IS_BEREAVED, run):
        for word in _LEFT_BY.get(match["kin"], (match["kin"],)):
            yield Statement(run.name(match), "kin", _RELATIONS[word].aspect, "dead", match)
    for match in matches(_UNWED, run):
        if spouse := {"female": "husband", "male": "wife"}.get(run.gender(run.name(match))):
            yield Statement(run.name(match), "kin", spouse, "", match, mode="negated")


def named_deaths(claims: Sequence[Claim], page: Page) -> list[Claim]:
    """ "Her father died" is the death of whoever the chapter names as her father."""
    named: dict[tuple[str, str], set[str]] = {}
    ties = [claim for claim in claims if claim.attribute == "kin" and claim.aspect in ("father", "mother")]
    for tie in ties:
        if tie.value in page.names and tie.mode in ("narrated", "said"):
            named.setdefault((page.bearer[tie.subject], tie.aspect), set()).add(page.bearer[tie.value])
    deaths = [(tie, named.get((page.bearer[tie.subject], tie.aspect), set())) for tie in ties]
    return [
        replace(tie, subject=min(who), attribute="life", aspect="")
        for tie, who in deaths
        if tie.value == "dead" and len(who) == 1
    ]


RULES = (
    Rule(cues(_EACH) - {"and"}, _pairs),
    Rule(cues(_RELATIONS) - {"in", "great", "half"}, _relatives),
    Rule(cues(_RELATIONS) - {"in", "great", "half"}, _unnamed),
    Rule(cues("brother sister twin son daughter wife husband"), _existing),
    Rule(cues("parents birth"), _parents),
    Rule(cues(_LEFT_BY, "lost buried married unmarried bachelor spinster"), _bereavements),
    Rule(cues("married marries wed wedded engaged betrothed divorced divorces"), _marriages),
)

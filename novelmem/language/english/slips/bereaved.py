"""Whether someone's father, wife or brother is dead or about, in English."""

import re

from novelmem.continuity.deaths import SPOKEN_OF
from novelmem.continuity.doings import Person
from novelmem.continuity.excuses import modes_at
from novelmem.continuity.portrayal import Form, Found
from novelmem.continuity.referents import Referent
from novelmem.language.english.claims.grammar import CONTENT, cues, one_of
from novelmem.language.english.slips import deaths
from novelmem.language.english.slips.doings import RELATIVES, acts
from novelmem.language.english.slips.references import KIN, NAME
from novelmem.language.english.slips.sitters import Sitters

_KIN = {word: RELATIVES[word] for word in RELATIVES if word in KIN}
_GRANTED = re.compile(
    r"\b(?:late|dead|deceased|departed|sainted|lamented) |'s (?:death|grave|memory|funeral|will\b)"
)
_THEN_DIES = re.compile(
    r"(?:(?!\b(?:P|they|it)\b)[^;]){0,160}?\b(?P<pronoun>s?he) (?:had |has |was |is |\w+ly |soon |then )*"
    r"(?:died|dead|killed|drowned|murdered|passed away)\b"
)
_SURVIVED = re.compile(
    r" did not (?:long )?survive\b|'s (?:memory|dying|last (?:illness|words|wish)|deathbed)"
)
_REACHED = re.compile(
    r"\b(?:(?:writ(?:e|ing)|wrote|wired?|telephoned?|rang|went home|go home|home) to|visit(?:ed|ing)?|(?:letter|note"
    r"|message|telegram|call|visit)(?: \w+){0,2} from|(?:staying|dine|dined|dining|lived|living|lives) with) \Z"
)
_IS_WELL = re.compile(
    r"(?:, who|,)? (?:was|is) (?:still (?:alive|living)|in \w+ health|quite well|very well|expected)\b"
)
_BEREFT = {
    "widow": ["husband"],
    "widower": ["wife"],
    "widowed": ["husband", "wife"],
    "widowhood": ["husband"],
    "orphan": ["father", "mother"],
    "orphaned": ["father", "mother"],
    "parents": ["father", "mother"],
    "motherless": ["mother"],
    "fatherless": ["father"],
    "mother": ["mother"],
    "father": ["father"],
}


def _death(page: Sitters, found: re.Match[str]) -> float:
    start, end = found.span()
    if _GRANTED.search(page.shape, start, end + 10) or _SURVIVED.match(page.shape, end):
        return 0.95
    weight, at = deaths.death(page.page.text, Person(start, end, ""))
    then = _THEN_DIES.match(page.shape, end)
    if not weight and then and (then["pronoun"] == "he") == (KIN[found["kin"]][0] == "m"):
        weight, at = 0.6, then.end() - 2
    return 0 if not weight or modes_at(page.leaf, at) - {"said", "remembered"} else min(1, weight + 0.15)


def _is_about(page: Sitters, found: re.Match[str]) -> float:
    (start, end), sentence = found.span(), page.sentence(found.start())
    if deaths.UNEARTHLY.search(page.page.text, sentence.start, sentence.end):
        return 0
    if acts(page.leaf, Person(start, end, "")) or _IS_WELL.match(page.shape, end):
        return 0 if modes_at(page.leaf, end) - {"said"} else 1
    reached = _REACHED.search(page.shape, max(0, start - 40), start) and page.shape[end : end + 1] != "'"
    return 0 if modes_at(page.leaf, end) else 0.8 if reached else SPOKEN_OF


def _relative(page: Sitters, found: re.Match[str]) -> Found:
    dead = _death(page, found)
    if firm := dead or _is_about(page, found):
        plural = found["of"] in ("our", "their")
        who = Referent(stray=0.8) if plural else page.at(found.start("of"))
        aspect = f"life {_KIN[found['kin']]}"
        yield page.noted(aspect, ["dead" if dead else "alive"], found.span(), who, firm)


def _bereft(page: Sitters, found: re.Match[str]) -> Found:
    start = found.start("state")
    if not modes_at(page.leaf, start) & {"dreamt", "figurative"}:
        who = page.subject_of(found.start())
        who = who if who.sure else page.owner(*found.span("state"))
        firm = 0.6 if modes_at(page.leaf, found.start()) - {"said", "remembered"} else 1
        for relation in _BEREFT[found["state"]]:
            yield page.noted(
                f"life {relation}", ["dead"], found.span(), who if who.sure else Referent(stray=0.7), firm
            )


FORMS = (
    Form(
        cues(_KIN),
        rf"(?:\bthe (?=[a-z]+'s))?(?P<of>{NAME}(?='s? )|\b(?:his|her|my|your|our|their)\b|\b[a-z]+(?='s ))(?:'s?)? "
        rf"(?:{CONTENT},? ){{0,3}}?(?P<kin>{one_of(_KIN)})(?: {NAME})?",
        _relative,
    ),
    Form(
        cues(_BEREFT),
        rf"\b(?P<state>{one_of(set(_BEREFT) - {'parents', 'mother', 'father'})})(?! asylum)",
        _bereft,
    ),
    Form(cues("mother father"), r"\b(?:had|has|have|having) no (?P<state>mother|father)\b", _bereft),
    Form(
        cues("parents"),
        r"\b(?P<state>parents)(?:' death| (?:both |had |were |are |been )*(?:died|dead|killed|drowned))",
        _bereft,
    ),
)

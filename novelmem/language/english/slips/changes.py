"""English words for what an edit can change."""

import re

from novelmem.continuity.reliance.lines import Wording
from novelmem.language.english.slips.stems import LETTERS, stem
from novelmem.language.numerals import ENGLISH_NUMERAL
from novelmem.language.wordlists import word_list

_LISTS = ("claim_belongings", "claim_portables", "claim_animals", "name_heads_thing")
_THINGS = {stem(entry) for name in _LISTS for entry in word_list("english", name) if entry.isalpha()}
_THINGS -= {"", *map(stem, ["act", "art", "express", "fist", "spell"])}
# A noun phrase, as far as its clause or the next small word.
_PHRASE = re.compile(
    r"(?i)(?:\b(?:an?|the|his|her|my|your|their|our|its|this|that|some|two|three)|['’]s)\s+"
    r"((?:(?!(?:an?|the|to|of|and|in|on|he|she|it|was|had|his|her)\b)[\w-]+ ?){1,3})"
)
_KILLING = r"kill(?:s|ed)?|murder(?:s|ed)?|slays?|slew|execut(?:es?|ed)"
_DYING = (
    rf"(?:is|was|gets?|be|being|n't|not|never) (?:killed|murdered|slain|executed|hanged)|{_KILLING}"
    r"|die[sd]?|dying|dead|death|drown(?:s|ed)?|perish(?:es|ed)?|passed away"
)


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


def _things(text: str) -> list[str]:
    words = (word.lower() for phrase in _PHRASE.findall(text) for word in LETTERS.findall(phrase))
    return [word for word in words if stem(word) in _THINGS and not word.endswith("ed")]


WORDING = Wording(
    plain=lambda text: text.lower().replace("’", "'").replace("\n", " "),
    spaced=True,
    things=_things,
    fillers=frozenset(map(stem, ["coloured", "colored", "instead", "becomes"])),
    colour=_any("|".join([*word_list("english", "claim_colours"), "blond", "blonde", "auburn", "chestnut"])),
    figure=re.compile(rf"\b(?!one\b|first\b)(?:{ENGLISH_NUMERAL}|\d[\d,]*\b)"),
    negation=re.compile(r"n't\b|\b(?:not|never|no longer|no|cannot|refus(?:es|ed) to|fail(?:s|ed) to)\b"),
    handover=_any(
        r"g[ai]ves?|given|hand(?:s|ed)|l(?:end|ends|ent)|pass(?:es|ed)|press(?:es|ed)|slip(?:s|ped)|buys?|bought"
        r"|g[eo]ts?|receiv(?:es?|ed)|t(?:akes?|ook)|f(?:inds?|ound)|st(?:eals?|olen?)|inherit(?:s|ed)?"
        r"|pocket(?:s|ed)|picked up|w[io]ns?|entrust(?:s|ed)?|present(?:s|ed)"
    ),
    loss=_any(
        r"los(?:es?|t)|destroy(?:s|ed)|shatter(?:s|ed)|br(?:eaks|oken?)|burn(?:s|ed|t)|s(?:ells|old)|stolen"
        r"|s[aiu]nks?|smash(?:es|ed)|thr(?:ew|ows)(?: \w+){0,3} (?:away|into|overboard)"
    ),
    dying=_any(_DYING),
    killing=re.compile(_KILLING),
    surviving=_any(r"surviv(?:es?|ed|ing)|alive|lives(?: on)?(?!\s+\w)|is spared"),
    mourning=_any(
        rf"{_DYING}|grave(?:side|stone)?|tomb|headstone|funeral|buri(?:ed|al)|bury|coffin|corpse|mourn\w*"
        r"|griev\w+|grief|widow\w*|the late|ghost|aveng\w+|murderer|ashes|bereave\w+|'s body|missed him|missed her"
    ),
    acts=re.compile(
        r" (?:\w+ly )?(?:\w+ed|said|was \w+ing|came|went|sat|stood|took|rose|ran|rode|held|spoke|gave|got|put|"
        r"drew|threw|shook|made|saw|felt|thought|knew|found|left|met|told|began|brought|led|kept|says|comes)\b"
    ),
    swaps=tuple(
        re.compile(rf"(?i){pattern}\W*")
        for pattern in (
            r"(?:change|rename|turn|replace|swap) (?P<old>.+?) (?:to|into|as|with|for|by) (?P<new>.+?)",
            r"(?P<old>.+?) (?:becomes?|turns? into|changes? to|(?:is|are) (?:now called|now named|renamed(?: to)?"
            r"|changed to|replaced (?:by|with)|now)|->|→) (?P<new>.+?)",
            r"(?P<new>.+?),? (?:instead of|rather than) (?P<old>.+?)",
        )
    ),
    removal=_any(r"^(?:cut|remove|delete|drop)|(?:is|are) (?:cut|removed|deleted)|appears?(?=\W*$)"),
)

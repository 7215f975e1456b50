"""Whether someone's father, wife or brother is dead or about, in Chinese."""

import re

from novelmem.continuity.doings import Person
from novelmem.continuity.excuses import modes_at
from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.slips import deaths
from novelmem.language.chinese.slips.doings import acts
from novelmem.language.chinese.slips.sitters import NAME, Sitters

_KIN = {word: relation for word, (relation,) in classes("chinese", "bereaved").items()}
_LATE = re.compile("[亡先]|(?:已故|死去|去世|过世|早逝|故去)的")
_BEREFT = {
    "father_mother": "(?<=[是成个了])孤儿|(?:父母|爹娘|双亲|爸妈)[^，。]{0,4}?(?:[亡逝死丧]|去世|没了)"
    "|无父无母|没爹没娘",
    "father": "丧父|没了爹|幼孤|早孤|遗腹子",
    "mother": "丧母|没了[娘妈]|没[娘妈]的",
    "husband": "守寡|丧夫|寡妇|寡居|孀居|遗孀",
    "wife": "丧妻|鳏[夫居]",
}


def _relative(page: Sitters, found: re.Match[str]) -> Found:
    (start, end), sentence = found.span(), page.sentence(found.start())
    if not (found["of"] or found["late"] or (found["kin"][1:] or found["kin"] in "爹娘爸妈")):
        return
    weight, at = (1, start) if found["late"] else deaths.death(page.page.text, Person(start, end, ""))
    if weight:
        firm = 0 if modes_at(page.leaf, at) - {"said", "remembered"} and weight < 1 else min(1, weight + 0.25)
    elif deaths.UNEARTHLY.search(page.shape, sentence.start, sentence.end) or modes_at(page.leaf, end) - {
        "said"
    }:
        return
    else:
        firm = acts(page.leaf, Person(start, end, "")) and (
            len(found["kin"]) > 1 or found["kin"] in "爹娘爸妈"
        )
    if firm:
        if found["of"] and found["of"] != "其":
            who = page.at(start)
        else:
            who = page.voice(start) if page.leaf.spans.speech_at(start) else page.topic(start).times(0.8)
        yield page.noted(
            f"life {_KIN[found['kin']]}", ["dead" if weight else "alive"], found.span(), who, firm
        )


def _bereft(page: Sitters, found: re.Match[str]) -> Found:
    for relation in (found.lastgroup or "").split("_"):
        yield page.trait(f"life {relation}", ["dead"], found.span())


FORMS = (
    Form(
        frozenset(word[-1] for word in _KIN),
        rf"(?:(?P<of>{NAME}|[他她我你吾其汝])[的之]?|(?<![一-鿿])|(?={_LATE.pattern}))(?P<late>{_LATE.pattern})?"
        rf"(?P<kin>{one_of(_KIN)})(?![们子女母俩家])",
        _relative,
    ),
    Form(
        frozenset("孤母娘双妈丧爹腹寡孀鳏"),
        "|".join(f"(?P<{kin}>{_BEREFT[kin]})" for kin in _BEREFT),
        _bereft,
    ),
)

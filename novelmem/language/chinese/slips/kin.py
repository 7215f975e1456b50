"""Ties between people, in Chinese."""

import re
from dataclasses import replace

from novelmem.continuity.portrayal import Form, Found
from novelmem.continuity.referents import NOBODY, SUBJECT, Reference, Referent
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.slips.sitters import EPITHET, HAN, KIN, NAME, Sitters
from novelmem.reading.records import Gender

_SEXES: dict[str, Gender] = {"m": "male", "f": "female", "-": "unknown"}
_KIN = rf"(?P<kin>{one_of(KIN)})"
_CUES = frozenset(word[-1] for word in KIN)
_IS = re.compile(
    rf"(?:[本原便就正也又可却]?[乃是即系]|(?<![以认拜因])为|身为|作为)(?:(?![的是]){HAN}){{0,5}}\Z"
)
_NAMED_AFTER = re.compile("(?:，?(?:名叫|名唤|叫做?|名|唤作)|[就便正]?是|乃)?(?=P)")
_NAMED_NEXT = re.compile(r"，(?=PQ*[，。！”])|[^P]{0,16}?[他她](?:名?叫|名唤)(?=P)")
_LISTED = re.compile("[长次幼三][子女]P")
_BY_SURNAME = re.compile(
    rf"[老小]({HAN})|({HAN})(?:经理|医生|大夫|老师|教授|掌柜|师傅|先生|医师|所长|站长|局长|执事|长老|主任"
    rf"|队长|老板|总|哥|叔|伯伯?|大爷|警官|老)"
)
_ENDS = re.compile("[也啊呀]?[，。；！？”、]")
_IMPLIES = {"spouse": "wed", "child": "children", "elder": "siblings", "younger": "siblings"}
_MALE = {"child": "son", "elder": "brother", "younger": "brother"}
_SAID_OF_TWO = {"夫": "妻", "妇": "妻", "姑": "姑姑"}
_ORDERS = {"长": "1", "大": "1", "次": "2", "二": "2", "三": "3"}


def surname(name: str) -> str:
    return name[0] if name[1:] and name[0] not in "老小阿大" else ""


def called_by_surname(name: str) -> str:
    """The surname in 老葛 or 葛经理."""
    found = _BY_SURNAME.fullmatch(name)
    return (found[1] or found[2]) if found else ""


def _relative(page: Sitters, found: re.Match[str], about: Reference, who: Referent) -> tuple[Referent, bool]:
    """Who the relative is, and whether the tie is taken for granted."""
    shape, (start, end), clause = page.shape, found.span(), page.clause_start(found.start())
    if after := _NAMED_AFTER.match(shape, end) or _NAMED_NEXT.match(shape, end):
        return page.at(after.end()).times(1 if after.re is _NAMED_AFTER else 0.85), "是" not in after[0]
    if not _ENDS.match(shape, end):
        return NOBODY, True
    verb = _IS.search(shape, clause, start)
    earlier = [one for one in page.references(start) if one.end <= start and one.word not in who.names[:1]]
    if verb and earlier and earlier[-1].end >= verb.start():
        subject = earlier[-1]
        if subject.kind == "third":
            return page.in_mind(subject, who.names[:1]), False
        return page.meant(subject if subject.end == verb.start() else None), False
    if verb and verb.start() == clause:
        return page.topic(clause).times(0.9), False
    if verb and shape[clause : verb.start()] in ("这", "那", "死的", "来的"):
        return _last_named(page, about, who, page.reach // 3).times(0.7), False
    if start == clause and shape[start - 1] in "，。":  # in apposition
        return _last_named(page, about, who, 16).times(0.8), True
    return NOBODY, True


def _last_named(page: Sitters, about: Reference, who: Referent, reach: int) -> Referent:
    before = reversed(page.leaf.spans.mentions_in(about.start - reach, about.start))
    free = (
        one
        for one in before
        if one.start in page.mention and not page.shape.startswith(("之", "的"), one.end)
    )
    names = (page.bearer(one.name) for one in free if page.is_name(one))
    fitting = (name for name in names if about.gender in ("unknown", page.gender.get(name, about.gender)))
    return next((Referent((name,), 1) for name in fitting if name not in who.names[:1]), NOBODY)


def _tie(page: Sitters, found: re.Match[str]) -> Found:
    of, word, shape = found["of"], found["kin"], page.shape
    linked = found.start("kin") > found.end("of") or of == "其"
    if len(word) == 1 and word not in "爹娘哥姐":
        named = _NAMED_AFTER.match(shape, found.end())
        if not (named or (linked and _ENDS.match(shape, found.end()))) or (word in "子女孙" and not linked):
            return
    sex, *ties = KIN[word]
    owner, about = page.reference_at(found.start()), Reference(*found.span(), "third", "", _SEXES[sex])
    who = replace(page.topic(found.start()).times(0.8), stray=0.8) if of == "其" else page.meant(owner)
    relative, given = _relative(page, found, about, NOBODY if owner and owner.kind == "third" else who)
    if shape[found.start() - 1] in _CUES and not given:
        relative = NOBODY  # 绣叔张济之妻 is one phrase
    if owner and owner.kind == "third" and relative.names:
        who = page.in_mind(owner._replace(apart=False), relative.names[:1]).times(0.95)
    if word.startswith("独生"):
        yield page.trait("siblings", ["none"], found.span("kin"), relative)
    if ties[0] == "child" and word[1:] and word[0] in _ORDERS:
        yield page.trait("birth order", [_ORDERS[word[0]]], found.span("kin"), relative)
    relative = relative if relative.sure else page.about(about, who)
    yield page.trait("kin", ties, found.span("kin"), who, relative, given=given)
    if sex == "m" and ties[0] in _MALE:
        yield page.trait(f"has {_MALE[ties[0]]}", ["some"], found.span(), who, given=True)
    if ties[0] in _IMPLIES and word[1:]:
        yield page.trait(_IMPLIES[ties[0]], ["some"], found.span(), who.times(0.9), given=True)


def _bare(page: Sitters, found: re.Match[str]) -> Found:
    """In 与弟张梁 or 父亲林正, the relative is the subject's."""
    start = found.start("kin")
    if not page.reference_at(start - 1) and page.shape[start - 1] not in "的之其":
        who = page.voice(start) if page.leaf.spans.speech_at(start) else page.topic(start)
        _, *ties = KIN[found["kin"]]
        if _LISTED.search(page.shape, page.sentence(start).start, start):  # 长子谭，次子熙
            who = NOBODY
        yield page.trait(
            "kin",
            ties,
            found.span("kin"),
            replace(who.times(0.7), stray=0.8),
            page.at(found.end()),
            given=True,
        )
        if ties[0] == "child" and found["kin"][0] in _ORDERS:
            yield page.trait(
                "birth order", [_ORDERS[found["kin"][0]]], found.span("kin"), page.at(found.end())
            )


def _called(page: Sitters, found: re.Match[str]) -> Found:
    """舅舅， at the head of a speech tells what the one addressed is to the speaker."""
    start = found.start("kin")
    if page.leaf.spans.speech_at(start) and (found["kin"][1:] or found["kin"] in "爹娘爸妈哥姐"):
        listener = page.addressee(start).times(0.95)
        yield page.trait(
            "kin", KIN[found["kin"]][1:], found.span("kin"), page.speaker(start), listener, given=True
        )


def _bound(page: Sitters, found: re.Match[str]) -> Found:
    """拜赵山为师, 嫁给周平, 有一女，名唤苏婉."""
    word = found.groupdict().get("kin") or (
        "师父" if "拜" in found[0] else "徒弟" if "收" in found[0] else "妻"
    )
    yield page.trait(
        "kin", KIN[word][1:], found.span(), page.topic(found.start()), page.at(found.start("other"))
    )


def _greeted(page: Sitters, found: re.Match[str]) -> Found:
    subjects = [
        one for one in page.references(found.start()) if one.end <= found.start() and one.role == SUBJECT
    ]
    who, (sex, *ties) = page.meant(subjects[-1] if subjects else None), KIN[found["kin"]]
    greeted = _last_named(page, Reference(*found.span(), "third", "", _SEXES[sex]), who, 16)
    yield page.trait("kin", ties, found.span("kin"), who, greeted.times(0.75), given=True)


def _pair(page: Sitters, found: re.Match[str]) -> Found:
    first, last = found["pair"][0], found["pair"][-1]
    ties = {*KIN.get(_SAID_OF_TWO.get(first, first), ())[1:], *KIN.get(_SAID_OF_TWO.get(last, last), ())[1:]}
    ties = {"elder-cousin", "younger-cousin"} if first in "堂表" else ties
    yield page.trait(
        "kin", sorted(ties), found.span("pair"), page.at(found.start()), page.at(found.start("other"))
    )


FORMS = (
    Form(
        _CUES,
        rf"(?P<of>{NAME}|[他她我你吾其汝]|{EPITHET})[的之]?(?:[那这][个位]|有一?[个位]?|就?(?:留下)?这么一个)?"
        rf"(?:亲生[的之]?|亲|嫡亲的?|唯一的(?:那?个)?|[小老]|同胞|远房|宝贝|双胞胎|孪生"
        rf"|同[父母]异[父母]的|(?:一手|从小|最|未|早已|自幼|相依|失散|年[迈幼])[^，。PQ]{{1,5}}的)??{_KIN}(?!们)",
        _tie,
    ),
    Form(
        _CUES,
        rf"(?:(?<=[，。；与同和及、“令命使遣])(?=[^子女孙])|(?=[长次幼]|{HAN}{{2}}P)){_KIN}(?=P)",
        _bare,
    ),
    Form(frozenset("拜收"), rf"[拜收]了?(?P<other>{NAME})[为做作](?:师|徒|弟子)", _bound),
    Form(frozenset("嫁娶"), rf"(?:嫁给了|娶了)(?P<other>{NAME})(?=[，。]|为妻)", _bound),
    Form(frozenset("名叫"), rf"[有生]了?一?个?{_KIN}，?(?:[名叫唤][叫唤做曰]?)(?P<other>{NAME})", _bound),
    Form(frozenset("称叫喊唤"), rf"(?:口称|[叫喊唤]了?一?声)“?{_KIN}", _greeted),
    Form(_CUES, rf"(?<=[“「]){_KIN}(?=[，！？。…])", _called),
    Form(
        frozenset("弟妹妻妇子女侄舅"),
        rf"{NAME}[与和跟同、](?P<other>{NAME})(?:[二两]人)?[本原乃]?是?(?:一对|亲|同胞|双胞胎|孪生)?"
        r"(?P<pair>[堂表]?(?:兄[弟妹]|姐[弟妹])|夫[妻妇]|[父母][子女]|[叔姑]侄|甥舅|舅甥)(?=[，。；二两俩])",
        _pair,
    ),
)

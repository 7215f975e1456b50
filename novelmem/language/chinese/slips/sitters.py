"""Whom a Chinese description is about. Most have no subject of their own, and go on with an earlier one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from novelmem.continuity.portrayal import Form, Portrayal, classes
from novelmem.continuity.referents import (
    ASIDE,
    NOBODY,
    OBJECT,
    OWNER,
    SOMEONE,
    SUBJECT,
    Kind,
    Reference,
    Referent,
)
from novelmem.language.chinese.claims.patterns import listed, one_of
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.names.script import fold
from novelmem.reading.records import Gender, Mention, Sentence

KIN = classes("chinese", "kin")
NAME = r"PQ*+"
HAN = "[一-鿿]"
_WOMEN = "少女|姑娘|女子|女人|女孩|丫头|妇人|老太太|老太婆|老妪|婆婆|女郎"
_ANYONE = (
    f"{_WOMEN}|少年|青年|汉子|大汉|男子|男人|男孩|孩子|老者|老人|老头|老道|老汉|老僧|道人|小子|后生"
    "|书生|年轻人|中年人|英雄|壮士|壮汉|矮子|瘦子"
)
_NICKNAMES = (
    "胖子|[大二三四五小]?师[兄姐弟妹父叔伯]|[老大二三]?(?:将军|小姐|少爷|公子|当家|掌柜)|夫人|先生"
    "|主公|老爷|大圣|大王"
)
EPITHET = rf"(?:{_NICKNAMES}|{one_of([*listed('office'), *listed('trade')])})"
_REFERS = re.compile(
    rf"(?P<name>{NAME})(?!们)"
    rf"|(?P<other>[他她你我]们|众{HAN}|[两二三几数]个?人|对[方手]|[那这一][匹头条只]{HAN}?[马狗犬猫狼虎兽蛇牛])"
    rf"|(?P<stranger>[一有](?:[个位名员条]{HAN}{{0,10}}?)?(?:{_ANYONE}|{EPITHET}|[人将])"
    rf"|为首{HAN}{{0,3}}[将人]|来[人将]"
    rf"|(?<=[着出来是了])个{HAN}{{0,10}}?(?:{_ANYONE}|人)"
    rf"|(?<=的)(?:新{HAN}?[将官]|人(?=[，。是也却正有]|[三四五六]十)))(?!{HAN}?P)"
    rf"|(?P<third>(?<![其吉])[他她](?!人))|(?P<first>[我吾俺某])|(?P<second>[你汝您])"
    rf"|(?P<anyone>{_ANYONE}|[那这此其]人)(?!P)|(?P<epithet>{EPITHET})(?!P)"
    rf"|(?P<relative>{one_of(word for word in KIN if word[1:] or word in '爹娘')})(?!P)"
)
_FEMALE = re.compile(f"她|{_WOMEN}|[姐妹娘母妈妻姑姨婶嫂]|夫人")
_MALE = re.compile("[他男汉兄弟哥父爹爸爷叔伯舅僧]|少年|老[头者道]|小子|书生|公子")
_HE = ("他", "她", "他名", "她名", "名")
_KINDS: dict[str, Kind] = {**{kind: kind for kind in get_args(Kind)}, "relative": "other"}
_STYLES = re.compile(rf"(?:的|{EPITHET})\Z")
_KIN_OF = re.compile(rf"{NAME}[之的]?{one_of(KIN)}")
_TITLED = re.compile(rf"(?<=.){EPITHET}\Z")
_STYLED = re.compile(
    rf"(?P<before>{EPITHET})，?P|{NAME}(?:自?[为是任]{HAN}{{0,3}}?|，?是?一?个)(?P<after>{EPITHET})"
)
_EPITHET = re.compile(rf"(?<![PQ]){EPITHET}(?!P)")
_BREAKS = "，。！？；：“”…\n,;!?—「」"
_OPENS = re.compile(
    r"(?:[这那][时日天个位]?|[而但可却便又只且]是?|原来|[此是彼]?[时刻]|当下|却说|于是|如今|今[天日年]"
    r"|后来|忽然|当年|可怜|毕竟|其实"
    r"|只见|但见|因为?|虽然?|连|说来|何况|\s)*"
)
_SEEN = re.compile(r"(?:[见看视瞧望观]|打量|端详)[着了]?(?:[这那][个位]?)?\Z")
_GOVERNS = re.compile(r"[对向朝给跟和与同替为从比像]\Z")
_OWNS = re.compile(
    rf"(?:[的那这之]{HAN}{{0,8}}|[一满][双头张脸部把身对]{HAN}{{0,4}}|脸上|[时今]?年[方仅已才]?|[生长]得{HAN}{{0,4}})?"
)
_NAMED_LATER = re.compile(r"[^。！？“”]{0,16}?[，；](?:复?姓|名叫)")
_HANDLED = re.compile(rf"[揪抓扯拽盯望看想见摸][着住了起到]{HAN}{{0,3}}[那这]")
_INTRODUCES = re.compile(rf"(?:[字名叫姓]|[是乃]{HAN}{{0,5}})\Z")
_BEASTS = "[马狗犬猫狼虎兽蛇牛]"
_OWNS_ANOTHER = re.compile(
    rf"{HAN}?的(?:那[个位只条匹头])?{HAN}?(?:{one_of(word for word in KIN if word[1:])}|{_BEASTS}|孩子|朋友|手下)"
)
_TURNS_TO = re.compile(rf"(?:[看望][向着见到]|打量|[那一][只条匹头]{HAN}?{_BEASTS}){HAN}{{0,10}}，")
_IS = re.compile(rf"(?:[是乃]|[生长]得|看上去){HAN}{{0,2}}\Z")

_NAMESAKE = re.compile("同名|也叫|另一个P|易容|乔装|假扮|扮[作成]|伪装|变[作做]|化[作身]|幻化")
_BECAME = "变[得成了]|不再|渐渐|越发|如今|已[经然]|从前|原[本先]|小时候|年轻时"
_LIGHT = "[映照衬][得成]|[火灯烛月阳]光|夕阳"
_ALTERS = {
    aspect: re.compile(words)
    for aspects, words in {
        "hair whiskers scalp length": f"{_BECAME}|{_LIGHT}|染|[变转返][黑青]|[白黑]了|熬|剃|剪[了去]|假发|落发",
        "eyes": f"变[得成了为]|化[为成]|{_LIGHT}|泛起|闪过|隐形眼镜|美瞳",
        "build height skin face stature": f"{_BECAME}|[瘦胖黑白]了|[熬饿晒养吓][得成]|病|发福|长高|月下来|年下来",
        "beard": f"{_BECAME}|剃|刮[了掉去得]|[剪割燎烧][了去掉]|[蓄留]起|[粘贴]|假",
        "pair limb power": "重[生续]|接上|义[肢手]|假[肢手]|铁[手臂]|新",
        "side site": "新|又添|也[有添]|另|镜",
        "kin": "[自谎]称|[认拜][作为了]|结[为拜义]|义[父子兄弟]|其实|竟[然是]|名义上|未来|当[作成]",
        "wed children siblings": "新|未来|未过门|义[父子兄弟]|如今|收养",
        "trade": f"{_BECAME}|改行|转行|后来|也是|兼",
        "rank": (
            "[跌掉][落回到至了]|降[到至为]|贬|压[制到在低]|隐[藏匿]|封印|伪装|只剩|仅剩|恢复|重修"
            "|[散废]了?[功去]|看[起上]|表面|显露|分身"
        ),
    }.items()
    for aspect in aspects.split()
}


@lru_cache(maxsize=20_000)
def _title_in(name: str) -> str:
    title = _TITLED.search(fold(name))
    return title[0] if title else ""


def _gender(word: str) -> Gender:
    return "female" if _FEMALE.search(word) else "male" if _MALE.search(word) else "unknown"


class Sitters(Portrayal):
    naming = re.compile(rf"(?:[名叫唤字]|姓{HAN}{{0,2}}|[正便就]是|乃)[做作]?\Z")
    owned = re.compile(rf"(?<![是非PQ])(?:(?:{NAME}|[他她我你])(?:的{HAN}{{0,3}})?|那{HAN}{{0,4}})\Z")
    reach = 120

    def plain(self, text: str) -> str:
        return fold(text).replace("P", "p").replace("Q", "q")

    def tokens(self, words: str) -> Iterable[str]:
        return words

    def is_name(self, mention: Mention) -> bool:
        return (
            mention.how != "pronoun"
            and self.page.text[mention.end - 1] != "之"
            and mention.name[0] not in "其此那这"
        )

    def alters(self, aspect: str, start: int, end: int) -> bool:
        sentence, cue = self.sentence(start), _ALTERS.get(aspect.partition(" ")[0])
        reach = 8 if aspect in ("kin", "trade", "wed") else 28
        near = max(sentence.start, start - reach), min(sentence.end, end + reach)
        return bool(
            _NAMESAKE.search(self.shape, sentence.start, sentence.end)
            or (cue and cue.search(self.shape, *near))
        )

    def titles(self) -> Iterator[tuple[str, str]]:
        yield from ((title, name) for name in self.page.names if (title := _title_in(name)))
        for found in _STYLED.finditer(self.shape):
            if mention := self.mention.get(found.end() - 1 if found["before"] else found.start()):
                yield found["before"] or found["after"], mention.name

    def epithets(self) -> Iterator[tuple[str, int]]:
        return ((found[0], found.start()) for found in _EPITHET.finditer(self.shape))

    def clause_start(self, offset: int) -> int:
        start, first = offset, max(0, offset - 40)
        while start > first and self.shape[start - 1] not in _BREAKS:
            start -= 1
        return start

    def refer(self, sentence: Sentence) -> Iterator[Reference]:
        headed = -1  # the clause whose subject has been seen
        for found in _REFERS.finditer(self.shape, sentence.start, sentence.end):
            (start, end), clause = found.span(), self.clause_start(found.start())
            kind, lead, following = (
                _KINDS[found.lastgroup or ""],
                self.shape[clause:start],
                self.shape[end : end + 1],
            )
            # What stands before a name is often its title or its description.
            styled = kind == "name" and headed != clause and _STYLES.search(lead[-5:])
            styled = styled or (kind == "name" and _KIN_OF.fullmatch(lead))
            if styled or _OPENS.fullmatch(lead) or (kind == "stranger" and not _IS.search(lead)):
                role, headed = OWNER if following == "的" and start > sentence.start else SUBJECT, clause
            else:
                role = ASIDE if _GOVERNS.search(lead) else OBJECT
            if kind == "name":
                called = not lead and following in "，！" and self.leaf.spans.speech_at(start)
                yield self.name_at(
                    start, end, 0 if called else SUBJECT if lead.endswith("叫") and lead[:-1] in _HE else role
                )
                continue
            if (
                kind in ("stranger", "anyone", "epithet")
                and _IS.search(lead)
                and following not in ("的", "之")
            ):
                kind = "again"
            # 那人 is never the one whom the story was following.
            apart = (role < OWNER and not lead.endswith("是")) or (kind == "anyone" and found[0][-1] == "人")
            yield Reference(start, end, kind, found[0], _gender(found[0]), role, apart)

    def owner(self, start: int, end: int) -> Referent:
        clause = self.clause_start(start)
        before = [one for one in self.references(start) if clause <= one.start and one.end <= start]
        if (within := self.reference_at(start)) and within.kind == "stranger":
            return self.meant(within)
        if (named := _NAMED_LATER.match(self.shape, end)) and not (before and before[-1].kind == "name"):
            name = self.shape.find("P", named.end(), min(named.end() + 10, self.sentence(end).end))
            return self.at(name).times(0.95) if name >= 0 else NOBODY
        if before and before[-1].kind != "again" and _OWNS.fullmatch(self.shape, before[-1].end, start):
            return self.meant(before[-1])
        # After a verb, "that white hair" may be anybody's.
        lead = before[-1].end if before else clause
        return self.topic(start).times(0.6 if _HANDLED.search(self.shape, lead, start) else 1)

    def topic(self, offset: int) -> Referent:
        """The subject of this clause, or of the last one that had any, in the same voice and paragraph."""
        sentence, clause = self.sentence(offset), self.clause_start(offset)
        speech = self.leaf.spans.speech_at(offset)
        first = speech.start if speech else max(0, offset - 4 * self.reach)
        at, trust, read = offset, 1.0, 0
        while at >= first and trust > 0.5 and read < self.reach:
            current = self.sentence(at)
            for one in reversed(self.references(at)):
                if first <= one.start and one.end <= offset and self.in_one_voice(one.start, offset):
                    seen = _SEEN.search(self.shape, max(0, one.start - 5), one.start)
                    if one.kind != "again" and (one.role >= OWNER or seen or self._introduced(one)):
                        far = 1 if one.start >= clause else 0.93 if current is sentence else 0.8
                        return self.meant(one).times(trust * far * self._still(one, offset))
            read += at - current.start if self.in_one_voice(at, offset) else 0
            at = current.start - 1
            if self.sentence(max(0, at)).paragraph != current.paragraph:
                trust *= 0.75
        return SOMEONE

    def _still(self, subject: Reference, offset: int) -> float:
        """How likely the words are still about the subject, and not about its dog or what it looks at."""
        if _OWNS_ANOTHER.match(self.shape, subject.end, offset):
            return 0
        return 0.3 if _TURNS_TO.search(self.shape, subject.end, offset) else 1

    def _introduced(self, one: Reference) -> bool:
        """As in 扛旗的是牛大 and 姓赵，名云，字子龙, after which the clauses are about him."""
        closes = one.kind == "name" and self.shape[one.end : one.end + 1] in "，。也；"
        return closes and bool(_INTRODUCES.search(self.shape, self.clause_start(one.start), one.start))


def rarest(words: Iterable[str]) -> frozenset[str]:
    """A cue for each word that brings few sentences to a pattern."""
    return frozenset(min(word, key=frequency) for word in words)


def stating(characters: str, source: str, aspect: str, *values: str) -> Form:
    """A wording that always means the same."""
    return Form(frozenset(characters), source, lambda page, it: [page.trait(aspect, values, it.span())])


def changing(characters: str, source: str, *aspects: str) -> Form:
    """A wording for something that changes these aspects of whoever is about."""
    return Form(
        frozenset(characters),
        source,
        lambda page, it: [
            page.trait("change", aspects, it.span(), replace(page.topic(it.start()).times(0.7), stray=1))
        ],
    )

"""Finds the words of a Chinese sentence that point at people, and the role of each, without a parser."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from novelmem.language.chinese.names.script import fold
from novelmem.language.wordlists import word_list
from novelmem.reading.records import Gender, Mention
from novelmem.reading.voices.grammar import Kind, Reference, Role, Span


def words_of(name: str) -> tuple[str, ...]:
    return word_list("chinese", f"voice_{name}")


def any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_NOUNS: dict[str, Gender] = {
    **dict.fromkeys(words_of("people"), "unknown"),
    **dict.fromkeys(words_of("people_male"), "male"),
    **dict.fromkeys(words_of("people_female"), "female"),
}
NAME = "\ue000"  # stands for each character of a name
_NOUN = "\ue001"  # and this for each of a chapter's own words for people
_REFERENCE = re.compile(
    rf"""(?P<name>{NAME})
    | (?P<third> (?<![其吉排利无])他(?![们俩人乡日处妈娘国物两二三几]|师徒|往(?!\w)|事(?![先后前]))
        | 她(?![们俩]|[两二三几][人个]) )
    | (?P<first> (?<![自忘你敌唯无支吾来死])[我吾俺](?![们俩等辈军国方吾寡]|行我素|[两二三几][人个])
        | 朕 | 老夫(?![人妻妇子]) | 老朽 | 本座 | 贫[僧道] )
    | (?P<second> (?<!迷)[你您汝](?![们俩等辈我南]|[来死]我|[两二三几][人个位]) )
    | (?P<stranger> (?:{any_of(_NOUNS)}|{_NOUN}++)(?!们) )""",
    re.VERBOSE,
)
_CLAUSE = re.compile(r"[^，,；;：:。！？!?…—\s“”‘’\"*]+")
_LEAD = re.compile(rf"{any_of(words_of('lead_words'))}{{0,3}}")
_PREDICATE = re.compile(any_of(words_of("predicate_openers")))
# Words that govern a person who follows, who is then no subject.
_GOVERNS = re.compile(
    "[了着过到把将被对向朝给跟和与同替为从在是令命叫唤请问谓见看望救杀斩拜召遣使教让像比及、]"
)
_UNNAMED = re.compile(
    "[众诸群].|大家|左右|[那这].{0,3}?[儿子人头物厮]|那[老大小]?[魔猴仙王神贼汉]|[一两二三四几数][人将]|.{0,3}?[人者吏卒妖怪僧童臣们](?=.)"
)
_OWNS = re.compile(
    rf"的|之|[身背][后边旁前]|[手部麾帐门]下|[军兵家府]|[父母妻子女兄弟姐妹哥娘爹]|{any_of(_NOUNS)}"
)
_JOINED = re.compile(f"[、和与跟同及]{NAME}+(?:[都俱皆一二两三、]|$)|、|等(?![了着待到])")
_TITLES = frozenset(words_of("titles"))
_PREDICATIVE = re.compile("(?<![但可于只就])[是像]|[成做当]了?[一个]|一声")
_STATIONED = re.compile("(?:[正还站坐躺跟守躲跪]在|一直|刚刚|原本).{1,10}的")
_AROUND = re.compile("[身背][后边旁前上]|[面眼跟]前|[手心怀][里中上]")

_SPEAKER_NOUN = re.compile(r"(?<![^。！？”」\s])那?(\w{2,3}?)[笑叫问答说]?(?:[道曰]：|[说问]道?[。，：])")
_MOST_NOUNS = 16
# A pronoun takes no title, so only a time, a place or a verb of report leaves it the subject.
_SETTING = re.compile(
    ".*(?:[时候后前年天日夜晚早午来次回里中上刻会儿今在]|据说|听说|[因以]为|如果|其实|好像|似乎|也许)"
)


def masked(text: str, span: Span, people: Iterable[Mention | Reference]) -> str:
    """The span in simplified characters, with names blotted out so that no pattern matches inside one."""
    words = fold(text[span[0] : span[1]])
    for person in people:
        start, end = person.start - span[0], min(person.end, span[1]) - span[0]
        words = words[:start] + NAME * (end - start) + words[end:]
    return words


def clauses(words: str) -> Iterator[re.Match[str]]:
    return _CLAUSE.finditer(words)


def drops_subject(clause: str) -> bool:
    lead = _LEAD.match(clause)
    rest = clause[lead.end() :] if lead else clause
    return not rest or bool(_PREDICATE.match(rest))


def speaker_nouns(text: str) -> frozenset[str]:
    tagged = Counter(_SPEAKER_NOUN.findall(fold(text)))
    nouns = (noun for noun, count in tagged.most_common(_MOST_NOUNS) if count > 1)
    return frozenset(noun for noun in nouns if not _REFERENCE.search(noun) and not _is_predicate(noun))


def _is_predicate(words: str) -> bool:
    return drops_subject(words) or (words[-1] not in "头手" and drops_subject(words[-1]))


def references(text: str, span: Span, people: Sequence[Mention], nouns: frozenset[str]) -> list[Reference]:
    plain, offset = masked(text, span, people), span[0]
    words = plain
    for noun in sorted(nouns, key=lambda noun: (-len(noun), noun)):
        words = words.replace(noun, _NOUN * len(noun))
    named = {mention.start - offset: mention for mention in people}
    found: list[Reference] = []
    number = 0
    reported = words.find("：") % (len(words) + 1)  # pronouns after a colon may be another voice's
    for clause in clauses(words):
        first, headed, carries_on = len(found), False, drops_subject(clause[0])
        number += not carries_on
        for start, end, kind in _candidates(words, clause.span(), named):
            if start > reported and kind not in ("name", "stranger"):
                continue
            role = _role(words, clause.span(), (start, end), found[first : first + 3])
            word = named[start].name if kind == "name" else plain[start:end]
            gender = _NOUNS.get(word, "unknown") if kind == "stranger" else "unknown"
            gender = ("female" if word == "她" else "male") if kind == "third" else gender
            found.append(Reference(offset + start, offset + end, kind, role, number, word, gender))
            headed = headed or role in ("subject", "topic")
        if not headed and (unnamed := _UNNAMED.match(words, *clause.span())) and not carries_on:
            start, end = offset + unnamed.start(), offset + unnamed.end()
            if NAME not in unnamed[0] and (first == len(found) or found[first].start >= end):
                found.insert(first, Reference(start, end, "stranger", "subject", number, unnamed[0]))
    return _without_loose_objects(found, words, offset)


def _without_loose_objects(found: list[Reference], words: str, offset: int) -> list[Reference]:
    """Where the clause's subject is dropped and can't be traced, nothing shows whom an object 他 isn't."""
    headed = {reference.clause for reference in found if reference.role == "subject"}
    opening = next(clauses(words), None)
    hidden = bool(headed) or (opening is not None and drops_subject(opening[0]))

    def is_loose(pronoun: Reference) -> bool:
        if words.endswith(("只见", "但见", "你看", "你道"), 0, pronoun.start - offset):
            return True  # the storyteller turns to someone else
        return pronoun.role in ("object", "bystander") and hidden and pronoun.clause not in headed

    return [reference for reference in found if reference.kind != "third" or not is_loose(reference)]


def _candidates(words: str, clause: Span, named: dict[int, Mention]) -> Iterator[tuple[int, int, Kind]]:
    for found in _REFERENCE.finditer(words, *clause):
        start, end = found.span()
        if found["name"]:
            if start in named:
                yield start, start + named[start].end - named[start].start, "name"
        elif found["stranger"]:
            # A title beside a name, or what someone is said to be, is nobody new.
            beside = NAME in (words[end : end + 1], words[start - 1 : start] if found[0] in _TITLES else "")
            if not beside and not _PREDICATIVE.search(words, max(clause[0], start - 10), start):
                yield start, end, "stranger"
        else:
            yield start, end, "third" if found["third"] else "first" if found["first"] else "second"


def _role(words: str, clause: Span, span: Span, earlier: Sequence[Reference]) -> Role:
    start, end = span
    before = words[max(clause[0], start - 24) : start]
    owns = _OWNS.match(words, end, clause[1])
    # The subject's own things are 自己的, so 他的 after a verb is someone else's, like an object.
    pronoun = words[start] in "他她"
    newcomer = words[start] in "一有" and not _GOVERNS.search(before[-2:]) and not earlier
    if newcomer and end < clause[1] and not owns:
        return "subject"
    headed = any(reference.role == "subject" for reference in earlier)
    if headed or not _may_precede_subject(before, pronoun):
        return "bystander" if _AROUND.match(words, end) else "owner" if owns and not pronoun else "object"
    if owns:
        return (
            "topic"
            if owns[0] == "的" and not _REFERENCE.search(words, end, min(clause[1], end + 6))
            else "owner"
        )
    alone = end == clause[1] and words[end : end + 1] in "。！？"
    return "object" if alone or _JOINED.match(words, end, clause[1]) or before.endswith("、") else "subject"


def _may_precede_subject(before: str, pronoun: bool) -> bool:
    """Linking words, a title, or a description that ends in 的."""
    lead = _LEAD.match(before)
    rest = before[lead.end() :] if lead else before
    if not rest or _STATIONED.fullmatch(rest):
        return True
    if _PREDICATE.match(rest) or _GOVERNS.search(rest):
        return False
    if pronoun:
        return bool(_SETTING.fullmatch(rest))
    return len(rest) <= 6 or "的" in rest[-4:]

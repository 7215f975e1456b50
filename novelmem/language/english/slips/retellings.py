"""How, where, when and by whom something was done, in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import NAME, Detail, value_table
from novelmem.language.english.slips.nouns import head_of, lowered, noun_phrase
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

LOOKS_BACK = re.compile(
    r"\b(?:had|ago|same|remember\w*|recall\w*|once|th(?:at|ose) (?:\w+ )?(?:day|night|morning|evening|years?)"
    r"|the (?:day|night|time) (?:when|s?he|I|they|we)|first|in all|altogether|known)\b"
)
PINNED = re.compile(  # the detail is written "@"
    r"@(?: [\w'’-]+){0,3},? (?:(?:(?:[a-z]+ )?which|that|where|whom?) |(?:s?he|I|they|we|[A-Z][\w.]+) had )"
)
UNREAL = re.compile(
    r"(?i)\b(?:if|suppos\w+|imagin\w+|wish\w*|^(?:had|were)|would have been)\b[^,;]*$|\b(?:not?|never|like) (?:an? )?$"
)
NOW = re.compile(
    r"\b(?:now(?:adays)?|these days|by then|by this time|remain\w*|(?:was|were|had|has|have) left)\b"
)
OWNS = re.compile(
    r"(?:^(?:[Hh]is|[Hh]er|[Mm]y)|['’]s| (?:had|has|own(?:ed|s)|earn(?:ed|s)|wore|carried)(?: an?)?) "
    r"(?:[a-z]+ )?[a-z]{0,2}$"
)
CLAUSE = 60  # characters

_VALUES = value_table(map(str.split, word_list("english", "slips/retelling_values")))
_SPOTS = value_table(map(str.split, word_list("english", "slips/retelling_spots")))


def _any(kind: str) -> str:
    return "(?P<value>" + "|".join(word for word, kinds in _VALUES.items() if kind in kinds) + r")\b"


_BREAK = "(?:broke|broken|break|breaking|fractured|sprained)"
_PLAIN = (
    ("bone", rf"\b{_BREAK} (?:his |her |my |your |an? )?(?:left |right )?{_any('bone')}"),
    ("bone", rf"\b{_any('bone')} (?:(?:that|which|s?he|i|had|was|is|been) ){{1,4}}{_BREAK}\b"),
    ("conveyance", rf"\b(?:by|on(?= foot| horseback)) {_any('conveyance')}"),
    ("medium", rf"\bin (?:[a-z]+ )?{_any('medium')}"),
)
_SETTINGS = [(kind, re.compile(pattern)) for kind, pattern in _PLAIN]
_SETTING_CUE = re.compile(rf"{_BREAK}| by | on (?:foot|horseback)| (?:ink|pencil|chalk|charcoal|crayon)\b")
_WHEN = re.compile(
    r"\b(?:on (?:a|the|that) (?P<weekday>[a-z]{3,6}day)"
    r"|(?:in|one|that|last) (?:the )?(?P<month>[a-z]{3,9}))\b(?![ -]\d|-)"
)
_AUXILIARIES = re.compile(
    r"(?:,? (?:who|had|has|was|were|is|been|being|lies|lay|himself|herself|\w+ly|then|first))* $"
)
_KIN = re.compile(
    r"\b(father|mother|husband|wife|brother|sister|son|daughter|uncle|aunt|grand(?:fa|mo)ther)$"
)
_DEED = re.compile(
    r"\b(?:(?P<fatal>drowned|poisoned|stabbed|hanged|beheaded|strangled|shot(?= dead| and killed| through)"
    r"|(?:burned|burnt|starved)(?= to death| alive))|(?P<died>died|perished|killed|murdered|slain|slew)"
    r"|(?P<burial>buried)|(?P<birth>born)|(?P<wedding>married)|(?P<rescue>saved|rescued)|(?P<gift>given|gave)"
    r"|(?P<making>built|founded|painted|wrote|written|forged|carved|planted))\b"
)
_CAUSE = re.compile(rf"[^.;,]{{0,30}}? (?:of|from|in|by) (?:an? |the |his |her )?(?:[a-z]+ )?{_any('death')}")
_WHERE = re.compile(r"(?: [a-z]+){0,3}? (?:in|at|on|near|under|beneath) ")
_OWNED = re.compile(r"(?:the|an?|his|her|their|my|our)(?: own)?")
_RELATIVE = re.compile(r"\b([a-z]+)(?: which| that)? $")
_GIVEN = re.compile(r" (?:her|him|me|us|them|you) (?:the|an?|this|that)")
_THE = re.compile(r" (?:the|this|that)")


class _People:
    """Who is named just before or after an offset."""

    def __init__(self, leaf: Leaf) -> None:
        self.text, self._names = leaf.kept(lowered), leaf.page.names
        self._ends = {mention.end: mention for mention in leaf.page.mentions}
        self._starts = {mention.start: mention for mention in leaf.page.mentions}

    def before(self, offset: int) -> tuple[str, int, str]:
        """The subject of the verb at the offset, where it starts, and the words between."""
        gap = _AUXILIARIES.search(self.text[max(0, offset - 30) : offset])
        end = offset - len(gap[0]) if gap else offset
        if (mention := self._ends.get(end)) and self._names[mention.name].kind == "person":
            return NAME + mention.name, mention.start, self.text[end:offset]
        kin = _KIN.search(self.text[max(0, end - 12) : end])
        return (kin[0], end - len(kin[0]), self.text[end:offset]) if kin else ("", end, self.text[end:offset])

    def after(self, offset: int, kind: str = "person") -> tuple[str, int]:
        mention = self._starts.get(offset)
        if mention and self._names[mention.name].kind == kind and not self.text.startswith("'s", mention.end):
            owns = self.text[offset : mention.end] in ("his", "their", "my") or (
                self.text[offset : mention.end] == "her" and noun_phrase(self.text, mention.end)
            )
            return ("", offset) if owns else (NAME + mention.name, mention.end)
        return "", offset


def details(leaf: Leaf) -> Iterator[Detail]:
    people = _People(leaf)
    text = people.text
    settings = {
        (kind, found.span(), found["value"])
        for cue in _SETTING_CUE.finditer(text)
        for kind, pattern in _SETTINGS
        if (found := pattern.search(text, max(0, cue.start() - 36), cue.end() + 24))
    }
    for kind, span, word in sorted(settings):
        yield Detail(kind, "", _VALUES[word][kind], *span, loose=kind == "conveyance")
    for when in _WHEN.finditer(text):
        kind = str(when.lastgroup)
        if value := _VALUES.get(when[kind], {}).get(kind):
            yield Detail(kind, "", value, *when.span(), loose=True)
    for deed in _DEED.finditer(text):
        yield from _deed(people, deed)


def _deed(people: _People, deed: re.Match[str]) -> Iterator[Detail]:
    text, sort, end = people.text, str(deed.lastgroup), deed.end()
    subject, start, between = people.before(deed.start())
    target, target_end = people.after(end + 1)
    passive = bool(re.search(r"\b(?:was|were|is|been|being|lies|lay)\b", between))
    by, by_end = people.after(end + 4) if text.startswith(" by ", end) else ("", end)
    if sort in ("gift", "making"):
        yield from _handiwork(text, deed, "" if passive else subject, start, by, by_end)
        return
    alone = passive or deed[0] in ("died", "perished", "drowned", "married", "starved")
    patient, agent = (target, subject) if target and not passive else (subject if alone else "", by)
    end = max(by_end, target_end if target else end)
    if not patient:
        return
    if agent.startswith(NAME) and sort in ("fatal", "died", "rescue"):
        yield Detail(
            "rescuer" if sort == "rescue" else "killer", patient, agent, start, end, loose=sort == "rescue"
        )
    if sort == "fatal":
        yield Detail("death", patient, _VALUES[deed[0]]["death"], start, end)
    elif sort == "died" and (cause := _CAUSE.match(text, end)):
        yield Detail("death", patient, _VALUES[cause["value"]]["death"], start, cause.end())
    if sort != "rescue" and (where := _WHERE.match(text, end)):
        yield from _place(
            people,
            Detail(
                f"place of {'death' if sort in ('fatal', 'died') else sort}", patient, "", start, where.end()
            ),
        )


def _place(people: _People, detail: Detail) -> Iterator[Detail]:
    article = _OWNED.match(people.text, detail.end)
    name, end = people.after(detail.end, "place")
    if not name and article:
        name, end = people.after(article.end() + 1, "place")
    if name:
        yield detail._replace(value=name, end=end, unit="named")
    for noun in () if name else noun_phrase(people.text, article.end() if article else detail.end - 1)[-1:]:
        if noun[0] in _SPOTS:
            yield detail._replace(value=_SPOTS[noun[0]]["spot"], end=noun.end())


def _handiwork(
    text: str, deed: re.Match[str], agent: str, start: int, by: str, by_end: int
) -> Iterator[Detail]:
    """Who gave or made a thing: "the watch that Ann gave him", "Ann gave him the watch", "built by Ann"."""
    kind, agent = "giver" if deed["gift"] else "maker", by or agent
    if not agent.startswith(NAME):
        return
    opening = (_GIVEN if deed["gift"] else _THE).match(text, deed.end())
    if opening and (nouns := noun_phrase(text, opening.end())):
        yield Detail(kind, head_of(nouns[-1][0]), agent, start, nouns[-1].end(), loose=True)
    elif (thing := _RELATIVE.search(text[max(0, start - 30) : start].rstrip() + " ")) and (
        head := head_of(thing[1])
    ):
        yield Detail(kind, head, agent, start, max(by_end, deed.end()), definite=True, loose=True)

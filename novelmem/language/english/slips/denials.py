"""How English says that someone has never met, been to, heard of or done something."""

import re
from collections.abc import Iterator

from novelmem.continuity.denials import Denial, Kind, topic_of
from novelmem.continuity.excuses import sentence_at
from novelmem.language.english.slips.stems import stem
from novelmem.language.english.slips.subjects import meant_by, plain, subject_at
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_CUE = re.compile(
    r"never|first |no (?:one|idea|notion|inkling|susp|knowl)|nobody|nothing|not |n't |unaware|ignoran|stranger"
    r"|yet to|learn|news to"
)
_IN_LIFE = r"in (?:all )?(?:his|her|my|their|our) (?:[a-z]+ )?(?:life|lives|days|years)"
_EVER = (
    rf"(?:,? (?:once|yet|as yet|before|even|ever|actually|really|properly|so much as|hitherto|{_IN_LIFE}),?)*"
)
_WHO = r"(?:[a-z.]+ ){0,2}?[a-z]+"
_NEVERS = re.compile(
    rf"(?:(?:had|have|has|having|'d|'ve|'s)(?: [a-z]+ly)? never{_EVER} "
    rf"|\bnever{_EVER} (?=saw|met|heard|knew|set|laid|clapped|told|tasted|spoke|breathed|mentioned)"
    rf"|\bnever{_EVER} ha(?:d|ve|s) {_WHO} (?=seen|met|heard|been|set|laid|tasted|held|[a-z]+ed\b)"
    rf"|ha(?:d|ve|s)(?: not|n't)(?: yet| as yet| ever| even| so much as)+ (?=met|heard of|been (?:told"
    rf"|introduced)|set|laid)"
    rf"|ha(?:d|ve|s)(?: not|n't) (?=been told|been introduced|heard of)|ha(?:d|ve|s) yet to (?=meet|set|lay|hear)"
    rf"|(?:was|is|'s|being) (?:[a-z]+ )?the (?:very )?first(?: time)?(?: {_IN_LIFE})? (?:that )?{_WHO}"
    rf"(?: had| have| has|'d|'ve| ever){_EVER} )(?P<verb>[a-z]+)"
)
_FIRST_TIME = re.compile(
    rf"for the (?:very )?first time(?P<life> {_IN_LIFE})?(?! (?:in|since|that (?:day|night)|for|to-?day|this))"
)
_FIRST_VERB = re.compile(r"\b(?P<verb>met|saw|beheld|heard|learned|learnt|entered|visited|tasted|set|laid)\b")
_FIRST_VISIT = re.compile(
    r"(?:was|is) (?P<owner>his|her|my|our|[a-z. ]{2,20}'s) (?:very )?first (?:(?P<been>visit to|time in"
    r"|sight of|glimpse of)|meeting with)"
)
_UNAWARE = re.compile(
    r"\b(?:(?:had|have|has) (?:no|not the (?:least|slightest|faintest|remotest)) (?:idea|notion|inkling"
    r"|suspicion|knowledge)"
    r"|(?:(?:had|have) (?:heard|been told)|still knew|knew(?= nothing (?:as )?yet)) nothing(?: whatever| at all"
    r"| as yet| yet)?"
    r"|(?:was|is|am|remained) (?:[a-z]+ ){0,2}(?:unaware|ignorant|not aware|in ignorance)"
    r"|(?:still did(?: not|n't)|did(?: not|n't) (?:yet|even|as yet)|do(?: not|n't) even) know"
    r"|(?:was|were) (?:[a-z]+ )?(?:astonished|amazed|surprised|astounded|startled|shocked) to (?:learn|hear)(?= that)"
    r"|(?:only (?:now|then)|now for the first time) learn(?:ed|t)|learn(?:ed|t) (?:only now|for the first time)"
    r"|(?:did|do|does)(?: not|n't) know(?= (?:[a-z.]+ )?[a-z]+'s name| (?:his|her) name)"
    r")(?P<link> of| about| that|(?= ))"
)
_UNTOLD = re.compile(
    r"\b(?:no one|nobody) ha[ds](?: ever| yet)* (?:told|informed|mentioned to|spoken to) "
    rf"(?P<who>{_WHO}) (?P<link>of|about|that)\b"
)
_FIRST_NEWS = re.compile(
    rf"(?:was|is) (?:the first|news to) (?P<who>{_WHO})(?:(?: had| have|'d|'ve) (?:ever )?heard (?:of|about)| that)"
)
_STRANGER = re.compile(
    r"\b(?:was|is) (?:still |as yet )?an? (?:(?:complete|total|perfect|utter|entire) )?stranger to"
)

# What comes between a verb and its object, for each kind.
_LINKS: tuple[tuple[Kind, re.Pattern[str]], ...] = tuple(
    (kind, re.compile(rf"(?:{source})(?![\w-])"))
    for kind, source in dict[Kind, str](
        met="met(?: with)?|meet|seen|saw|beheld|(?:set|laid|lay|clapped) eyes (?:up)?on|been introduced to"
        "|(?:spoken|spoke)(?: a word)? (?:to|with)|exchanged a (?:single )?word with",
        been=(
            "been (?:to|in|inside|at|near|aboard|on board|as far as)|been within(?: the (?:doors|walls"
            "|gates) of)?|set foot (?:in"
            "|inside|on|upon|within)|visited|entered"
            "|crossed the threshold of|been(?= there)"
        ),
        told=(
            r"(?:told|breathed a word(?= of)|said a word|mentioned|repeated"
            r"|spoken(?= of))(?: (?:[a-z.]+ ){1,2}?(?:about|of)| of| about)?"
        ),
        heard=(
            "(?:heard?|been told|known|knew|learned|learnt)(?: tell| anything"
            "| a word)? (?:of|about)|heard? the name(?: of)?"
        ),
        known="(?:heard|been told|known|knew|learned|learnt|suspected|guessed)(?: before)?(?: that)?",
    ).items()
)
_ENDS = re.compile(
    rf"(?<!mr)(?<!mrs)(?<!dr)(?<!st)\.|[,;:!?—“”\"(]|--| (?:before|until|till|yet|but|though|because|so that"
    rf"|for the (?:very )?first"
    rf"|{_IN_LIFE}|at all|in person|face to face|to (?:him|her|anyone|a soul)|and (?:he|she|i|was|had|did|could"
    rf"|[a-z]+ed))\b|\Z"
)
_VAGUE = re.compile(
    r"\b(?:such|so|more|less|better|worse|like|as|than|any[a-z]*|again|since|except|without|enough|much|too|how"
    r"|what|why|whether|when|if|[a-z]+er (?:man|woman|one)|(?:him|her|my)self|you|your|this|these|those)\b"
)
_BARE = re.compile(r" ?(?:him|her|it|them|there|the place|(?:his|her) (?:face|name)|'s (?:face|name))? ?")
_SOMEONE = re.compile(r" the (?:old |young )?(?:(?P<she>lady|woman|girl)|fellow|man|gentleman|boy) ?")
_PRONOUN = re.compile(r" (him|her|his|it|there|the place)\b")
_RELATIVE = re.compile(
    r",? (?:an? [a-z ]{2,20}? )?(?:(?:of |to |in )?(?:whom|which)|where|whose name)? ?(?:[a-z.]+ ){1,2}\Z"
)
_LIMITED = re.compile(
    r"\b(?:since|again|until|till|henceforward|(?<=! )that|except|save|unless|after(?:wards)?|before (?:then|he"
    r"|she|i|the|his|her|my)"
    r"|up to|at (?:that|the) time|as (?:if|though)|swore|swear|declared?|protested|denied|say that|tell (?:him"
    r"|her|them))\b"
)
_UNTIL_NOW = re.compile(
    r"(?:until|till|before) (?:now|to-?day|to-?night|this|that (?:moment|day|morning|evening|night|afternoon))"
)
SECRECY = "secret secretly actually really real truly true truth fact"
KNOWS = re.compile(
    r"\b(?:knew|knows|had known|learned|learnt|remembered|was aware|told|explained|reminded)\b"
)
ASKS_NAME = re.compile(
    r"(?:what(?: is|'s| was)|may i (?:ask|know|have)|tell me) your name|who (?:are|might) you(?: be)?\?"
)
GIVES_NAME = re.compile(r"(?:name(?: is|'s)|\bi(?: am|'m)(?: called)?|call me|[“\"]) ?\Z")
_TELLS = re.compile(r"\b(?:told|confessed|confided|explained|related|recounted|described)\b")
_UNSURE = re.compile(
    r"\b(?:never|not|no|nothing|nobody|if|whether|perhaps|suppose|will|shall|would)\b|n't|\?"
)
_ARRIVES = re.compile(
    r"\b(?:(?:arrived|stayed|stopped|dined|lunched|called|lived|stood|sat|slept|spent [a-z ]{3,16}|was|were|been)"
    r" (?:[a-z]+ ){0,2}?(?:at|in|inside)|(?:went|came|drove|rode|walked|returned|gone|come|got|been)"
    r" (?:[a-z]+ ){0,2}?(?:to|into|from|through)|reached|entered|visited|left|boarded"
    r"|(?:[a-z]+ed|made|took|slid|crept|ran) (?:[a-z]+ ){0,8}?(?:into|inside|aboard)) (?:the )?\Z"
)
_SHOWN_BY: dict[str, set[str]] = {}
for _row in word_list("english", "slips/experiences"):
    for _verb in _row.partition(":")[0].split():
        _SHOWN_BY.setdefault(_verb, set()).update(_row.partition(":")[2].split())
_WORD = re.compile("[a-z]+")
_JUST_NAMED = 250  # characters
_OBJECT_REACH = 6  # words


def denials(leaf: Leaf) -> list[Denial]:
    text = plain(leaf)
    cued = dict.fromkeys(sentence_at(leaf, cue.start()) for cue in _CUE.finditer(text))
    forms = (_nevers, _firsts, _unawares)
    return [denial for one in cued for form in forms for denial in form(leaf, one.start, one.end) if denial]


def _nevers(leaf: Leaf, start: int, end: int) -> Iterator[Denial | None]:
    for found in _NEVERS.finditer(plain(leaf), start, end):
        verb = found.start("verb")
        inner = re.search(r"first.*?((?: had| have| has|'d|'ve| ever))|never.* ha(?:d|ve|s) .*( )", found[0])
        subject = found.start() + inner.start(inner.lastindex or 0) + 1 if inner else found.start()
        yield _by_verb(leaf, subject_at(leaf, subject), found.start(), verb)


def _firsts(leaf: Leaf, start: int, end: int) -> Iterator[Denial | None]:
    text = plain(leaf)
    if first := _FIRST_TIME.search(text, start, end):
        verbs = _FIRST_VERB.finditer(text, max(start, first.start() - 50), min(end, first.end() + 30))
        for verb in verbs:
            denial = _by_verb(leaf, subject_at(leaf, verb.start()), verb.start(), verb.start(), first.end())
            if denial and (first["life"] or denial.kind in ("met", "been", "heard")):
                yield denial
    if visit := _FIRST_VISIT.search(text, start, end):
        who = _person_in(leaf, *visit.span("owner"))
        yield _of(leaf, "been" if visit["been"] else "met", who, visit.start(), visit.end())
    if news := _FIRST_NEWS.search(text, start, end):
        yield _of(leaf, "heard", _person_in(leaf, *news.span("who")), news.start(), news.end())
    if stranger := _STRANGER.search(text, start, end):
        yield _of(leaf, "met", subject_at(leaf, stranger.start()), stranger.start(), stranger.end())


def _unawares(leaf: Leaf, start: int, end: int) -> Iterator[Denial | None]:
    for form in (_UNAWARE, _UNTOLD):
        for found in form.finditer(plain(leaf), start, end):
            who = _person_in(leaf, *found.span("who")) if form is _UNTOLD else subject_at(leaf, found.start())
            kind: Kind = (
                "heard" if found["link"].strip() in ("of", "about") or found[0].endswith("know") else "known"
            )
            yield _of(leaf, kind, who, found.start(), found.end())


def _person_in(leaf: Leaf, start: int, end: int) -> str | None:
    mentions = leaf.spans.mentions_in(start, end)
    return mentions[0].name if mentions else meant_by(leaf, start, plain(leaf)[start:end])


def _by_verb(leaf: Leaf, who: str | None, at: int, verb: int, skip: int = 0) -> Denial | None:
    text = plain(leaf)
    word = _WORD.match(text, verb)
    assert word
    kind, end = next(
        ((k, link.end()) for k, form in _LINKS if (link := form.match(text, verb))), ("done", word.end())
    )
    if skip and text[end:skip].strip(" ,").startswith("for the"):
        end = skip
    return _of(leaf, kind, who, at, end, word[0])


def _of(leaf: Leaf, kind: Kind, who: str | None, at: int, start: int, verb: str = "") -> Denial | None:
    """The denial whose object begins at `start`."""
    text = plain(leaf)
    if until := _UNTIL_NOW.match(text, start + 1):
        start = until.end() + 5 * text.startswith(" that", until.end())
    ends = _ENDS.search(text, start, start + 160)
    end = ends.start() if ends else start
    if not who or _VAGUE.search(text, start, end) or text.startswith((" it ", " to "), start):
        return None
    names, words = topic_of(leaf, start, end)
    names = tuple(name for name in names if name != who)
    if (someone := _SOMEONE.fullmatch(text, start, end)) and kind == "met":
        names, words = _last_other(leaf, who, at, "female" if someone["she"] else "male"), ()
    elif _BARE.fullmatch(text, start, end):
        names, words = names or _antecedent(leaf, at, start, end, kind), ()
    elif words in (("name",), ("face",)):
        words = ()
    sorts = {leaf.page.names[name].kind for name in names}
    if kind in ("met", "been"):
        named = leaf.spans.mentions_in(start, end)
        alone = not words and len(names) == 1 and (not named or _BARE.fullmatch(text, named[-1].end, end))
        if alone and (sorts == {"place"} or (sorts, kind) in (({"person"}, "met"), ({"thing"}, "been"))):
            return Denial("met" if sorts == {"person"} else "been", who, at, names)
        if "person" in sorts and not re.search("'s ", text[start:end]):
            return None
        kind = "done"
    return Denial(kind, who, at, names, words, verb) if words or (names and kind != "done") else None


def _last_other(leaf: Leaf, who: str, at: int, gender: str) -> tuple[str, ...]:
    """Whom "the fellow" means: the only other man who has just been named."""
    page = leaf.page
    others = {
        page.bearer.get(one.name): one.name
        for one in leaf.spans.mentions_in(at - _JUST_NAMED, at)
        if page.names[one.name].gender == gender and one.name != page.narrator
    }
    others.pop(page.bearer.get(who), None)
    return tuple(others.values()) if len(others) == 1 else ()


def _antecedent(leaf: Leaf, at: int, start: int, end: int, kind: Kind) -> tuple[str, ...]:
    """Of "it" or "there", or of the "whom" that stands for the object."""
    text, names = plain(leaf), leaf.page.names
    earlier = [m for m in leaf.spans.mentions_in(sentence_at(leaf, at).start, at) if m.how != "pronoun"]
    if text.startswith(" them", start):
        return tuple(mention.name for mention in earlier[-2:])
    if pronoun := _PRONOUN.match(text, start, end):
        if pronoun[1] in ("him", "her", "his"):
            gender = "female" if pronoun[1] == "her" else "male"
            subject = subject_at(leaf, at)
            return tuple(m.name for m in earlier if names[m.name].gender == gender and m.name != subject)[-1:]
        return tuple(m.name for m in earlier if names[m.name].kind == "place" and kind == "been")[-1:]
    heads = (
        m.name
        for m in earlier
        if text[m.end : m.end + 5] != " had " and _RELATIVE.match(text, m.end, at + (text[at] == "'"))
    )
    return tuple(heads)[:1]


def is_excused(leaf: Leaf, denial: Denial) -> bool:
    """Whether the denial holds only for a time, or is somebody's protest."""
    sentence = sentence_at(leaf, denial.at)
    return bool(_LIMITED.search(_UNTIL_NOW.sub("", plain(leaf)[sentence.start : sentence.end])))


def tells(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_TELLS.search(plain(leaf), start, end)) and not is_unsure(leaf, start, end)


def is_unsure(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_UNSURE.search(plain(leaf), start, end))


def is_at(leaf: Leaf, start: int, end: int) -> int | None:
    """The verb that puts someone at the place named in this span."""
    text = plain(leaf)
    arrives = _ARRIVES.search(text, max(0, start - 70), start)
    return arrives.start() if arrives and not text.startswith("'s", end) else None


def done_at(leaf: Leaf, start: int, end: int, denial: Denial) -> int | None:
    """The verb in this span that shows the denied thing being done."""
    words, shown = list(_WORD.finditer(plain(leaf), start, end)), _SHOWN_BY.get(denial.verb, set())
    for at, word in enumerate(words):
        if word[0] in shown or (not shown and stem(word[0]) == stem(denial.verb) != ""):
            following = [each[0] for each in words[at + 1 : at + 1 + _OBJECT_REACH]]
            auxiliary = word[0] == "had" and following[:1] not in (["the"], ["a"], ["some"], ["an"])
            if not auxiliary and denial.words[-1] in map(stem, following):
                return word.start()
    return None

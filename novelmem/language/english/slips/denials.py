"""How English says that someone has never met, been to, heard of or done something."""

import re
from collections.abc import Iterator
from typing import cast

from novelmem.continuity.denials import Denial, Kind, topic_of
from novelmem.continuity.excuses import sentence_at
from novelmem.language.english.slips.subjects import meant_by, plain, subject_at
from novelmem.reading.leaf import Leaf

_CUE = re.compile(
    r"never|first |no (?:one|idea|notion|inkling|susp|knowl)|nobody|nothing|not |n't |unaware|ignoran|stranger"
    r"|yet to|learn|news to|in the dark|wonder"
)
_IN_LIFE = r"in (?:all )?(?:his|her|my|their|our) (?:[a-z]+ )?(?:life|lives|days|years)"
_EVER = (
    rf"(?:,? (?:once|yet|as yet|before|even|ever|actually|really|properly|so much as|hitherto|{_IN_LIFE}),?)*"
)
_WHO = r"(?:[a-z.]+ ){0,2}?[a-z]+"
_NEVERS = re.compile(
    rf"(?:(?:had|have|has|having|'d|'ve|'s)(?: [a-z]+ly)? never{_EVER} "
    rf"|\bnever{_EVER} (?=saw|met|heard|knew|set|laid|clapped|told|tasted|spoke|breathed|mentioned|suspected|guessed)"
    rf"|\bnever{_EVER} ha(?:d|ve|s) {_WHO} (?=seen|met|heard|been|set|laid|tasted|held|[a-z]+ed\b)"
    rf"|ha(?:d|ve|s)(?: not|n't)(?: yet| as yet| ever| even| so much as)+ (?=met|heard of|been (?:told"
    rf"|introduced)|set|laid)"
    rf"|ha(?:d|ve|s)(?: not|n't) (?=been told|been introduced|heard of)|ha(?:d|ve|s) yet to (?=meet|set|lay|hear)"
    rf"|(?:was|is|'s|being) (?:[a-z]+ )?the (?:very )?first(?: time"
    rf"| occasion on which)?(?: {_IN_LIFE})? (?:that )?{_WHO}"
    rf"(?: had| have| has|'d|'ve| ever){_EVER} "
    rf"|\bnever having |(?:do not|don't) (?:think|believe) i(?: have|'ve)? ever |was never (?=in |at |inside ))"
    r"(?:had the (?:pleasure|honou?r|chance|good fortune) of )?(?P<verb>[a-z]+)"
)
_FIRST_TIME = re.compile(
    rf"for the (?:very )?first time(?P<life> {_IN_LIFE})?(?! (?:in|since|that (?:day|night)|for|to-?day|this))"
)
_FIRST_VERB = re.compile(r"\b(?P<verb>met|saw|beheld|heard|learned|learnt|entered|visited|tasted|set|laid)\b")
_FIRST_VISIT = re.compile(
    r"(?:was|is) (?P<owner>his|her|my|our|[a-z. ]{2,20}'s) (?:very )?first (?:(?P<been>visit to|time in"
    r")|sight of|glimpse of|meeting with)"
)
_UNAWARE = re.compile(
    r"\b(?:(?:had|have|has) (?:no|not the (?:least|slightest|faintest|remotest)) (?:idea|notion|inkling"
    r"|suspicion|knowledge)"
    r"|(?:(?:had|have)(?: as yet| yet)? (?:heard|been told)|knew) nothing(?: whatever| at all"
    r"| as yet| yet)?"
    r"|(?:was|is|am|remained) (?:[a-z]+ ){0,2}(?:unaware|ignorant|not aware|in ignorance|in the dark)"
    r"|(?:still did(?: not|n't)|did(?: not|n't) (?:yet|even|as yet)|do(?: not|n't) even) know"
    r"|(?:was|were) (?:[a-z]+ )?(?:astonished|amazed|surprised|astounded|startled|shocked) to (?:learn|hear)(?= that)"
    r"|(?:only (?:now|then)|now for the first time) learn(?:ed|t)|learn(?:ed|t) (?:only now|for the first time)"
    r"|did(?: not|n't) know(?= that)|wondered(?= who had)"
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
_NOT_BY_SIGHT = re.compile(
    r"(?:did|do|does)(?: not|n't) know [a-z. ]{2,24}?,? (?:even )?by sight|knew [a-z. ]{2,24} only by (?:name"
    r"|report|repute)"
    r"|ha(?:d|ve) not the (?:honou?r|pleasure) of [a-z. ]{2,24}'s acquaintance"
)
_STRANGER = re.compile(
    r"\b(?:was|is) (?:still |as yet )?an? (?:(?:complete|total|perfect|utter|entire) )?stranger to"
)

# What comes between a verb and its object, for each kind.
_LINKS = tuple(
    (cast(Kind, kind), re.compile(rf"(?:{source})(?![\w-])"))
    for kind, source in dict[str, str](
        met="met(?: with)?|meet(?:ing)?|seen|seeing|saw"
        "|been in the same room (?:with|as)|beheld|(?:set|laid|lay|clapped) eyes (?:up)?on|been introduced to"
        "|(?:spoken|spoke)(?: a word)? (?:to|with)|exchanged a (?:single )?word with",
        been=(
            "in|at|inside|been (?:to|in|inside|at|near|aboard|on board|as far as)|been within(?: the (?:doors|walls"
            "|gates) of)?|set foot (?:in"
            "|inside|on|upon|within)|visited|entered"
            "|crossed the threshold of|been(?= there|[.,;!])"
        ),
        told=(
            r"(?:told|breathed a word(?= of)|said a word|mentioned|repeated"
            r"|spoken(?= of))(?: (?:[a-z.]+ ){1,2}?(?:about|of)| of| about)?"
        ),
        heard=(
            "(?:heard?|been told|known|knew|learned|learnt)(?: tell| anything"
            "| a word)? (?:of|about)|heard?(?= (?:the|that) name(?! of))|heard? the name of"
        ),
        known="(?:heard|been told|known|knew|learned|learnt|suspected|guessed)(?: before)?(?: that)?",
    ).items()
)
_ENDS = re.compile(
    rf"(?<!mr)(?<!mrs)(?<!dr)(?<!st)\.|[,;:!?—“”\"(]|--| (?:before|until|till|yet|but|though|because|so that"
    rf"|for the (?:very )?first"
    rf"|{_IN_LIFE}|at all(?![a-z ]{3})|in person|face to face|to (?:him|her|anyone|a soul)|and (?:he|she|i|was"
    rf"|had|did|could"
    rf"|[a-z]+ed))\b|\Z"
)
_VAGUE = re.compile(
    r"\b(?:such|so|more|less|better|worse|like|as|than|any[a-z]*|again|since|except|without|enough|much|too|how"
    r"|what|why|whether|when|if|[a-z]+er (?:man|woman|one)|(?:him|her|my)self|you|your|this|these|those)\b"
)
_BARE = re.compile(
    r" ?(?:him|her|it|them|there|the place|th(?:e|at) name|each other|one another"
    r"|(?:his|her) (?:face|name)|'s (?:face|name))? ?"
)
_SOMEONE = re.compile(r" the (?:old |young )?(?:(?P<she>lady|woman|girl)|fellow|man|gentleman|boy) ?")
_FRONTED = re.compile(r"\b(?:whom|and|an? (?:place|town|city|house|man|woman|person))(?: [a-z.]+){1,3} ?.\Z")
_LIMITED = re.compile(
    r"[^,;]*?\b(?:since|again|until|till|except|save|unless|after(?:wards)?|up to|before (?:then|he|she|i|the"
    r"|his|her|my))\b"
)
_SET_APART = re.compile(
    r"\b(?:since|until|till|up to|after|at (?:that|the) time|henceforward|swore|swear|declared?|protested"
    r"|denied|say that"
    r"|tell (?:him|her|them) that)\b|! that"
)
_UNTIL_NOW = re.compile(
    r"(?:until|till|before) (?:now|to-?day|to-?night|this|that (?:moment|day|morning|evening|night|afternoon))"
)
_WORD = re.compile("[a-z]+")
_JUST_NAMED = 250  # characters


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
    if unknown := _NOT_BY_SIGHT.search(text, start, end):
        who, others = subject_at(leaf, unknown.start()), leaf.spans.mentions_in(*unknown.span())
        yield Denial("met", who, unknown.start(), (others[0].name,)) if who and others else None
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
    start += len(" any") * text.startswith(" any ", start)
    if not who or _VAGUE.search(text, start, end) or text.startswith((" it ", " to "), start):
        return None
    names, words = topic_of(leaf, start, end)
    names = tuple(name for name in names if name != who)
    if (someone := _SOMEONE.fullmatch(text, start, end)) and kind == "met":
        names, words = _last_other(leaf, who, at, "female" if someone["she"] else "male"), ()
    elif _BARE.fullmatch(text, start, end):
        names, words = names or _antecedent(leaf, who, at, start, end, kind), ()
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


def _antecedent(leaf: Leaf, who: str, at: int, start: int, end: int, kind: Kind) -> tuple[str, ...]:
    """Of "it" or "there", or of the "whom" that stands for the object."""
    text, names = plain(leaf), leaf.page.names
    speech, first = leaf.spans.speech_at(at), sentence_at(leaf, at).start
    first = max(speech.start, first - _JUST_NAMED // 4) if speech else first
    earlier = [m for m in leaf.spans.mentions_in(first, at) if m.how != "pronoun"]
    if text.startswith(" them", start):
        return tuple(mention.name for mention in earlier[-2:])
    own, word = leaf.page.bearer.get(who), text[start:end].split()[:1]
    others = [names[one.name] for one in earlier if leaf.page.bearer.get(one.name) != own]
    if word and word[0] in ("him", "her", "his"):
        others = [one for one in others if one.gender == ("female" if word[0] == "her" else "male")]
    elif kind == "been" or word == ["it"]:
        others = [one for one in others if one.kind == "place"]
    elif not word and not _FRONTED.search(text, first, at + 1):
        return ()
    return tuple(one.text for one in others[-1:])


def is_excused(leaf: Leaf, denial: Denial) -> bool:
    """Whether the denial holds only for a time, or is somebody's protest."""
    sentence = sentence_at(leaf, denial.at)
    text = plain(leaf)
    before, after = (
        _UNTIL_NOW.sub("", text[a:b]) for a, b in ((sentence.start, denial.at), (denial.at, sentence.end))
    )
    return bool(_SET_APART.search(before) or _LIMITED.match(after))

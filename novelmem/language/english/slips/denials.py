"""How English says that someone has never met, been to, heard of or done something."""

import re
from collections.abc import Iterator

from novelmem.continuity.denials import Cue, Kind
from novelmem.continuity.excuses import sentence_at
from novelmem.language.english.names.lexicon import GENDERED_NOUNS, PERSON_NOUNS
from novelmem.language.english.slips.subjects import plain
from novelmem.reading.leaf import Leaf

_GATE = re.compile(
    r"never|first|no (?:one|idea|notion|inkling|susp|knowl|concep)|nobody|nothing|not |n't |unaware|ignoran|stranger"
    r"|yet to|learn|new|in the dark|unknown|only by|none of|neither of"
)
_IN_LIFE = r"in (?:all )?(?:his|her|my|their|our) (?:[a-z]+ )?(?:life|lives|days|years)"
_EVER = (
    r"(?:,? (?:once|yet|as yet|before|even|ever|actually|really|properly|so much as|hitherto|(?:him|her|my)self"
    rf"|(?:until|till) (?:now|then)|{_IN_LIFE}),?)*"
)
_WHO = r"(?P<who>(?:[\w.]+ ){0,2}?\w+)"
_HAD = r"(?:\bhad|\bhave|\bhas|\bhaving|'d|'ve|'s)"
_NEVERS = re.compile(
    rf"(?:{_HAD}(?: [a-z]+ly)? never{_EVER} "
    rf"|\bnever{_EVER} (?=saw|met|heard|knew|set|laid|clapped|told|tasted|spoke|breathed|mentioned|suspected|guessed)"
    rf"|(?:\bnever{_EVER} ha(?:d|ve|s)|\b(?:was|is|'s|being) (?:[a-z]+ )?the (?:very )?first(?: time"
    rf"| occasion on which)?"
    rf"(?: {_IN_LIFE})?(?: that)?) {_WHO}(?: ?{_HAD}| ever)?{_EVER} (?=seen|met|heard|been|set|laid|held|saw|spoken)"
    rf"|ha(?:d|ve|s)(?: not|n't){_EVER} (?=met|heard (?:of|that|a)|been (?:told|introduced|informed)|set|laid)"
    rf"|ha(?:d|ve|s) (?:yet|still) to (?=meet|set|lay|hear|learn|see|be told)"
    rf"|\b(?:not one|none|neither) of [a-z ]{{2,16}}? had(?: ever| yet| so much as)+ "
    r"|\bnever having |(?:do not|don't) (?:think|believe) i(?: have|'ve)? ever |was never (?=in |at |inside |told))"
    r"(?:had the (?:pleasure|honou?r|chance|good fortune) of )?(?P<verb>[a-z]+)"
)
_FIRST_TIME = re.compile(
    r"\b(?P<verb>met|saw|beheld|heard|learned|learnt|entered|visited|tasted|set|laid|seeing|meeting|hearing)\b"
    r"(?=[^;]{1,45}? for the (?:very )?first time(?! (?:in (?!his|her|my)|since|that (?:day|night)|for|to-?day|this)))"
    r"|for the (?:very )?first time,? (?:[\w.]+ ){0,2}(?P<then>met|beheld|heard|learned|learnt)\b"
)
# What comes between a verb and its object.
_LINKS: dict[Kind, str] = {
    "met": r"met(?: with)?|meet(?:ing)?|seen?|seeing|saw|been in the same room (?:with|as)|beheld|encountered"
    r"|(?:set|laid|lay|clapped) eyes (?:up)?on|been (?:introduced|presented) to|(?:spoken"
    r"|spoke)(?: a word)? (?:to|with)"
    r"|exchanged a (?:single )?(?:word|syllable) with|made the acquaintance of|come face to face with"
    r"|shaken hands with",
    "been": r"in|at|inside|been (?:to|in|inside|at|near|aboard|on board|as far as)|visited|entered"
    r"|been within(?: the (?:doors|walls|gates) of)?|set foot (?:in|inside|on|upon|within|aboard)"
    r"|crossed (?:the threshold of|its threshold)|seen the inside of|(?:dined|stayed|slept|called) at"
    r"|been(?= there|[.,;!])",
    "told": r"(?:told|(?:breathed|said|repeated(?: to \w+)?) a (?:word|syllable)|mentioned|repeated"
    r"|confided|spoken(?= of))"
    r"(?: (?:[a-z.]+ ){1,2}?(?:about|of|that)| of| about)?",
    "heard": r"(?:heard?|hearing|been? (?:told|informed|warned)|known|knew|learned|learnt|learn)(?: tell"
    r"| anything| a word)?"
    r" (?:of|about|against)|heard?(?= (?:the|that) name(?! of))|heard? the name of|been sh[oe]wn",
    "known": r"(?:heard|hear|hearing|been? (?:told|informed)|told|known|knew|learned|learnt|learn|suspected|guessed)"
    r"(?! to\b| how)(?: before)?(?: that)?",
}
_LINKED = [(kind, re.compile(rf"(?:{source})(?![\w-])")) for kind, source in _LINKS.items()]
_ABOUT = r"(?: of| about| that|(?= )|(?=[.,;]))"
_FORMS: list[tuple[Kind, bool, str]] = [  # with whether the wording is a weak one
    (
        "been",
        False,
        r"(?:was|is) (?P<who>his|her|my|our|[\w. ]{2,20}(?='s))(?:'s)? (?:very )?first (?:visit to|time in)",
    ),
    (
        "met",
        False,
        r"(?:was|is) (?P<who>his|her|my|our|[\w. ]{2,20}(?='s))(?:'s)? (?:very )?first (?:sight of"
        r"|glimpse of|meeting with)",
    ),
    (
        "met",
        False,
        r"\b(?:was|is) (?:still |as yet )?an? (?:(?:complete|total|perfect|utter|entire) )?stranger to",
    ),
    (
        "met",
        False,
        r"(?:did|do|does)(?: not|n't) (?:even )?know(?= [\w. ]{2,24}?,? (?:even )?by sight)"
        r"|knew(?= [\w. ]{2,24} only by (?:name|report|repute|reputation))",
    ),
    (
        "known",
        False,
        r"\b(?:(?:had|have|has) (?:still |as yet )?(?:no|not the (?:least|slightest|faintest|remotest|smallest))"
        r" (?:idea|notion|inkling|suspicion|knowledge|conception)"
        r"|(?:(?:had|have)(?: as yet| yet| still)? (?:heard|been told)|knew|knowing) nothing(?: whatever"
        r"| at all| as yet| yet)*"
        r"|(?:was|is|am|remained|being) (?:[a-z]+ ){0,2}(?:unaware|ignorant|not aware|in ignorance|in the dark)"
        r"|(?:still did(?: not|n't)|did(?: not|n't) (?:yet|even|as yet)|do(?: not|n't) even) know"
        r"|(?:was|were) (?:[a-z]+ )?(?:astonished|amazed|surprised|astounded|startled|shocked) to (?:learn"
        r"|hear)(?= that)"
        rf"|(?:only (?:now|then)|now for the first time) learn(?:ed|t)|learn(?:ed|t) (?:only now"
        rf"|for the first time)){_ABOUT}",
    ),
    (
        "heard",
        False,
        r"\b(?:no one|nobody) ha[ds](?: ever| yet| so much as)+ (?:mentioned|spoken of|alluded to)(?! it to| to)",
    ),
    (
        "heard",
        False,
        r"\bnever (?:once |even |so much as )*(?:reached|come to) (?P<who>his|her|my) ears(?: that)?",
    ),
    (
        "known",
        True,
        r"did(?: not|n't) know(?: that|(?= (?:[a-z.]+ )?[a-z]+'s name| (?:his|her) name))|wondered who had",
    ),
    (
        "known",
        False,
        r"\b(?:no one|nobody|not a soul) ha[ds](?: ever| yet| so much as| thought to| troubled to)*"
        rf" (?:told|tell|informed|warned|mentioned(?: it)? to|spoken to|said a word to|explained to|given) {_WHO}"
        r"(?: (?:a|the (?:least|slightest|smallest)) hint)?"
        r"(?: of\b| about| that| (?=the |why|how|who|what|where)|(?=[.,;]))",
    ),
    (
        "known",
        False,
        rf"(?:was|is|came as) (?:[a-z]+ )?(?:news|new|unknown) to (?!be ){_WHO}(?: that|(?=[.,;]))",
    ),
]
_COMPILED = [(kind, weak, re.compile(source)) for kind, weak, source in _FORMS]
_UNTIL_NOW = (
    r"(?:until|till|before) (?:now|then|to-?day|to-?night|(?:this|that) (?:moment|day|morning|evening|night"
    r"|afternoon)|this)\b"
)
_SKIPPED = re.compile(
    rf"(?: (?:{_UNTIL_NOW}(?: \w+(?= that))?|for the (?:very )?first time)(?: that)?| any(?= ))?"
)
_ENDS = re.compile(
    r"(?<!mr)(?<!mrs)(?<!dr)(?<!st)\.|[,;:!?—“”\"(]|--| (?:before|until|till|yet|but|though|because|so that|only by"
    rf"|(?:even )?by sight|for the (?:very )?first|{_IN_LIFE}|at all(?![a-z ]{{3}})|in person|face to face"
    rf"|(?:him|her|my)self"
    r"|to (?:him|her|anyone|a soul)|and (?:he|she|i|was|had|did|could|[a-z]+ed))\b|\Z"
)
_LIMITED = re.compile(
    r"[^;]*?, (?:save|except)|[^,;]*?\b(?:by \w+-time|since|again|until|till|except|save|unless"
    r"|after(?:wards)?|up to|before (?:he|she|i|the|his|her|my))\b"
)
_SET_APART = re.compile(
    r"\b(?:since|until|till|up to|after|at (?:that|the) time|henceforward|swore|swear|declared?|protested"
    r"|such as|denied|say that|tell (?:him|her|them) that)\b|! that"
)
VAGUE = re.compile(
    r"\b(?:such|so|more|less|better|worse|like|as|than|anything|anyone|anybody|again|since|except|without"
    r"|enough|much|too"
    r"|each other|how|whether|when|if|would|should|might|[a-z]+er (?:man|woman|one)|you|your|this|these|those)\b|\A to "
)
QUESTION = re.compile(r"\b(?:what|why|where|who|which)\b")
EMPTY = re.compile(
    r" ?(?:him|her|it|them|there|th(?:e|at) (?:place|house|town|city|name|thing|matter|fact)"
    r"|(?:his|her) (?:face|name)|'s (?:face|name))? ?"
)
_SOMEONE = re.compile(r" (?:th(?:e|at) (?:old |young |little )?)?([a-z]+)(?: face| name)? ?")
_PRONOUNS = {"him": "male", "his": "male", "her": "female"}


def gender_meant(words: str) -> str | None:
    """Of the person that an object such as "him" or "the lady" stands for."""
    noun = found[1] if (found := _SOMEONE.fullmatch(words)) else ""
    return _PRONOUNS.get(noun) or GENDERED_NOUNS.get(noun) or ("unknown" if noun in PERSON_NOUNS else None)


def cues(leaf: Leaf) -> Iterator[Cue]:
    text = plain(leaf)
    for sentence in dict.fromkeys(sentence_at(leaf, cue.start()) for cue in _GATE.finditer(text)):
        for kind, weak, found, start, verb in _worded(text, sentence.start, sentence.end):
            before, after = (
                re.sub(_UNTIL_NOW, "", each)
                for each in (text[sentence.start : found.start()], text[start : sentence.end])
            )
            if not (_SET_APART.search(before) or _LIMITED.match(after)):
                start = skipped.end() if (skipped := _SKIPPED.match(text, start)) else start
                end = ends.start() if (ends := _ENDS.search(text, start, start + 160)) else start
                who = found.span("who") if found.groupdict().get("who") else None
                yield Cue(kind, found.start(), start, end, who, verb, weak)


def _worded(text: str, start: int, end: int) -> Iterator[tuple[Kind, bool, re.Match[str], int, str]]:
    """Each with where its object begins, and its verb."""
    for found in (*_NEVERS.finditer(text, start, end), *_FIRST_TIME.finditer(text, start, end)):
        verb = "verb" if found["verb"] else "then"
        links = (
            (kind, link.end()) for kind, form in _LINKED if (link := form.match(text, found.start(verb)))
        )
        linked: tuple[Kind, int] = next(links, ("done", found.end(verb)))
        yield linked[0], False, found, linked[1], found[verb]
    for kind, weak, form in _COMPILED:
        yield from ((kind, weak, found, found.end(), "") for found in form.finditer(text, start, end))

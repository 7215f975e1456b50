"""How English says that something can't be done, and that it was."""

import re
from collections import defaultdict
from collections.abc import Iterator

from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.laws import Law, Standing, synonyms
from novelmem.language.english.slips.nouns import lowered, noun_phrase
from novelmem.language.english.slips.stems import LETTERS, stem
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

RANKS: tuple[str, ...] = ()  # English has no ladder that books share
HOURS = {
    "day": re.compile(r"(?i)\b(?:noon|midday|morning|afternoon|daylight|daytime|sunlight|sunshine|by day)\b"),
    "night": re.compile(r"(?i)\b(?:(?:mid|to)?night|moon\w*|after dark|starlight)\b"),
}
LYING = ("lie",)
# From a deed to its object, or back.
TOGETHER = re.compile(r"(?:(?!(?:and|but|before|after|while)\b)[\w'’-]+\s){1,5}")
LIFTED = re.compile(
    r"(?i)\b(?:learn\w*|taught|teach\w*|lessons?|repealed|abolished|no longer|at last|now that)\b"
)
OWNED_UP = re.compile(
    r"(?i)\b(?:forb[ia]d\w*|laws?|rules?|ban|banned|taboo|defian\w+|def(?:y|ied|ying)|despite|in spite of|impossibl\w+"
    r"|somehow|miracle|exception|permission|smuggl\w+|for the first time|for once|never before|learn\w*|taught)\b"
)


def _base(word: str) -> str:
    return stem(word) or word


_SYNONYMS = {
    _base(word): "|".join(map(_base, others.split("|")))
    for word, others in synonyms(word_list("english", "slips/law_words")).items()
}
_ANYONE = frozenset(
    map(
        stem,
        [
            "man",
            "person",
            "people",
            "living",
            "soul",
            "thing",
            "anyone",
            "nobody",
            "anybody",
            "world",
            "inside",
        ],
    )
)
_OPENS = r"(?:^|(?<=[;:“\"—,])|(?<= that)|(?<= and)|(?<= but)) ?"
_WORDS = r"[\w' -]{1,50}?"
_DEED = r"(?:ever |possibly )?(?P<passive>be )?(?P<deed>[a-z]+)(?P<rest>[^,;:.!?”\"—]*)(?P<tail>[^;.!?]*)"
_ALLOWED = r"(?:is|are|was|were) (?:allowed|permitted|able) to"
_FORMS = [
    re.compile(_OPENS + form)
    for form in (
        rf"(?:no (?P<subject>{_WORDS})|nobody|none|nothing(?: made)?(?: of (?P<stuff>\w+))?)"
        rf"(?: below (?P<rank>{_WORDS}))? (?:may|can|could|shall|must|{_ALLOWED}) {_DEED}",
        rf"only (?P<only>[\w'. -]{{1,40}}?) (?:may|can|could|{_ALLOWED}) {_DEED}",
        rf"it (?:is|was) (?:\w+ )?(?:forbidden|illegal|impossible|death)(?: for (?P<subject>{_WORDS}))? to {_DEED}",
        rf"(?P<subject>{_WORDS}) (?:can only (?P<passive>be )?|only )?(?P<deed>[a-z]+)(?P<rest> (?:the|an?) {_WORDS})??"
        r"(?: only)?(?P<tail> (?:at|by|after|during|in|under) (?:the |a )?(?:full )?(?P<hour>night"
        r"|dark|moon\w*|day\w*))\b",
        rf"(?P<subject>[\w'. -]{{1,50}}?) (?:cannot|can't|(?:can|could|may|must|shall|does|do) (?:not"
        rf"|never)|couldn't|never"
        rf"|(?:is|are|was|were) (?:(?:not|never) (?:allowed|permitted)|forbidden|unable) to) {_DEED}",
    )
]
_LASTING = re.compile(r" only (?:[a-z]+ )?(?:at night|by night|by day|after dark)\b")
_OF_THE_MIND = frozenset(
    map(stem, ["know", "like", "love", "want", "trust", "believe", "remember", "forgive", "suspect"])
)
_OBJECT = re.compile(
    r" (?!(?:in|inside|at|on|within|under|during|by|with|from|over|across|into|through|to|back)\b)"
)
_BANNED = re.compile(
    r"(?P<deed>[a-z]+) (?:is|are) (?:forbidden|banned|not allowed) (?:in|on|at|inside) (?P<rest>[^,;:.!?]*)[.;]"
)
_SHORT_OF = re.compile(
    r"\b(?:before|after|outside|beyond|towards?|far from|away from|out of) (?:the |an? )?$"
)
_APPEARS = frozenset({"come", "appear", "walk", "hunt", "rise"})
_ABSENT = re.compile(r"\bthere (?:is|are) no (?P<deed>[a-z]+)(?: (?:in|on|at) (?P<rest>[^,;:.!?]*))?[.;]")
_EXCEPTION = re.compile(r"\b(?:unless|without|except|until|save|but|if|while|when|before|after)\b")
_UNSKILLED = re.compile(
    r" (?:(?:could not|couldn't|cannot|can't|could never|(?:had |have |has )?never learn(?:ed|t) (?:how )?to"
    r"|(?:did|do|does)(?: not|n't) know how to) (?P<skill>swim|read|write|ride|drive)(?: a stroke| at all)?"
    r"|never (?P<habit>smoke[ds]?|dr[ai]nks?|touch(?:ed|es)? (?P<drink>wine|alcohol|liquor|spirits)))"
    r"(?=[.;!”\"]|, (?:and|you)\b| n?or (?:write|read)\b| in (?:his|her|my) life)"
)
_LADDER = re.compile(r" ranks(?: [a-z]+){0,4}(?::| are| were) ((?:[a-z]+, ){1,12}[a-z]+,? and [a-z]+)")
_IS_A = re.compile(r"(?:,| is| was) an?(?= )")
_BEFORE_VERB = re.compile(r"(?: (?:had|has|was|is|then|\w+ly))* |(?: [^,;]{1,50})?,? and(?: then)? ")
_NOT_DONE = re.compile(r"\b(?:to|tried|trying|could|can|before|cannot|than) (?:[a-z]+ )?$")
_LEFT_OFF = re.compile(
    r"\b(?:no|without|left|leaving|dropp\w+|shed|remov\w+|off|down|aside|surrender\w*|unbuckl\w+)\b"
    r"|\b(?:to|at|about) (?:the |an? )?$"
)


def laws(leaf: Leaf, canon: bool) -> Iterator[Law]:
    text = leaf.kept(lowered)
    stated = {claim.start for claim in leaf.claims if claim.attribute == "rule"}
    stated |= {sentence_at(leaf, cue.start()).start for cue in _LASTING.finditer(text)}
    for sentence in leaf.page.sentences:
        if canon or sentence.start in stated:
            yield from _stated(leaf, text[sentence.start : sentence.end], sentence.start)
    for mention in leaf.page.mentions:
        found = _UNSKILLED.match(text, mention.end)
        if found and modes_at(leaf, mention.start) <= {"said"}:
            deed = "drink" if found["drink"] else stem(found["skill"] or found["habit"])
            terms = (_term("wine"),) if deed == "drink" else ()
            yield Law(mention.start, found.end(), _term(deed) if terms else deed, terms, person=mention.name)


def _stated(leaf: Leaf, sentence: str, offset: int) -> Iterator[Law]:
    for clause in re.finditer("[^;]+", sentence):
        start = offset + clause.start()
        matches = (form.search(clause[0]) for form in _FORMS)
        found = next(
            (each for each in matches if each and ("hour" not in each.re.groupindex or "only" in each[0])),
            None,
        )
        if found and (law := _law(leaf, found, start)):
            yield law
    if absent := _ABSENT.search(sentence) or _BANNED.search(sentence):
        span = (offset + absent.start(), offset + absent.end() - 1)
        yield Law(*span, _term(stem(absent["deed"])), _terms(absent["rest"] or ""))


def _law(leaf: Leaf, found: re.Match[str], offset: int) -> Law | None:
    parts = defaultdict(str, {key: value or "" for key, value in found.groupdict().items()})
    rest, *exception = _EXCEPTION.split(parts["rest"], maxsplit=1)
    exception += _EXCEPTION.split(parts["tail"], maxsplit=1)[1:]
    deed, terms = stem(parts["deed"]), _terms(rest)
    start = offset + found.start() + found[0].startswith(" ")
    law = Law(
        start,
        offset + found.end(),
        _term(deed),
        terms,
        rank=parts["rank"],
        unless=_terms(" ".join(exception)),
    )
    if deed in _OF_THE_MIND:
        return None
    if terms and _OBJECT.match(rest):
        law = law._replace(direct=terms[0])
    if parts["hour"]:
        law = law._replace(hour="day" if parts["hour"].startswith("day") else "night")
    if parts["only"]:
        law = law._replace(only=_person(leaf, found, "only", offset))
        law = law if law.only else law._replace(rank=parts["only"])
    elif parts["subject"] and (person := _person(leaf, found, "subject", offset)):
        law = law._replace(person=person)
    elif parts["hour"] and deed in _APPEARS:  # to be there at all is the deed
        sort = _terms(parts["subject"])
        return law._replace(deed=sort[-1], terms=sort[:-1]) if sort else None
    elif parts["passive"]:
        law = law._replace(terms=(*terms, *_terms(parts["subject"])))
    else:
        law = law._replace(bound=_terms(parts["subject"] or parts["stuff"]))
    return law if deed and (law.terms or law.bound or law.person or law.only or law.rank) else None


def _person(leaf: Leaf, found: re.Match[str], group: str, offset: int) -> str:
    start, end = (offset + at for at in found.span(group))
    named = [each.name for each in leaf.spans.mentions_in(start, end) if each.end == end]
    return named[0] if named and leaf.page.names[named[0]].kind == "person" else ""


def _term(word: str) -> str:
    return _SYNONYMS.get(word, word)


def _terms(words: str) -> tuple[str, ...]:
    """Alternatives, as in "iron or silver", are one term."""
    terms: list[str] = []
    for word in re.finditer(r"(\bn?or (?:an? |the )?)?([a-z]+)", words):
        if (base := stem(word[2])) and base not in _ANYONE:
            terms.append(f"{terms.pop()}|{_term(base)}" if word[1] and terms else _term(base))
    return tuple(terms)


def ladders(leaf: Leaf) -> Iterator[list[str]]:
    """Ranks that the text lists in order."""
    return (re.split(",? and |, ", found[1]) for found in _LADDER.finditer(leaf.kept(lowered)))


def standings(leaf: Leaf) -> Iterator[Standing]:
    text = leaf.kept(lowered)
    for mention in leaf.page.mentions:
        if (found := _IS_A.match(text, mention.end)) and (nouns := noun_phrase(text, found.end())):
            yield Standing(mention.name, " ".join(stem(noun[0]) for noun in nouns), mention.start)


def _offsets(leaf: Leaf) -> dict[str, list[int]]:
    found = defaultdict(list)
    for word in LETTERS.finditer(leaf.kept(lowered)):
        found[_base(word[0])].append(word.start())
    return found


def places(leaf: Leaf, term: str) -> list[int]:
    offsets = leaf.kept(_offsets)
    return sorted(at for word in term.split("|") for at in offsets.get(word, ()))


def is_done(leaf: Leaf, offset: int) -> bool:
    text = leaf.kept(lowered)
    untried = _NOT_DONE.search(text, max(sentence_at(leaf, offset).start, offset - 24), offset)
    return not untried and not text.startswith(("lying", "lain", "lies "), offset)


def is_absent(leaf: Leaf, sentence: Sentence, term: str) -> bool:
    """Whether the sentence has the thing only to say that it was left behind."""
    text, held = leaf.kept(lowered), (at for at in places(leaf, term) if sentence.start <= at < sentence.end)
    return any(_LEFT_OFF.search(text, max(sentence.start, at - 24), at) for at in held)


def is_elsewhere(leaf: Leaf, sentence: Sentence, term: str) -> bool:
    """Whether the deed is done short of the place or the time: "before the rain", "outside the city"."""
    text, held = leaf.kept(lowered), (at for at in places(leaf, term) if sentence.start <= at < sentence.end)
    return any(_SHORT_OF.search(text, max(sentence.start, at - 24), at) for at in held)


def doer(leaf: Leaf, sentence: Sentence, offset: int) -> str:
    text = leaf.kept(lowered)
    for mention in leaf.spans.mentions_in(sentence.start, offset):
        # A preposition may stand for the deed, one verb after its doer.
        gap = (
            re.sub(r" [a-z]+ $", " ", text[mention.end : offset])
            if not stem(text[offset:].split(None, 1)[0])
            else text[mention.end : offset]
        )
        if _BEFORE_VERB.fullmatch(gap) and leaf.page.names[mention.name].kind == "person":
            return mention.name
    return ""

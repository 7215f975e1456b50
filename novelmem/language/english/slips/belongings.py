"""The things on an English page, and what becomes of each there."""

import re

from novelmem.continuity.belongings import Fate, Sighting
from novelmem.continuity.excuses import sentence_at
from novelmem.language.english.claims.grammar import ADVERBS, FUNCTION_WORDS, VERB_FORMS, listed, one_of
from novelmem.language.english.slips.stems import stem
from novelmem.language.english.slips.subjects import is_verb, meant_by, plain, subject_at
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_SORTS = {
    form: entry.split()[0].removesuffix("s")
    for entry in (
        *(
            word
            for name in ("belongings", "portables", "commonplace", "animals")
            for word in sorted(listed(name))
        ),
        *word_list("english", "slips/keepables"),
    )
    for word in entry.split()
    for form in (word, f"{word}s")
}
EVERYDAY = frozenset(word_list("english", "slips/everyday_things"))
_WORD = re.compile(r"[a-z]+")
_PHRASE = re.compile(
    r"(?:\b(?P<det>the|that|this|those|these|his|her|my|their|our|your|an?|another|some)|(?P<owner>'s))"
    rf"(?P<marks>(?:,? (?:pair of|(?!{one_of(FUNCTION_WORDS | VERB_FORMS)})[a-z-]+)){{0,5}})[ -]\Z"
)
_COMPOUND = re.compile(rf"-[a-z]|'s| (?!{one_of(FUNCTION_WORDS)})(?P<next>[a-z]+)")
_OF_WHAT = re.compile(rf" (?:of|to) the (?:[a-z]+ )?{one_of(_SORTS)}")
_RELATIVE = r"(?:,? (?:which|that|he|she|i|they|[a-z]+ had|with|of|from)\b[^,;.]{0,70}?,?|,[^,;.]{3,60},)??"
_WRECK = (
    r"(?:to|into|in) (?:[a-z]+ ){0,2}(?:pieces|bits|shreds|fragments|atoms"
    r"|splinters|ashes|powder|flinders|two|half|halves)"
)
_ABYSS = (
    r"(?:(?:in|into|on|upon|onto|down|(?:to|at) the bottom of) the (?:[a-z]+ ){0,2}(?:fire|flames|grate|stove"
    r"|furnace|coals"
    r"|river|sea|lake|stream"
    r"|well|water|waves|harbou?r|canal|torrent|mire|bog|depths|ocean|pond|drain|sewer|quarry)|into the #|overboard"
    r"|over the (?:side|cliff|bridge)|away\b)"
)
_RUINED = (
    "burned|burnt|destroyed|smashed|shattered|wrecked|melted down|torn up"
    "|tore up|sunk|scuttled|eaten|eat up|devoured|used up"
)
_DAMAGED = (
    "tore|torn|broke|broken|snapped|ground|crushed|dashed|cut|ripped|chopped"
    "|hacked|blown|blew|crumbled|cracked|fell|flew|went|split"
)
_THROWN = "threw|thrown|flung|tossed|hurled|dropped|cast|pitched|thrust|fed|consigned"
_SOLD = "sold|pawned|pledged|traded|bartered|surrendered|parted with|(?:gave|given) away"
_GIVEN = "gave|given|presented|bequeathed|returned|sent back"
_FOUND = (
    "found|recovered|retrieved|redeemed|regained|reclaimed|mended|repaired|restored|rescued|fished"
    "|glued|replaced|(?:got|bought|brought|won|had|gave|given|handed|took) back"
)
_HANDLED = (
    "drew|drawn|took|taken|pulled|produced|held|holding|wore|wearing|carried|carrying|clutched|clutching"
    "|gripped|grasped|seized|raised|lifted"
    "|opened|unfolded|consulted|fingered|fingering|twisted|twirled|swung|brandished|fired|cocked|loaded|wound"
    "|pinned|fastened|buckled|put|laid"
    "|placed|set|slipped|tucked|picked|read|reread|re-read|used|using|polished|wiped|lit|tapped|turned|showed"
    "|handed|rode|mounted|drove|saddled"
    "|played|snatched|hung|leaned|leaning|glanced|looked|looking|examined|spread|smoothed|touched|kissed"
    "|unlocked|poured|filled|donned|adjusted|checked|waved"
)
_THERE = (
    "lay|lying|hung|hanging|stood|standing|sat|rested|leaned|leant|gleamed|glittered|glinted|shone|sparkled"
    "|flashed|winked|swung|dangled|ticked"
    "|peeped|stuck|waited|bobbed|rocked|(?:was|were|is|are) (?:still |safe |back )*(?:in|on|at|round|around"
    "|under|pinned|tucked|propped|moored|tied)"
)
_PARTICLE = (
    r"(?: (?:up|out|on|off|down|forth|at|over|with|from (?:his|her|my|the"
    r"|a) [a-z]+|(?:up)?on (?:his|her|the) [a-z]+))*"
)


def _fates(**sources: str) -> tuple[tuple[Fate, re.Pattern[str]], ...]:
    return tuple((fate.rstrip("_"), re.compile(source)) for fate, source in sources.items())  # type: ignore[misc]


# The thing is written "@" in these, and "it" where it is taken up again.
_OBJECT = _fates(
    back=(
        rf"\b(?:(?:{_FOUND}|return of|recovery of){_PARTICLE} @|(?:got|bought|brought"
        rf"|won|had|gave|given|handed|took) (?:[a-z]+ )?@ back)"
    ),
    destroyed=(
        rf"\b(?:(?:{_RUINED}|ate|sank|broke(?= @(?! open))) @"
        rf"|(?:{_DAMAGED}) @ (?:[a-z]+ ){{0,3}}?(?:{_WRECK}|up\b)"
        rf"|crushed @ (?:under|beneath)|(?:held|put) @ (?:to|in|into|on) the (?:flame|candle|fire))"
    ),
    lost=(
        rf"\b(?:(?:lost|mislaid|stole|stolen|loss of|theft of|robbed of|made off with|threw away"
        rf"|thrown away) @|(?:{_THROWN}) @ (?:[a-z]+ ){{0,3}}?{_ABYSS})"
    ),
    given=(
        rf"\b(?:(?:{_SOLD}) @|(?:{_GIVEN}) (?:@ (?:to|away)\b"
        rf"|(?!up)[a-z.]+ (?:[a-z]+ )?@)|made [a-z]+ a present of @|left @ (?:with the pawn|for good"
        rf"|as (?:a )?(?:pledge|security))|handed over @)"
    ),
    used=(
        rf"\b(?:(?:{_HANDLED}){_PARTICLE}|(?:lay|hung|stood|gleamed|glittered|shone)"
        rf"|with(?= @ (?:in|on|under|round) (?:his|her|my) )) @"
    ),
)
_BE = rf" (?:(?:had|has|have|was|were|is|are|been|got|all|both) |{ADVERBS}){{0,4}}"
_SUBJECT = _fates(
    back=rf"{_RELATIVE}{_BE}(?P<verb>{_FOUND}|turned up|returned|came back)\b",
    destroyed=(
        rf"{_RELATIVE}{_BE}(?P<verb>(?<=[sne] )(?:{_RUINED})(?! (?:in (?:his|her|my)|low|dim"
        rf"|bright|[a-z]+ly))|(?:{_DAMAGED}) (?:[a-z]+ ){{0,2}}?{_WRECK}"
        r"|perished|went up in (?:flames|smoke)|exploded|blew up|sank(?= to the bottom| beneath| with|[.,;])"
        r"|snapped(?=[.,;]))\b"
    ),
    lost=(
        rf"{_RELATIVE}{_BE}(?P<verb>stolen|buried with|lost(?! in)|missing|gone(?=[.,;!])"
        rf"|vanished(?=[.,;!])|(?:swept|washed|carried) (?:away|overboard)"
        rf"|(?:{_THROWN}|fell|fall|went|slipped|sank|lay|lies) (?:[a-z]+ ){{0,6}}?{_ABYSS})"
    ),
    given=rf"{_RELATIVE}{_BE}(?P<verb>sold|pawned|given away)\b",
    used=rf"{_RELATIVE},? {ADVERBS}(?P<verb>(?:was |were )?(?:{_THERE}))\b",
)
THEFT = re.compile("stole|made off with|robbed")
_IT = re.compile(r"\b(?:it|them|they)\b")
_MISSED = re.compile(
    r"\b(?:lost|loss|missing|stolen|gone|sold|pawned|burn[te]d?|broken|ruined|remains|remnants?|pieces"
    r"|fragments|halves|ashes|wreck"
    r"|th(?:ought|ink)(?:ing)? of|no longer|where|used to|like|copy|another|other|new|second|same as|twin|fellow)\b"
)
_TAKEN_UP = 200  # characters within which "it" is still the thing


def sightings(leaf: Leaf) -> list[Sighting]:
    text = plain(leaf)
    phrases = [found for word in _WORD.finditer(text) if word[0] in _SORTS and (found := _phrase(leaf, word))]
    for mention in leaf.page.mentions:
        if leaf.page.names[mention.name].kind == "thing" and not mention.name.endswith(
            ("tion", "ism", "ity")
        ):
            start = mention.start - 4 * text.endswith("the ", 0, mention.start)
            phrases = [one for one in phrases if not mention.start < one.end <= mention.end]
            *marks, last = _WORD.findall(mention.name.lower()) or [""]
            sort, stems = _SORTS.get(last, mention.name), " ".join(map(stem, marks))
            phrases.append(Sighting(sort, start, mention.end, "named", stems, name=mention.name))
    phrases.sort(key=lambda one: one.start)
    # "It" is not the box, in "the key of the box".
    limits = [
        next(
            (one.start for one in phrases[at + 1 : at + 3] if not text.endswith(" of ", 0, one.start)),
            len(text),
        )
        for at in range(len(phrases))
    ]
    return [_told(leaf, one, limit) for one, limit in zip(phrases, limits, strict=False)]


def _phrase(leaf: Leaf, head: re.Match[str]) -> Sighting | None:
    text = head.string
    found = _PHRASE.search(text, max(0, head.start() - 60), head.start())
    goes_on = _COMPOUND.match(text, head.end())
    if not found or (
        goes_on and (not goes_on["next"] or goes_on["next"] in _SORTS or _is_noun(goes_on["next"]))
    ):
        return None
    start, owner = found.start(), None
    if found["owner"]:
        before = leaf.spans.mentions_in(start - 30, start)
        owner, start = (
            (before[-1].name, before[-1].start) if before and before[-1].end == start else (None, start)
        )
    elif found["det"] in ("his", "her", "my"):
        owner = meant_by(leaf, start, found["det"])
    sorted_by = _OF_WHAT.match(text, head.end())
    words = _WORD.findall(found["marks"].replace("pair of", "") + (sorted_by[0] if sorted_by else ""))
    marks = " ".join(filter(None, map(stem, words)))
    fate: Fate = (
        "new" if found["det"] in ("a", "an", "another", "some") or marks.startswith("new") else "named"
    )
    return Sighting(_SORTS[head[0]], start, head.end(), fate, marks, owner or "")


def _is_noun(word: str) -> bool:
    return not (
        is_verb(word) or word.endswith(("ing", "ly", "en")) or word in ("round", "open", "safe", "tight")
    )


def _with_places(leaf: Leaf) -> str:
    """Each place is spelt with "#", since what is thrown into one is thrown into water."""
    letters = list(plain(leaf))
    for mention in leaf.page.mentions:
        if leaf.page.names[mention.name].kind == "place":
            letters[mention.start : mention.end] = "#" * (mention.end - mention.start)
    return "".join(letters)


def _told(leaf: Leaf, thing: Sighting, limit: int) -> Sighting:
    """With its fate, from its own clause or from a later "it"."""
    text = leaf.kept(_with_places)
    fate, verb = _fate(text, thing.start, thing.end)
    for it in (
        _IT.finditer(text, thing.end, min(limit, thing.end + _TAKEN_UP)) if fate in ("named", "used") else ()
    ):
        later, at = _fate(text, *it.span())
        if later not in ("named", "used") and (it[0] == "it") != text.endswith("s", 0, thing.end):
            fate, verb = later, at
            break
    if fate == "named" or (thing.fate == "new" and fate in ("used", "back", "given")):
        return thing
    owner = subject_at(leaf, verb) if verb < thing.start or verb > thing.end + 2 else None
    if fate == "given":
        return thing._replace(fate=fate, verb=verb, owner=owner or thing.owner)
    return thing._replace(fate=fate, verb=verb, owner=thing.owner or owner or "")


def _fate(text: str, start: int, end: int) -> tuple[Fate, int]:
    first = max(0, start - 45)
    shape = f"{text[first:start]}@{text[end : end + 70]}"
    best: tuple[Fate, int] = ("named", start)
    for fate, form in _OBJECT:
        if found := form.search(shape):
            best = fate, first + found.start()
            break
    for fate, form in _SUBJECT if best[0] == "named" else ():
        if found := form.match(text, end):
            return fate, found.start("verb")
    return best


def is_missed(leaf: Leaf, start: int, end: int) -> bool:
    """Whether the sentence knows that the thing is gone, or means another."""
    sentence = sentence_at(leaf, start)
    return bool(_MISSED.search(plain(leaf), max(sentence.start, start - 80), min(sentence.end, end + 80)))

"""The people of an English page, and whether each is doing something there."""

import re
from collections.abc import Iterator

from novelmem.continuity.doings import OF, Person, last_named, named_people, voice_at
from novelmem.language.english.claims.grammar import ADVERBS, listed, one_of
from novelmem.language.english.names.lexicon import FUNCTION_WORDS, is_common
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

RELATIVES = {
    word: entry.split()[0] for entry in word_list("english", "slips/relatives") for word in entry.split()
}
_ROLES = (
    listed("trades")
    | listed("animals")
    | {"baronet", "duke", "duchess", "earl", "countess", "count", "widow"}
)
_PLAIN = (
    r"(?:(?:poor|old|dear|little|own|late|dead|elder|younger|eldest"
    r"|youngest|aged|beloved|young|[a-z]+ed),?\s){0,2}"
)
_UNNAMED = re.compile(
    rf"(?:\b(?P<det>[Hh]is|[Hh]er|[Mm]y|[Oo]ur|[Tt]heir|[Yy]our|[Tt]he)|['’]s)\s{_PLAIN}"
    rf"(?P<noun>{one_of(_ROLES | RELATIVES.keys())})(?!\sof\s)"
)
_FAMILIAR = re.compile(r"(?:[Ff]ather|[Mm]other|Papa|Mamm?a|Dad|Mum|Mom|Gran(?:ny|dma|dpa))\b(?!\s[A-Z])")
_CAPITALS = re.compile(
    rf"(?<![\w'’-])(?<![Tt]he )(?!{one_of(word.title() for word in FUNCTION_WORDS)})[A-Z][a-z]{{2,}}(?: [A-Z][a-z]+)*\b"
)
_MID_SENTENCE = re.compile("[a-z,] ")
_OPENS = re.compile(r"(?:[.!?“\",;]\s?|\b(?:[Aa]nd|[Bb]ut|[Ww]hen|[Tt]hen|after)\s)\Z")

_LEGACY = one_of(word_list("english", "slips/legacy_verbs"))
_ODD_PAST = one_of("wound leant strode slunk bade shrank trod wrung bound dealt spat spread cast lit beat")
_PAST = rf"(?:[a-z]{{2,}}ed\b|{one_of(listed('verbs'))}|{_ODD_PAST})(?<!\bgiven)(?<!\btaken)(?<!\bseen)"
_ASIDE = (
    r"(?:,? (?:who|whom|whose|an?|the|his|her|their|my|too|however|in|with|at|on|still|[a-z]+ing|[a-z]+ed|"
    r"[A-Z]\w+)\b[^,;.!?“”\"]{0,90},| (?:and|with) (?:[A-Z][\w.]+ ){1,3}(?<= )|,(?= ))?"
)
_ASIDE = rf"(?:, (?:the |old )[\w. ]{{2,24}}(?=, who))?{_ASIDE}"
_THERE = r"(?:there|here|present|waiting|already|busy|seated|among|at (?:the|his|her|home|work)|in the|on the|up|out)"
_DOES = re.compile(
    rf"{_ASIDE} ?(?<= ){ADVERBS}(?<!always )(?<!often )(?<!never )(?<!once )"
    rf"(?:(?!{_LEGACY}){_PAST}(?! by (?:an?|the|his|her|[A-Z]\w+)\b)|(?:went|came|stood|sat|passed"
    rf"|stopped) by\b|(?:was|is|were) {ADVERBS}(?:(?!dying|lying|being|miss)[a-z]+ing\b|{_THERE}\b)"
    r"|had (?:just|come|arrived|driven|ridden|walked) (?:in|over|up|down|along|too|with|[a-z]+ed)\b)"
    r"|(?:, [^,;.]{2,30})?, who (?:had (?:come|driven|ridden|walked) (?:to|down|over|up|in|for)|gave|was [a-z]+ing)\b"
    rf"|, who (?:was (?:(?!dying|lying|being)[a-z]+ing|{_THERE}|in from|over from)|sat|stood|came)\b"
    r"|['’]s voice (?:came|called|rang|boomed|answered|broke|said|cut|rose)"
)
_SAYS = one_of(word_list("english", "voice_speech_verbs"))
_IS_MET = re.compile(
    rf"(?:[”\"’] (?:{_SAYS}|[a-z]+ed)|\b(?:hands with|(?:nodded|waved|bowed|called|whispered|shouted|turned) to|"
    r"(?:smiled|grinned|winked|glared) at|met|greeted|joined|asked|phoned|telephoned|hugged|embraced|thanked|handed"
    r"|to (?:call|phone|ring|fetch|meet|greet|wake|help|visit|call on)|(?:sat|stood|walked|rode) (?:down )?"
    r"(?:beside|next to|opposite)|(?:followed|accompanied|joined|greeted|admitted|met|driven|served|interrupted) by"
    r"|(?:came|stood|sat|walked|rode|strode)|(?:danced|talked|chatted|dined|arrived|came in|sat(?: [a-z]+){0,3}) with))"
    r" (?:old |young |little )?\Z"
)
_IS_SEEN = re.compile(r"\b(?:saw|found|heard|see|hear|watched|noticed|passed|was|with|left) (?:old )?\Z")
_BUSY = re.compile(
    r",? (?!lying|dying|hanging|floating|being)[a-z]{2,}ing\b|,? (?:seated|at work|at the door)"
)
_NO_SUBJECT = re.compile(
    r"\b(?:of|for|to|about|like|than|from|which|that|whom|what|as|late|since|before|where|how|named|called) "
    r"(?:poor |old |dear )*\Z"
)
# In speech the past tense is as good as a memory, unless something ties it to the story's present.
_LATELY = re.compile(
    r"\b(?:to-?day|to-?night|to-?morrow|yesterday|this (?:very )?(?:morning|afternoon|evening|minute)|just now"
    r"|an hour ago|next (?:week|month))\b",
    re.IGNORECASE,
)
_DOES_NOW = re.compile(
    rf"{_ASIDE} ?(?<= )(?:is (?:[a-z]+ing|here|downstairs|upstairs|outside|at the door)|sends|wants|has just"
    r"|has (?:come|asked|sent|invited)|will (?:be here|come|drive|take|meet|bring))\b"
)
_HAS_COME = re.compile(
    rf"(?:, (?:it seemed|s?he (?:said|added|continued)),|{_ASIDE}|(?:, [^,;.]{{2,30}})?, who) ?(?<= )had {ADVERBS}"
    r"(?:(?:come|driven|ridden|walked|looked|dropped|stepped) (?:in|over|up|down|out|round|along|with|to [a-z]+ "
    r"(?:him|her|them|us)|himself|herself)|(?:followed|accompanied|joined) (?:him|her|them|us)|sat up"
    r"|arrived|called (?:at|to|on))\b"
    rf"|{_ASIDE} ?(?<= )could be (?:heard|seen) [a-z]+ing"
)
_HAS_DONE = re.compile(
    rf"{_ASIDE} ?(?<= )had {ADVERBS}(?!{_LEGACY})[a-z]+ [^.;]{{0,60}}?"
    r"(?:that (?:very |same )?(?:morning|afternoon)|an hour (?:before|earlier)|meanwhile|behind (?:them|us)"
    r"|(?:that|this) (?:very )?(?:day|evening|night|week)|just now|a moment before|\b(?:at|with|to|see|after) us\b"
    r"|for the occasion|on [A-Z][a-z]+day|, and (?:now |was |came |stood |sat |ate |gave |took |went |drank ))"
)
# The person is written "<" in these.
_TAKES_PART = re.compile(
    r"(?:opened|brought in|handed round|led|carved) by <|< himself (?:[a-z]+ed|came|stood)|<, who (?:thanked"
    r"|nodded|smiled|laughed|took|said)"
    r"|(?:took|take|taking|shook|pressed|squeezed) <['’]s (?:arm|hand)\b|(?:passed|handed|offered"
    r"|poured) (?:[a-z]+ ){1,4}(?:to|for) <[,.]"
    r"|found < in the (?:kitchen|garden|yard|hall|parlou?r|library|study)|[Aa]mong the (?:guests"
    r"|company) (?:was|were) [^.]{0,20}<"
    r"|<,? (?:was of the party|was (?:fast )?asleep|fell asleep|left the (?:room|table)|did the [a-z]+ing"
    r"|lay [a-z ]{0,20}(?:reading|smoking|snoring)"
    r"|seemed (?:pleased|amused|delighted|annoyed)|had (?:dropped|looked) in|wrote that morning"
    r"|would [a-z ]{3,40}(?:to-?morrow|next day))"
)
_HAILED = re.compile(
    r"Good (?:morning|afternoon|evening),? <|\bI saw < [^.]{0,30}(?:this (?:morning|afternoon)|to-?day"
    r"|yesterday|just now)"
)
_WAS_MET = re.compile(r"\b(?:I|[Ww]e) (?:have |just )*(?:met|ran into|bumped into|called on) (?:old )?\Z")
_OWNS = re.compile(r"['’]s?\s")


def people(leaf: Leaf) -> list[Person]:
    text, found = leaf.page.text, list(named_people(leaf))
    named = {person.start for person in found if not person.pronoun}
    for match in _UNNAMED.finditer(text):
        owner, start = _owner(leaf, match)
        if owner is not None and match.end() + 1 not in named and (not owner or match["noun"] in RELATIVES):
            found.append(Person(start, match.end(), owner + OF + RELATIVES.get(match["noun"], match["noun"])))
    for match in _FAMILIAR.finditer(text):
        opens = _OPENS.search(text, max(0, match.start() - 7), match.start())
        if opens and match.start() not in named and (child := voice_at(leaf, match.start())):
            found.append(Person(*match.span(), child + OF + RELATIVES[match[0].lower()]))
    return [*found, *_unlisted(leaf)]


def _unlisted(leaf: Leaf) -> Iterator[Person]:
    """Names too rare for the reader to be sure of, as those of the long dead often are."""
    text, known = leaf.page.text, {at for one in leaf.page.mentions for at in (one.start, one.end)}
    for one in leaf.page.mentions:
        if leaf.page.names[one.name].kind != "person":
            set_off = text.endswith(", ", 0, one.start) and text.startswith(",", one.end)
            yield Person(one.start, one.end, one.name, doubtful=not set_off)
    for run in _CAPITALS.finditer(text):
        if run.start() not in known and run.end() not in known and not _FAMILIAR.match(run[0]):
            opens = not _MID_SENTENCE.match(text, max(0, run.start() - 2))
            yield Person(*run.span(), run[0], doubtful=opens and is_common(run[0]))


def _owner(leaf: Leaf, match: re.Match[str]) -> tuple[str | None, int]:
    at, word = match.start(), (match["det"] or "").lower()
    if not word:
        before = leaf.spans.mentions_in(at - 40, at)
        return (before[-1].name, before[-1].start) if before and before[-1].end == at else (None, at)
    if word == "the":
        return ("" if match["noun"] in _ROLES else None), at
    if word in ("my", "our"):
        return voice_at(leaf, at), at
    if resolved := leaf.spans.mentions_in(at, at + 1):
        return resolved[0].name, at
    if word in ("his", "her") and not leaf.spans.speech_at(at):
        return last_named(leaf, at, 400, "male" if word == "his" else "female"), at
    return None, at


def around(text: str, person: Person, reach: int = 160) -> tuple[str, str]:
    """The words on either side, on one line."""
    before, after = text[max(0, person.start - 60) : person.start], text[person.end : person.end + reach]
    return before.replace("\n", " "), after.replace("\n", " ")


def acts(leaf: Leaf, person: Person) -> bool:
    before, after = around(leaf.page.text, person)
    before = before[-32:]
    if _TAKES_PART.search(f"{before}<{after[:60]}"):
        return not leaf.spans.speech_at(person.start)
    if leaf.spans.speech_at(person.start):
        if _OWNS.match(after):
            return False
        if _WAS_MET.search(before) or _HAILED.search(f"{before}<{after[:60]}"):
            return True
        sentence = re.split(r"[.!?]\s", before)[-1] + re.split(r"[.!?]", after)[0]
        does = _DOES_NOW.match(after) or (_LATELY.search(sentence) and _DOES.match(after))
        return bool(does) and not _NO_SUBJECT.search(before)
    if _DOES.match(after) and not _NO_SUBJECT.search(before):
        return True
    if (_HAS_DONE.match(after) or _HAS_COME.match(after)) and not _NO_SUBJECT.search(before):
        return True
    if _OWNS.match(after):
        return False
    return bool(_IS_MET.search(before) or (_BUSY.match(after) and _IS_SEEN.search(before)))

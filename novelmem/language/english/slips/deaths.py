"""The many ways in which English tells of a death. They are looser than the reader's, and so are weighed."""

import re
from collections.abc import Iterator, Sequence

from novelmem.continuity.deaths import GRANTED, MOURNED, people_in
from novelmem.continuity.doings import OF, Person, voice_at
from novelmem.language.english.claims.grammar import ADVERBS, MEN, WOMEN, one_of
from novelmem.language.english.slips.doings import RELATIVES, around
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

CUE = re.compile(
    r"\b(?:d(?:ie[ds]|ead|eath|rown|ecease)|kill|murder|sl[ae]|perish|pass(?:ed|ing)|buri|grave|tomb|coffin|corpse"
    r"|bod(?:y|ies)|funeral|late\b|widow|orphan|hang(?:ed)|execut|behead|li(?:fe|ved)|breath|mourn|los[st]|remains"
    r"|ashes|gone|expired|succumb|shot|suicide|poison|strangl|carried off|headstone|rest\b|pulse|lifeless"
    r"|churchyard|inquest|heart|carried|bequeath|left"
    r"|again|fell at|fallen|live to|soul|ghost|assassin|demise|obituar|epitaph|aveng|end of|fate of|surviv|memory)"
)
_HIS = "(?:his|her)"
_SLAIN = one_of(
    "killed murdered slain executed assassinated beheaded hanged drowned strangled cremated buried lynched"
)
_ENDS = (
    rf"(?:died|dies|perished|expired|succumbed(?! to (?!(?:his|her) (?:wound|injur)|(?:the |a )?fever))|drowned"
    rf"|passed (?:away|on)|breathed {_HIS} last|committed suicide"
    rf"|(?:killed|hanged|drowned|shot|poisoned) (?:him|her)self|(?:lost|took|gave) {_HIS} (?:own )?life"
    rf"|met {_HIS} (?:death|end)|[a-z]+ to death|(?:lay|lies|fell|dropped|lying) (?:[a-z]+ ){{0,2}}(?:dead|lifeless)"
    rf"|(?:lay|lies|lying|sleeps|slept|rests) in (?:{_HIS}|the) (?:coffin|grave|churchyard)"
    r"|(?:stopped|ceased) breathing|never (?:woke|breathed|moved|stirred) again|(?:fell|fallen) (?:at "
    r"(?=[A-Z])|in (?:battle|action|the war))|(?:did not|didn['’]t) (?:survive|live to)"
    r"|went down with (?:the|his) (?:ship|boat)"
    rf"|(?:was|is|were(?! dead)|are|been|being) {ADVERBS}(?:(?:found|shot|struck|stone|both|all|lying"
    rf"|pronounced|long) )?"
    rf"(?:dead(?! [a-z]*(?:tired|set|right|wrong|drunk|asleep|beat|white|against|serious))"
    rf"|{_SLAIN}(?! in (?:a|an|{_HIS}|thought))"
    rf"|lost at sea|laid to rest|carried off by|in {_HIS} (?:grave|coffin)|no more[.,;]|shot through the (?:head|heart)"
    r"|[a-z]+ to death))(?! (?:of|with|from) (?:shame|laugh|bored|embarr|curios)| (?:away|down|out|to (?:me|him|her)))"
)
_HELPS = rf"(?:(?:had|has|have|having|both) |{ADVERBS}){{0,3}}"
_DIES = re.compile(
    rf"(?:(?:, [^,;.!?]{{1,70}})?,? (?:who )?|['’]s (?=dead|been)){_HELPS}(?:{_ENDS}|dead(?=[.,;!]| these| and))"
)
_DIES_AFTER_ALL = re.compile(
    rf" (?:(?!\b(?:he|she|they|it|who|that|which|[A-Z])[a-z]*\b)[^.;!?“”\"]){{1,110}}?(?:\band|,) {_HELPS}{_ENDS}"
    rf"| and [\w. ]{{1,25}}? {_HELPS}{_ENDS}"
)
_MOURNED = (
    r"(?:[a-z]+,? ){0,2}?(?:death|funeral|corpse|murder|murderer|killer|execution|assassination|drowning"
    r"|hanging|demise|deathbed|obituary|epitaph|suicide|decease|burial"
    r"|grave(?! [a-z]+(?:ce|es|ty|ner|ne)\b)|tomb|coffin|gravestone|headstone|widow"
    r"|ashes|passing(?=[.,;])|ghost|(?:dead|lifeless) body)"
)
_IS_MOURNED = re.compile(rf"(?:['’]s?|, whose) {_MOURNED}(?![\w-])")
_BODY = re.compile(r"['’]s? (?:body|remains) (?:was|were|had|lay)\b|,? (?:God )?rest (?:his|her) soul")
_IS_KILLED = re.compile(
    rf"\b(?:(?<!be )(?<!have )(?:{_SLAIN}|slew|mourned|mourning)(?: for)?|(?:{_MOURNED}|body|remains|"
    rf"(?:dreadful|tragic|sad|untimely|terrible) (?:end|fate)) of"
    rf"|carried off"
    r"|the (?:dead|murdered|deceased)) (?:poor |old |dear |young |the |unfortunate |unhappy )*\Z"
)
_IS_LOST = re.compile(r"\b(?:lost|loss of|losing) \Z")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|him|her(?! [a-z]))\b")
_SOMEONE = re.compile(rf"\b{one_of(MEN | WOMEN | RELATIVES.keys())}")
_ANTECEDENT = 250  # characters
_IS_BURIED = re.compile(
    rf",(?: [^,;.]{{1,40}},)? whom (?:[\w.]+ ){{1,3}}(?:{_SLAIN}|lost|mourned)\b"
    r"|,? (?:had been |was )?dead (?:these|for|since|[a-z]+ (?:years|months))"
)
_IS_DISPATCHED = re.compile(
    r"\b(?:found <[^.;]{0,40}(?:dead|lifeless)\b|(?:shot|struck) < dead|(?:stabbed|shot) < (?:to"
    r"|through) the (?:heart|head)"
    r"|laid < (?:to rest|in the (?:[a-z]+ )?(?:churchyard|grave|earth|ground|vault))|carried < off in"
    r"|inquest (?:up)?on <"
    r"|(?:dead|murdered) (?:man|woman) was <)|<, deceased|<['’]s heart had stopped(?! for)"
    r"|< (?:was|lay) [^.;]{1,50}, (?:stone|quite) dead"
)
_IS_LATE = re.compile(r"\b(?:the late|widow of) (?:[a-z]+ )?\Z")
_LEAVES = re.compile(
    r"(?:,? who| [^.;]{1,60}?,? and)? (?:had )?(?:bequeathed|left (?:him|her|me|them|[A-Z]\w+) [a-z ,-]{0,30}?"
    r"(?:pounds|dollars|fortune|estate|legacy|in his will|in her will|an orphan|a widow))"
    r"|, who [^.;]{1,70}?, but (?:did not live|died)"
)
_LATE = re.compile(r"\b(?:late|dead)\s")
_OWNS = re.compile(r"['’]s?\s")
_BEREFT = re.compile(
    rf"(?:,| (?:was|is|am|had been)(?: left)?| had become) (?:an?|the) (?:[a-z]+ ){{0,2}}(?P<state>orphan|widow"
    rf"|widower)\b"
    rf"|(?:['’]s)? (?P<both>parents) {_HELPS}{_ENDS}"
)
_LOST_KIN = {"orphan": ("father", "mother"), "widow": ("husband",), "widower": ("wife",)}

_MORTAL = r"\b(?:die[ds]|dead|death|killed|murder(?:ed)?|slain|drowned|buried|grave|corpse|funeral|mourn\w*|aveng\w+)\b"
BESIDE = re.compile(
    rf"<(?! (?:said|asked|[a-z]+ed) )[^.;!?“”\"A-Z]{{0,30}}{_MORTAL}|{_MORTAL}[^.;,!?“”\"A-Z]{{1,14}}<|"
    rf"(?:[Pp]oor|memory of) <"
)
# Beside these, what the dead do is no slip.
UNEARTHLY = re.compile(
    r"\b(?:ghosts?|spirit|spectre|specter|phantom|apparition|shade of|haunt\w*|portraits?|photo\w*|picture|statue"
    r"|recording|video|diary|journal|corpse|coffin|grave(?=[.,;])|funeral|death|dead|died|dying|alive|lifetime|heaven"
    r"|namesake|another|same name|name (?:was|happened)|named after|no relation|still speaks|seemed to|mind|vision"
    r"|(?:letter|will|note),? (?:said|ran|read))\b",
    re.IGNORECASE,
)
RETURNS = re.compile(
    r"\b(?:alive|not dead|(?:n't|n’t|not|never) (?:really )?(?:died?|dead|drowned|killed)|survived|resurrect\w+|revived"
    r"|back (?:to life|from the dead)|(?:thought|believed|presumed|supposed|reported|given up for|left for)"
    r" (?:\w+ ){0,3}dead|faked|risen|ghost)\b",
    re.IGNORECASE,
)
INHERITED = re.compile(
    r"(?:[Ll]ittle|[Yy]oung|[Bb]aby|new) <[A-Z]|<[Tt]he (?:horse|servant|soldier|officer|doctor|maid)>"
)
# A chapter or a scene that opens so is set in the past.
EARLIER = re.compile(
    r"\b(?:years?|months?|weeks?|days?|summers?|winters?) (?:earlier|before|ago|previously)\b|\bflashback\b"
    r"|\b(?:go|going) back (?:to|a|some)\b|\bbefore (?:[\w’']+ ){1,3}(?:died|death)\b",
    re.IGNORECASE,
)


def death(text: str, person: Person) -> tuple[float, int]:
    """How surely the words round a person tell of their death, and where the telling word is."""
    before, after = around(text, person)
    if person.pronoun and text[person.start : person.end].lower() in ("his", "her"):
        after = "'s" + after
        if mourned := _IS_MOURNED.match(after):
            return 0.6, person.start
        after = after[2:]
    if _LATE.search(text, person.start, person.end) or (_IS_LATE.search(before) and not _OWNS.match(after)):
        return GRANTED, person.start
    for form, weight in (
        (_DIES, 0.9),
        (_IS_BURIED, 0.8),
        (_IS_MOURNED, MOURNED),
        (_BODY, 0.5),
        (_LEAVES, 0.6),
        (_DIES_AFTER_ALL, 0.6),
    ):
        if mourned := form.match(after):
            return weight, person.end + mourned.end() - 2
    if _IS_DISPATCHED.search(f"{before[-24:]}<{after}"):
        return 0.8, person.start
    if not _OWNS.match(after):
        if _IS_KILLED.search(before) and not (person.key.startswith(OF) and before.endswith("body of ")):
            return MOURNED if " of " in before[-24:] else 0.8, person.start
        if _IS_LOST.search(before) and text[person.start].islower():
            return 0.6, person.start
    return 0, person.start


def unstated(leaf: Leaf, sentence: Sentence) -> Iterator[tuple[str, int]]:
    """Who dies where a pronoun that the reader left open stands for them, and where the telling word is."""
    text = leaf.page.text
    for pronoun in _PRONOUN.finditer(text, sentence.start, sentence.end):
        weight, at = death(text, Person(*pronoun.span(), "", pronoun=True))
        if weight >= 0.8 and not leaf.spans.mentions_in(*pronoun.span()):
            gender = "male" if pronoun[0].lower() in ("he", "him") else "female"
            for person in reversed(people_in(leaf, pronoun.start() - _ANTECEDENT, pronoun.start())):
                name = leaf.page.names.get(person.key)
                speaks = person.key == voice_at(leaf, pronoun.start())
                if not speaks and not person.doubtful and (not name or name.gender in (gender, "unknown")):
                    # Or it is the wife or the woman who was spoken of since.
                    nouns = _SOMEONE.findall(text, person.end, pronoun.start())
                    if not nouns:
                        yield person.key, at
                    elif nouns[-1] in RELATIVES and OF not in person.key:
                        yield person.key + OF + RELATIVES[nouns[-1]], at
                    break


def kinsman(names: Sequence[str], relation: str) -> str | None:
    """What else a relative is called, by the family's name. A son is "Mr. Lee" as well as his father."""
    full = [
        name.split() for name in names if " " in name and not name.startswith(("Sir ", "Aunt ", "Uncle "))
    ]
    if not full:
        return None
    surname, married = max(full, key=len)[-1], any(name[0] in ("Mrs.", "Mrs", "Lady") for name in full)
    if married:
        return f"Mr. {surname}" if relation == "husband" else None
    return {"mother": f"Mrs. {surname}", "wife": f"Mrs. {surname}", "father": f"{surname}{OF}father"}.get(
        relation
    )


def bereft_of(text: str, person: Person) -> tuple[str, ...]:
    """The kin whom the words after a person show to be dead."""
    found = _BEREFT.match(around(text, person)[1])
    return _LOST_KIN[found["state"] or "orphan"] if found else ()

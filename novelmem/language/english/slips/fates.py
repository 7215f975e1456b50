"""The English words that say what is done with a thing."""

import re

from novelmem.continuity.belongings import Fate
from novelmem.language.english.claims.grammar import ADVERBS

_RELATIVE = r"(?:,? (?:which|that|he|she|i|they|[a-z]+ had|with|of|from)\b[^,;.]{0,70}?,?|,[^,;.]{3,60},)??"
_WRECK = (
    r"(?:to|into|in) (?:[a-z]+ ){0,2}(?:pieces|bits|shreds|fragments|atoms"
    r"|splinters|ashes|powder|flinders|two|half|halves|smithereens|matchwood|shards|ribbons|tatters|scraps|strips"
    r"|dust|cinders|a cinder|slag|pulp|kindling|firewood)"
)
_ABYSS = (
    r"(?:(?:in|into|on|upon|onto|down|(?:to|at) the bottom of) the (?:[a-z]+ ){0,2}(?:fire|flames|grate|stove"
    r"|furnace|coals|embers|blaze|bonfire|incinerator|shredder|pyre|abyss|chasm|ravine|gorge"
    r"|moat|ditch|marsh|swamp|surf|current|rapids|lagoon|bay|gutter|pit|shaft|crevasse|grave|coffin|rubbish|trash"
    r"|river|sea|lake|stream"
    r"|well|water|waves|harbou?r|canal|torrent|mire|bog|depths|ocean|pond|drain|sewer|quarry)|into the #|overboard"
    r"|over the (?:side|cliff|bridge|rail|parapet|edge|falls)|out (?:of the window|to sea)|away\b)"
)
_RUINED = (
    "burned|burnt|destroyed|smashed|shattered|wrecked|melted down|torn up"
    "|tore up|sunk|scuttled|eaten|eat up|devoured|used up|demolished|incinerated|shredded|consumed|ruined"
    "|pulverised|pulverized|splintered|shivered|dismantled|razed|melted|dissolved|obliterated|ripped up|cut up"
    "|(?:cut|chopped|pulled|torn|tore|blown|blew|burned|burnt) down|blown up|felled"
)
_DAMAGED = (
    "tore|torn|broke|broken|snapped|ground|crushed|dashed|cut|ripped|chopped"
    "|hacked|blown|blew|crumbled|cracked|fell|flew|went|split"
)
_THROWN = (
    "threw|thrown|flung|tossed|hurled|dropped|cast|pitched|thrust|fed|consigned|chucked|kicked|knocked|swept|sent"
    "|let|shoved|pushed|heaved|slung|dumped|flicked|tipped|emptied"
)
_SOLD = (
    "sold|pawned|pledged|traded|bartered|surrendered|parted with|(?:gave|given) (?:away|up)|forfeited|auctioned"
    "|donated|relinquished|swapped|exchanged|gambled away|disposed of"
)
_GIVEN = "gave|given|presented|bequeathed|returned|sent back|posted|mailed|entrusted"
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
    "|blew|shook|swept|stuck|threw|flung|caught|bore|brought|kept|rang|struck|beat|thrust|drank|slung|led"
)
_MENTAL = (
    "remembered|recalled|mentioned|missed|wanted|needed|regretted|mourned|described|asked|talked|loved|liked"
)
_THERE = (
    "lay|lying|hung|hanging|stood|standing|sat|rested|leaned|leant|gleamed|glittered|glinted|shone|sparkled"
    "|flashed|winked|swung|dangled|ticked"
    "|peeped|stuck|waited|bobbed|rocked|(?:was|were|is|are) (?:still |safe |back )*(?:in|on|at|round|around"
    "|under|pinned|tucked|propped|moored|tied)|[a-z]{3,}ed(?= (?:in|on|at|against|from|under) )"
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
        rf"|(?:{_DAMAGED}) @ (?:[a-z]+ ){{0,3}}?(?:up|across|apart|down)\b|[a-z]+ @ (?:[a-z]+ ){{0,3}}?{_WRECK}"
        r"|(?:snapped|smashed|shattered|crushed|wrenched|tore) @ (?:over|across|against|off|out)\b"
        rf"|crushed @ (?:under|beneath)|(?:held|put|laid|set) @ (?:to|in|into|on) the (?:flame|candle|fire|coal)"
        r"|set (?:fire|light|a match) to @|set @ (?:alight|on fire)|watched @ (?:burn|sink|melt|curl|blacken))"
    ),
    lost=(
        rf"\b(?:(?:lost|mislaid|stole|stolen|loss of|theft of|robbed of|made off with|threw away"
        rf"|thrown away|buried|abandoned|discarded|confiscated|got rid of|carried off) @"
        r"|left @ [^,;.]{0,30}(?:behind|for good|for ever|forever|grave)|never (?:saw|seen|found|recovered) @"
        rf"|(?:{_THROWN}) @ (?:[a-z]+ ){{0,3}}?{_ABYSS})"
    ),
    given=(
        rf"\b(?:(?:{_SOLD}) @|(?:{_GIVEN}) (?:@ (?:to|away)\b"
        rf"|(?!up)[a-z.]+ (?:[a-z]+ )?@)|made [a-z]+ a present of @|left @ (?:with the pawn|for good"
        rf"|as (?:a )?(?:pledge|security))|handed over @)"
    ),
    used=(
        rf"\b(?:(?:{_HANDLED}|(?!{_MENTAL})[a-z]{{2,}}ed){_PARTICLE}|(?:lay|hung|stood|gleamed|glittered|shone)"
        rf"|with(?= @ (?:in|on|under|round) (?:his|her|my) )) @"
    ),
)
_BE = rf" (?:(?:had|has|have|was|were|is|are|been|got|all|both) |{ADVERBS}){{0,4}}"
_SUBJECT = _fates(
    back=rf"{_RELATIVE}{_BE}(?P<verb>{_FOUND}|turned up|returned|came back)\b",
    destroyed=(
        rf"{_RELATIVE}{_BE}(?P<verb>(?<=[sne] )(?:{_RUINED})(?! (?:in (?:his|her|my)|low|dim"
        rf"|bright|[a-z]+ly))|(?:{_DAMAGED}) (?:[a-z]+ ){{0,2}}?{_WRECK}"
        r"|crumbled|disintegrated|shattered|burst|foundered|went down with|(?:was|were) (?:ash|no more|past mending)"
        r"|broke(?=[.,;]| off| apart| up)|broken(?=[.,;]| beyond)|perished"
        r"|went up in (?:flames|smoke)|exploded|blew up|sank(?= to the bottom| beneath| with|[.,;])"
        r"|snapped(?=[.,;]))\b"
    ),
    lost=(
        rf"{_RELATIVE}{_BE}(?P<verb>stolen|buried with|lost(?! in)|missing|gone(?=[.,;!]| too| for| with)"
        r"|disappeared|confiscated"
        rf"|vanished(?=[.,;!])|(?:swept|washed|carried) (?:away|overboard)"
        rf"|(?:{_THROWN}|fell|fall|went|slipped|sank|lay|lies) (?:[a-z]+ ){{0,6}}?{_ABYSS})"
    ),
    given=rf"{_RELATIVE}{_BE}(?P<verb>sold|pawned|given away|(?:given|presented|went) to (?!the))\b",
    used=rf"{_RELATIVE},? {ADVERBS}(?P<verb>(?:was |were )?(?:{_THERE}))\b",
)


def fate_of(text: str, start: int, end: int) -> tuple[Fate, int]:
    """Of the thing in the span, and where its verb is."""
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

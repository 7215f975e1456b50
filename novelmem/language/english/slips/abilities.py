"""How English says that someone can't do a thing, and how it shows them doing it. Matched in lower case."""

import re
from functools import cache

from novelmem.continuity.abilities import Skill

_END = (
    r"(?=[,.;:!—”\"]|--| (?:at all|a stroke|a note|to save|and|or|but|so"
    r"|any more than|in (?:his|her|my) life|before)\b)"
)
_CANT = r"(?:could not|couldn't|cannot|can't|(?:was|is|am) unable to|could never)"
_UNTAUGHT = (
    r"(?:(?:(?:had|have|has|'d|'ve) )?never (?:learned|learnt|been taught)(?: how)? to"
    r"|(?:did|do|does)(?: not|n't)(?: even)? know how to)"
)
_NEVER = (
    r"(?:had|have|has|'d|'ve) never(?: once| yet| before| even| so much as| in (?:all )?(?:his|her|my) life)*"
)
_LEARNS = r"(?:learn(?:ed|t|ing)?|taught|teach(?:ing)?|lessons?|practi[sc]\w+) (?:[a-z]+ ){0,3}"
_TONGUE = (
    "(?P<which>french|german|italian|spanish|latin|greek|russian|chinese|japanese|arabic|dutch|portuguese"
    "|polish|hebrew|welsh|gaelic|hindi|turkish|korean|elvish)"
)
_PAGE = (
    r"(?:it|them|aloud|out|(?:the|an?|his|her|its) (?:[a-z]+ ){0,2}(?:letters?|notes?|books?|papers?|newspapers?|notice"
    r"|sign|page|message|telegram|inscription|label|headlines?|poster|chapter|bill|card|words|address"
    r"|gazette|diary|journal|report|will|list|sheet|lines|novel|script))\b"
)
_GUN = r"(?:gun|pistol|revolver|rifle|musket|firearm|shot)"
_DRINK = r"(?:wine|brandy|whisk(?:e)?y|gin|beer|ale|rum|spirits|liquor|claret|port|sherry|alcohol|champagne)"
_IS = r"(?:was|is|am|had been|being) (?:born |quite |stone[- ]|totally |completely |wholly )?"

SPEECH = "speak"
LOSABLE = (SPEECH, "see")
SKILLS = (
    Skill(
        "read",
        "read|illiter|unletter|letters",
        rf"could neither (?:read nor write|write nor read)|can neither read|{_UNTAUGHT} read{_END}"
        rf"|{_IS}(?:illiterate|unlettered)"
        rf"|{_CANT} read (?:n?or write|(?:his|her|my) own name)|(?:cannot|can't) read{_END}"
        r"|(?:never (?:learned|learnt|got|had)|did(?: not|n't) know) (?:his|her|my) letters",
        rf"{_CANT} read a (?:single )?(?:word|line){_END}",
        rf"(?:was reading|sat reading|been reading|by reading|began (?:to read|reading)|read) (?:{_PAGE}"
        rf"|the [a-z]+ aloud)",
        rf"{_LEARNS}(?:to read|letters)",
    ),
    Skill(
        "write",
        "writ|wrote|scribbl|illiter",
        rf"could neither read nor write|{_UNTAUGHT} (?:read n?or )?write{_END}|{_IS}illiterate"
        rf"|{_CANT} (?:read n?or write|write (?:his|her|my) own name)",
        shows=rf"(?:wrote|scribbled|was writing|had written) (?:down )?{_PAGE}",
        learns=rf"{_LEARNS}(?:to|and) write",
    ),
    Skill(
        "swim",
        "sw[aiu]m",
        rf"(?:{_CANT}|{_UNTAUGHT}) swim{_END}|{_IS}no swimmer",
        rf"{_NEVER} swum{_END}",
        r"swam\b|was swimming|had swum|(?:dived|plunged) in and struck out|(?:was|is|am"
        r"|had (?:always )?been) (?:an?|the) (?:strong|good|fine|excellent"
        r"|best)(?:est)? swimmer",
        rf"{_LEARNS}to swim|swimming lessons",
    ),
    Skill(
        "ride",
        "rid[dei]|rode|horse|saddle|gallop|canter",
        rf"{_UNTAUGHT} ride{_END}|(?:cannot|can't) ride{_END}|{_CANT} (?:ride|sit) a horse",
        rf"{_NEVER} (?:ridden{_END}|(?:ridden|mounted|sat|sat on|been on) (?:a horse|horseback)|been in (?:a"
        rf"|the) saddle)",
        r"galloped|cantered|(?:mounted|spurred|reined in|rode) (?:his|her|my) (?:[a-z]+ )?(?:horse|mare|pony)"
        r"|(?:swung|sprang|vaulted|leapt|climbed) (?:[a-z]+ )?into the saddle|rode (?:[a-z]+ ){0,3}on horseback",
        rf"{_LEARNS}to ride|riding lessons",
    ),
    Skill(
        "row",
        r"\b(?:row|oar)",
        rf"(?:{_CANT}|{_UNTAUGHT}) row{_END}",
        rf"{_NEVER} (?:rowed|(?:had|held|handled|pulled|touched) an oar)",
        r"rowed\b|was rowing|(?:took|pulled at|bent to) the oars",
        rf"{_LEARNS}to row",
    ),
    Skill(
        "drive",
        "driv|drove|wheel",
        rf"{_UNTAUGHT} drive(?: a car)?{_END}|(?:cannot|can't) drive(?: a car)?{_END}",
        rf"{_NEVER} (?:driven a car|been behind the wheel)",
        r"drove (?:the|his|her|my) (?:car|truck|van)|(?:took|(?:got|slid|was|sat) behind) the wheel",
        rf"{_LEARNS}to drive|driving (?:lessons|test)",
    ),
    Skill(
        "shoot",
        f"fired|shoot|{_GUN}",
        rf"{_UNTAUGHT} shoot{_END}",
        rf"{_NEVER} (?:fired|held|handled|touched|used|carried|owned) an? {_GUN}{_END}",
        rf"(?:fired|cocked|emptied|drew|levelled|leveled|loaded) (?:his|her|my|the|a) {_GUN}|fired (?:at|twice|again)",
    ),
    Skill(
        "dance",
        "danc|waltz",
        rf"{_UNTAUGHT} dance{_END}",
        rf"{_NEVER} danced(?: a step)?{_END}",
        r"(?:danced|was dancing|waltzed) with (?!rage|joy|delight|impatience|excitement|glee)",
        rf"{_LEARNS}to dance|dancing lessons",
    ),
    Skill(
        "play the piano",
        "piano|a note",
        rf"(?:{_CANT}|{_UNTAUGHT}) play (?:a note|the piano(?:forte)?){_END}",
        rf"{_NEVER} (?:touched|played|sat at) (?:a|the) piano(?:forte)?{_END}",
        r"(?:played|was playing|sat down (?:to|at)|opened) (?:[a-z]+ ){0,3}the piano",
        rf"{_LEARNS}the piano|piano lessons",
    ),
    Skill(
        "sing",
        r"\bs[iau]ng",
        rf"(?:{_CANT}|{_UNTAUGHT}) (?:play n?or )?sing(?: a note)(?![a-z])|{_UNTAUGHT} (?:play n?or )?sing{_END}",
        rf"{_NEVER} sung(?: a note)?{_END}",
        r"sang\b|was singing|(?:began|consented) to sing",
        rf"{_LEARNS}to sing|singing lessons",
    ),
    Skill(
        "smoke",
        "smok|tobacco|cigar|pipe",
        never=rf"(?:{_NEVER}|never) (?:smoked{_END}|(?:smoked|touched|tried) (?:tobacco|a cigar(?:ette)?|a pipe))",
        shows=r"(?:lit|lighted|smoked|was smoking|puffed at|filled) (?:his|her|my|an?) (?:[a-z]+ )?(?:pipe|cigar)",
    ),
    Skill(
        "drink",
        rf"\b{_DRINK}\b|a drop",
        never=(
            rf"{_NEVER} (?:tasted|touched|drunk) (?:a drop{_END}"
            rf"|(?:a drop of )?(?:strong drink|liquor|alcohol|spirits))"
        ),
        shows=rf"(?:drank|sipped|drained|swallowed|tossed off) (?:[a-z]+ ){{0,4}}{_DRINK}\b",
    ),
    Skill(
        "speak {which}",
        _TONGUE,
        rf"(?:(?:{_CANT}|{_UNTAUGHT}|(?:did|do|does)(?: not|n't)) (?:speak|read|understand|know)(?: (?:a"
        rf"|one) (?:single )?(?:word|syllable) of| any)?"
        rf"|(?:spoke|knew|had|have|speak|know|understood) (?:no|not (?:a|one) (?:single )?(?:word|syllable) of)"
        rf"|(?:had|have) never learn(?:ed|t)(?: a word of| any)?) {_TONGUE}(?! [a-z]+s\b| blood| well)",
        shows=(
            r"(?:(?:spoke|said|answered|replied|asked|addressed|explained|chatted"
            r"|conversed|wrote|bargained|swore|thanked)"
            r" (?:[a-z]+ ){0,5}in|spoke|speaks|translated(?: [a-z]+){0,3} (?:from|into)(?: the)?|translated the)"
            rf" (?:(?:fluent|perfect|excellent|rapid|good|flawless|easy|voluble) )?{_TONGUE}(?! [a-z]+s\b)"
        ),
        learns=rf"(?:{_LEARNS}|stud(?:ied|ying) |picked up (?:[a-z]+ ){{0,2}}){_TONGUE}",
    ),
    Skill(
        SPEECH,
        "mute|dumb|tongue|voice|speech|spoken",
        rf"{_IS}(?:a (?:deaf-)?mute|deaf and dumb|(?:mute|dumb) (?:from|since) (?:birth|childhood))|(?:was"
        rf"|been) born (?:mute|dumb)"
        rf"|{_NEVER} spoken a word in (?:his|her) life",
        learns=(
            r"(?:found|regained|recovered) (?:his|her|the power of) (?:voice|speech"
            r"|tongue)|(?:voice|speech) (?:came back|returned)"
        ),
    ),
    Skill(
        "see",
        "blind|sight|watched|gazed|glanced|stared|peered",
        rf"{_IS}blind (?:from|since) (?:birth|childhood)|(?:was|is|been) (?:born|stone|totally"
        rf"|completely)[ -]blind{_END}"
        r"|(?:had )?lost (?:his|her|my) (?:eye)?sight",
        shows=r"watched (?:the|him|her|them)\b|(?:gazed|glanced|stared|peered) (?:at|down at|out at)\b",
        learns=(
            r"(?:regained|recovered|restored) (?:his|her|my) (?:eye)?sight"
            r"|sight (?:came back|returned|was restored)"
        ),
    ),
)


@cache
def compiled(source: str) -> re.Pattern[str]:
    return re.compile(source)

"""English words for what is not plain fact. They are matched in lower case."""

import re

from novelmem.continuity.excuses import Hedges
from novelmem.language.english.claims.grammar import one_of


def _any(words: str, *phrases: str) -> re.Pattern[str]:
    choices = [one_of(words), *phrases] if words else phrases
    return re.compile(rf"\b(?:{'|'.join(choices)})(?![\w-])")


_OWN = r"(?:his|her|my|their|our|your|the|this|that|[a-z]+'s)"
_WHEN = "day|night|time|morning|evening|afternoon|spring|summer|autumn|winter|year|christmas"
_DREAM = (
    r"(?<!never )(?<!not )(?<!little )(?<!n't )dream(?:ed|t|ing)(?! of [a-z]+ing| of such|ly)",
    rf"(?<!as )(?<!if )(?<!like )(?:in|into|through) (?:{_OWN}|an?|one) (?:[a-z]+ ){{0,2}}"
    r"(?:dreams?|nightmares?|visions?|hallucinations?|delirium|trance)",
    r"(?:had|has|have) (?:an?|the|that|another|such) (?:[a-z]+ ){0,2}(?:dreams?|nightmares?|visions?)",
    rf"{_OWN} (?:dreams?|nightmares?) (?:came|comes|began|returned|changed|were|was)",
    "began to dream|(?:he|she|i) dreams|(?:bad|troubled|uneasy|feverish|evil|strange|horrible) dreams",
)
_ONLY_A_DREAM = (
    r"(?:was|been|is) (?:all |only |just |but )+an? (?:bad )?(?:dream|nightmare)|(?:and|until) (?:then )?"
    r"(?:i|he|she) (?:woke|awoke)"
)
_LIE = _any(
    "lied fib fibbed fibbing falsehood falsely untruth untruthfully bluffed bluffing pretended pretending "
    "pretend pretence pretense faked feigned feigning shammed mendaciously fabricated fabrication",
    rf"(?:an?|another|{_OWN}) (?:[a-z]+ )?lie",
    r"(?:he|she|i) lies?(?=[.,])",
    r"lying(?=[.,]| [a-z]+ly[.,]| through)",
    r"(?:was|is|be|were) (?:quite |all |perfectly )?(?:false|untrue|not true|a hoax|a ruse|a sham|an invention)",
    r"(?:or )?so (?:they|he|she|people|everyone) (?:said|say|thought|believed|claimed)",
    r"(?:not a word|none) of (?:it|which|this) (?:was|being) true|(?:no|without) regard (?:for|to) (?:the )?truth",
    r"(?:gave|give|giving|put) (?:it )?(?:out|about),? (?:[^,]*, )?that|(?:made up|invented) (?:a|the) (?:story|tale)",
    "passed (?:him|her|my)self off|posing as|posed as",
)

HEDGES = Hedges(
    sentence={
        "doubted": _LIE,
        "dreamt": _any("", _ONLY_A_DREAM, rf"in {_OWN} (?:dreams?|nightmares?)"),
        "figurative": _any(
            "figuratively metaphorically",
            "so to speak|as it were|in a manner of speaking|in spirit|to all intents|in all but name",
            rf"in {_OWN} (?:own )?(?:heart|imagination|fancy|mind's eye)(?=,)",
        ),
    },
    frame={
        "dreamt": _any("hallucinated", *_DREAM),
        "supposed": _any(
            "if unless suppose supposing imagine imagined imagines imagining wish wished wishes wishing "
            "pictured picturing fancied whether lest daydream daydreamed",
            r"(?:^|(?<=[,;“\"] )|(?<=[“\"])|(?<=and )|(?<=but ))(?:had|were|should) "
            r"(?!been|a |an |to |not |never |no |[a-z]+(?:ed|en)\b)(?:[a-z.'-]+ ){1,5}?"
            r"(?:been|not|still|but|only|alive|here|to|lived|known|[a-z]+ed)(?=.*(?:would|should|could|might|\Z))",
            "would that|in case",
        ),
        "figurative": _any(
            "",
            "as (?:if|though|good as)|(?:might|may) as well",
            rf"in {_OWN} (?:play|film|movie|game|novel|ballad|song|opera|story|tale|imagination|fancy|mind)",
        ),
        "doubted": _any(
            "rumour rumor rumours rumors rumoured rumored allegedly alleged supposedly reportedly claimed "
            "mistook mistaken mistakenly wrongly boasted",
            "(?:they|people|some|folks?) (?:say|said)|(?:was|is) said|(?:could|would) have sworn",
            "(?:story|word|talk|legend|gossip) (?:went|goes|had it|has it)",
        ),
        "remembered": _any(
            "remembering recalling recollection recollections memory memories formerly reminded",
            r"(?<!n't )(?<!not )(?:remember|recall|recollect)(?:ed|s)?(?! to)",
            "(?<!was )(?<!not )(?<!were )(?<!been )(?<!got )(?<! so )used to|(?:thought|thinking|think"
            "|thinks|went|looked|looking|came|carried [a-z]+) back (?:to|on)",
            rf"(?:thought|thinking|thinks) of (?:how|{_OWN} (?:first|last|old)|{_OWN} (?:[a-z]+ )?(?:{_WHEN})s?)",
            "(?:years?|months?|weeks?|days?|long) (?:ago|before|earlier)",
            rf"as a (?:child|boy|girl|lad|young [a-z]+)|in {_OWN} (?:youth|childhood|lifetime|boyhood|girlhood)",
            "in (?:those|the old|former|earlier) (?:days|times)|back then|at that time",
            "last (?:year|month|spring|summer|autumn|fall|winter)|(?:had|was) once|once upon",
            "when (?:i|he|she|we|they) (?:was|were) (?:an? )?(?:little|small|young|child|boy|girl|alive)",
        ),
    },
    clause={
        "supposed": _any(
            "will would shall should might may must ought perhaps maybe possibly probably hope hoped hoping "
            "feared want wants wanted expect expected expecting wonder wondered wondering prayed longed "
            "longing planned intend intended threatened",
            "could(?= have| be)|(?:going|about|meant|mean) to",
            r"[a-z]+'ll|(?:i|he|she|we|you|they)'d (?:be|have|like|rather)|won't",
        ),
        "doubted": _any(
            "believed believing suspected presumed assumed supposed", r"thought(?! of| about)(?= \w)"
        ),
        "figurative": re.compile(r"\b(?:like|as [a-z]+ as) (?:an? |the )?(?:[a-z'-]+ )?\Z"),
        "negated": re.compile(
            r"(?:\b(?:not|never|no|nor|neither|nobody|none|without|hardly|scarcely|cannot)|n't)"
            r" (?:[a-z'-]+ ){0,3}\Z"
        ),
    },
    after={
        "supposed": re.compile(r"[^;:—,]{0,60}?(?<!as)(?<!even) (?:if|unless)\b|[^;:—.!]*\?"),
        "remembered": re.compile(
            r"(?:(?! (?:which|that|who|whom|had) )[^;:—,]){0,60}?"
            r"\b(?:(?:years?|months?|long) (?:ago|before|earlier)|in those days|as a (?:child|boy|girl))\b"
        ),
    },
    idle=_any(
        "",
        "(?:could|can) (?:not|hardly|scarcely) believe|no doubt|not only|not long|of may|in may",
        "(?:the|his|her|a) will|if you please|even if",
    ),
    history=re.compile(
        r", (?:who|whom|which|whose) [^,]*,|\b(?:which|who|whom) (?:[a-z.']+ ){0,3}(?:had|used to) [^,]*"
        r"|\b(?:the|that|his|her) (?!day|night|time|year)(?:[a-z-]+ ){1,4}(?:that )?(?:he|she|i|they) (?:had"
        r"|used to) [^,]*"
    ),
    clause_break=re.compile(
        r"[;:—]|--|, (?:and|but|for|yet|so|though|while|who|which)\b(?! that)| (?:because|since|but)\b"
    ),
    takes_back=re.compile(r"(?:it|that|this) (?:was|is) (?:all )?(?:a lie|false|untrue|not true)\b"),
    dream=_any("", *_DREAM),
    only_a_dream=re.compile(rf"\b(?:{_ONLY_A_DREAM})\b"),
    wakes=_any("woke awoke wakes awakes waking awakened wakened", "(?:jerked|jolted|started|came) awake"),
    waking=_any(
        "woke awoke wakes awakes waking awakened wakened",
        r"(?:jerked|jolted|started|came) awake|^(?:but |and )?(?:now|today)|(?:to|in) the present",
        "the memory faded|came (?:back )?to (?:her|him|my)self",
    ),
    looking_back=re.compile(
        rf"(?<!not )\b(?:remember(?:ed|s)?|recall(?:ed|s)?) (?:how|when|(?:the|that|an?) (?:[a-z]+ )?(?:{_WHEN}))\b"
        r"|\b(?:thought|thinks|(?:mind|thoughts|memory) [a-z]+) back to\b|\bthe memory (?:came|rose|returned)\b"
    ),
    steps_back=re.compile(
        r"^(?:[a-z-]+ ){0,3}(?:years|months|long) (?:ago|earlier|before)[,.]"
        r"|\b(?:was|is|am) (?:a child|a (?:little )?(?:boy|girl)|[a-z]+ years old) again\b"
        r"|\bthe years (?:fell|dropped|rolled|slipped) (?:away|back)\b"
    ),
    goes_on=re.compile(
        r"\bhad (?:not |never |[a-z]+ly )?(?:[a-z]+(?:ed|en)|gone|come|told|said|made|left)\b"
    ),
    reverie_cue=re.compile(
        r" (?:dream|nightmare|vision|hallucin|deliri|trance|a?woke|remember|recall|back to|memory|ago\b"
        r"|earlier|before[,.]|again\b|years)"
    ),
    change=_any(
        "new newly another replace replaced replacing replacement dyed dye dyeing bleached painted repainted "
        "stained tinted wig shaved cropped mended repaired restored rebuilt reforged remade recovered "
        "redeemed retrieved reclaimed regained copy replica duplicate imitation substitute borrowed "
        "changed altered exchanged swapped traded disguise disguised faded whitened greyed grayed promoted "
        "renamed namesake",
        r"no longer|no relation|(?:in place|instead) of|a (?:second|different|fresh)|(?:a|his|her|my) spare"
        r"|(?:the )?same name",
        r"(?:got|given|gave|bought|brought|won|had|handed|sent|fetched) (?:[a-z]+ ){0,3}back",
        r"(?:turned|gone|grown|went|grew) (?:quite |all |almost )?(?:white|gr[ae]y|silver|dark|thin|stout)",
        r"(?:has|had|have) (?:[a-z]+ ){1,2}(?:ever )?since|(?:coats?|layers?) of (?:[a-z]+ )?paint",
    ),
)

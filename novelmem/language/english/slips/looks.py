"""Set phrases for looks, and for what changes them, in English."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.language.english.claims.grammar import CONTENT, PHRASE_END, cues, one_of
from novelmem.language.english.claims.numbers import NUMBER, digits
from novelmem.language.english.slips.sitters import Sitters, changing, stating

_TINTS = classes("english", "tints")
_DEGREE = r"(?:very |so |too |rather |quite |as |\w+ly |somewhat |a little |still |always |but )"
_HIS = r"(?:(?<=his )|(?<=her )|(?<='s ))"


def _tint(page: Sitters, found: re.Match[str]) -> Found:
    yield page.trait(found["feature"], _TINTS[found["tint"]], found.span(), page.at(found.start("own")))


def _said(words: str, source: str, aspect: str, value: str) -> Form:
    """A wording that tells of the subject before it."""

    def read(page: Sitters, found: re.Match[str]) -> Found:
        yield page.trait(aspect, [value], found.span(), page.meant(page.subject_before(found.start())))

    return Form(cues(words), source, read)


def _stature(page: Sitters, found: re.Match[str]) -> Found:
    feet, inches = int(digits(found["feet"]) or 0), int(digits(found["inches"] or "") or 0)
    if 4 <= feet <= 7:
        height, slack = 12 * feet + inches, 1 if inches else 3
        yield page.trait("stature", map(str, range(height - slack, height + slack + 1)), found.span())
        if not 63 < height < 72:
            yield page.trait("height", ["tall" if height >= 72 else "short"], found.span())


def _extreme(page: Sitters, found: re.Match[str]) -> Found:
    if found["tall"] or not re.match(r" of (?:time|notice|all possible)", page.shape[found.end() :][:20]):
        yield page.trait(
            "height", ["tall" if found["tall"] else "short"], found.span(), page.subject_of(found.start())
        )


FORMS = (
    Form(
        cues("eyes hair"),
        rf"\b(?P<tint>{one_of(_TINTS)}) (?:depths )?of (?P<own>his|her|my|PQ*'s) (?P<feature>eyes|hair)\b",
        _tint,
    ),
    stating("brunette", r"\bbrunette\b", "hair", "black", "brown"),
    stating("blonde", r"(?<=a )blonde?(?=[,.;]| (?:with|who|of)\b)", "hair", "blond"),
    _said("redhead redheaded", r"\bredhead(?:ed)?\b", "hair", "red"),
    stating("bald baldness", r"\bbald(?:ness| (?:spot|patch|crown|dome|as))\b", "scalp", "bald", given=True),
    stating(
        "hair curls",
        rf"\b(?:(?:fingers?|hands?|comb) through|combed|brushed|smoothed|ruffled) (?:his|her|my) "
        rf"(?:{CONTENT},? ){{0,3}}(?:hair|curls)\b",
        "scalp",
        "hairy",
    ),
    _said("hair", r"\b(?:not a (?:single )?hair|no hair) (?:left )?(?:up)?on\b", "scalp", "bald"),
    _said("shorter", r"\b(?:a (?:full |whole |good )?head shorter)", "height", "short"),
    _said(
        "towered towering taller",
        r"\btower(?:ed|ing) (?:over|above)\b|\ba (?:full |whole |good )?head taller",
        "height",
        "tall",
    ),
    _said(
        "handsome pretty beauty",
        r"\b(?:not|never|far from) (?:at all |been )?(?:handsome|pretty)(?=[,.;]| but)|\bno beauty\b",
        "beauty",
        "plain",
    ),
    _said(
        "beauty", r"\b(?:a|the) (?:great |acknowledged |reigning |famous |noted )beauty\b", "beauty", "fine"
    ),
    _said("built", r"\b(?:heavily|stoutly|solidly|powerfully|thickly) built\b", "build", "stout"),
    _said("built", r"\b(?:slightly|lightly|sparely|slenderly) built\b|\bskin and bones?\b", "build", "thin"),
    Form(
        cues("tallest shortest smallest"),
        r"\bthe (?:(?P<tall>tallest)|shortest|smallest)(?=[.,!]| of | in the | (?:wo)?man| girl| boy)",
        _extreme,
    ),
    changing(
        "cut cropped shorn scissors haircut",
        r"\b(?:cut (?:off )?(?:\w+ )?(?:hair|braids?)|hair (?:\w+ ){0,2}(?:cut|cropped|shorn)|haircut)\b",
        "length",
    ),
    stating(
        "height stature inches",
        rf"(?:{_HIS}|(?<=man of ))(?:great|unusual|towering|lofty) (?:height|stature)",
        "height",
        "tall",
    ),
    stating(
        "height stature inches shortness",
        r"\b(?:(?:small|short|low|diminutive) (?:of |in )?stature|(?:lack|want) of (?:height|inches)"
        r"|(?:below|under) (?:the )?(?:middle|medium|average) height)",
        "height",
        "short",
    ),
    stating("height", r"\b(?:above|over) (?:the )?(?:middle|medium|average) height", "height", "tall"),
    stating(
        "paunch belly chins chin bulk girth corpulence stoutness plumpness",
        rf"\b(?:paunch|(?:vast|great|ample) belly|(?:double|several|three) chins?"
        rf"|{_HIS}(?:\w+ )?(?:bulk|girth|corpulence|stoutness|plumpness))\b",
        "build",
        "stout",
        given=True,
    ),
    stating(
        "thinness leanness slenderness", rf"{_HIS}(?:thin|lean|slender)ness", "build", "thin", given=True
    ),
    stating(
        "beard bearded goatee",
        rf"\b(?:bearded\b(?! (?:him|the)\b)|(?<!never worn a )(?<!never grown a )(?:beard|goatee){PHRASE_END})",
        "beard",
        "bearded",
    ),
    stating(
        "shaven shaved beardless chin jaw",
        r"\b(?:(?:clean|smooth|close)[- ]shave[nd]|beardless|(?:bare|smooth|hairless"
        r"|shave[nd]),? (?:\w+ )?(?:chin|jaw))\b",
        "beard",
        "shaven",
        given=True,
    ),
    stating(
        "moustache mustache moustaches",
        r"(?<!worn a )(?<!grown a )(?<!no )\bmo?ustaches?\b",
        "beard lip",
        "worn",
    ),
    _said(
        "moustache mustache",
        r"\b(?:never (?:worn|grown) a|(?:had|wore) no) mo?ustache\b",
        "beard lip",
        "bare",
    ),
    stating("freckled freckles", r"\bfreckle[ds]\b", "freckles", "some", given=True),
    stating(
        "freckle unfreckled",
        r"\b(?:(?:never|without|not)(?: \w+){0,3} a (?:single )?freckle|unfreckled)\b",
        "freckles",
        "none",
        given=True,
    ),
    stating(
        "beard", r"\bnever (?:worn|grown|had|been able to grow) a beard\b", "beard", "shaven", given=True
    ),
    stating("handed", r"\bleft-handed\b(?! (?:compliment|blow|thread))", "hand", "left"),
    stating("handed", r"\bright-handed\b", "hand", "right"),
    stating(
        "spectacles glasses bespectacled",
        r"\b(?:bespectacled|(?:(?<=his )|(?<=her )|(?<=wore )"
        rf"|(?<=wears ))(?:{CONTENT} )?(?:spectacles|glasses))\b",
        "lenses",
        "worn",
        given=True,
    ),
    stating(
        "spectacles glasses",
        r"\bnever (?:in \w+ life )?(?:worn|needed|wore|owned) (?:a pair of )?(?:spectacles|glasses)\b",
        "lenses",
        "never",
        given=True,
    ),
    Form(
        cues("feet foot"),
        r"(?:(?<=was )|(?<=is )|(?<=stood )|(?<=being )|(?<=stands )|(?<=his )|(?<=her ))(?:barely |only "
        r"|just |nearly |almost |fully |about "
        r"|(?:well )?over |scarcely )?"
        rf"(?P<feet>{NUMBER})[ -]f[eo][eo]t(?:[ -](?P<inches>{NUMBER}))?(?= tall| in h|[,.]| inches)",
        _stature,
    ),
    changing(
        "dye dyed dyeing bleached henna wig",
        r"\b(?:dye[ds]?|dyeing|bleached|henna|wig)\b",
        "hair",
        "whiskers",
        "scalp",
    ),
    changing(
        "shaved shave shaving razor",
        r"\b(?:shav(?:ed?|ing) (?:it |\w+ \w+ )?off|shaved (?:his|her|my) (?:beard|head)|razor)\b",
        "beard",
        "scalp",
    ),
    changing(
        "beard",
        r"\b(?:(?:grew|grown|growing|let) (?:an?|his|my) (?:\w+ )?beard|(?:cut off|without"
        r"|lost) (?:his|the) beard|beard (?:was gone|had grown))",
        "beard",
    ),
    changing(
        "grown grew weight flesh wasted",
        rf"\b(?:(?:grown|grew) {_DEGREE}*(?:up|thin|stout|fat|plump|lean|gaunt)|(?:lost|gained"
        r"|put on) (?:\w+ )?(?:weight|flesh)|wasted away)",
        "build",
        "face",
    ),
    changing(
        "grown grew shot",
        rf"\b(?:grown|grew|shot) {_DEGREE}*(?:up|tall|taller|\w+ inches)\b",
        "height",
        "stature",
    ),
    changing(
        "prosthetic prosthesis artificial regrew regrown",
        r"\b(?:prosthe\w+|artificial (?:arm|hand|eye)|regr(?:ew|own))\b",
        "pair",
        "limb",
    ),
)

"""Colouring, build and features, in English."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.continuity.referents import Referent
from novelmem.language.english.claims.grammar import CONTENT, PHRASE_END, cues, one_of
from novelmem.language.english.claims.numbers import NUMBER, digits
from novelmem.language.english.slips.references import ADJECTIVES, BE, PERSON_NOUN
from novelmem.language.english.slips.sitters import Sitters, changing, stating

_TINTS, _FRAMES = classes("english", "tints"), classes("english", "frames")
_FEATURES = {
    **dict.fromkeys(
        cues("hair haired curls curl braids braid plait plaits locks tresses ringlets ponytail"), "hair"
    ),
    **dict.fromkeys(cues("eyes eye eyed irises"), "eyes"),
    **dict.fromkeys(cues("beard bearded whiskers whiskered moustache moustaches mustache"), "whiskers"),
}
_SHADE = rf"(?:[a-z]+-)?(?:{'|'.join(sorted(_TINTS, key=lambda word: (-len(word), word)))})\b"
_TINT = rf"(?P<tint>{_SHADE}(?:[ -]{_SHADE})?)"
_ANY_FEATURE = one_of(_FEATURES)
_FEATURE = rf"(?P<feature>{_ANY_FEATURE})"
_PASSING = re.compile(r" (?:with|from|as (?:a )?thunder)\b")
_DEGREE = r"(?:very |so |too |rather |quite |as |\w+ly |somewhat |a little |still |always |but )"
_BODY = one_of("figure frame form body build person stature physique limbs bulk")
_BEFORE_A_NOUN = re.compile(
    rf",? (?:and |but )?{ADJECTIVES}(?:(?:\w+ of )?an? )?(?:{PERSON_NOUN}|(?P<body>{_BODY})|(?<!, )P)"
)
_SAID_OF = re.compile(rf"(?:{BE}|[PQ],| stood) {_DEGREE}*(?:{CONTENT}(?:,| and|, and) {_DEGREE}*){{0,3}}\Z")
_ENDS = re.compile(r"[,.;:!]| and | but | as (?:an?|s?he|ever)\b| (?:that|for (?:his|her|a))\b| ?--| ?—")
_FRONTED = re.compile(
    rf"\W*{_DEGREE}*(?:[a-z-]+(?:,| and|, and) ){{0,3}}[a-z-]+(?: (?:as|though) [a-zPQ ]+)?,"
)
_NO_FRAME = cues("tiny spare slight massive towering")  # these mean a frame only before a noun for one
_OWN = r"(?:his|her|my|your|the|PQ*'s)"


def _tint(page: Sitters, found: re.Match[str]) -> Found:
    aspect, (start, end) = _FEATURES.get(found["feature"], "hair"), found.span()
    shades = [word for word in re.findall(r"[a-z]+", found["tint"]) if word in _TINTS]
    shades = [word for word in shades if word not in ("dark", "fair", "light")] or shades
    values = set(_TINTS.get(found["tint"]) or (value for word in shades for value in _TINTS[word]))
    attributive = end > found.end("tint")
    if (
        page.shape.endswith(("a ", "two "), 0, start)
        and found[0].startswith("black eye")
        and found[0][-1] != "d"
    ):
        return
    if not attributive and _PASSING.match(page.shape, end):
        return
    who = page.owner(start, end)
    both = re.compile(r" and (hair|eyes)\b").match(page.shape, end) if attributive else None
    for each in (aspect, *([both[1]] if both else [])):
        tints = (
            values - {"red", "white", "blond"} | ({"brown"} if "black" in values else set())
            if each == "eyes"
            else values
        )
        if tints and not (each == "eyes" and found["tint"] in ("light", "fair")):
            yield page.trait(each, sorted(tints), (start, end), who, given=attributive)


def _frame(page: Sitters, found: re.Match[str]) -> Found:
    sentence, shape, (start, end) = page.sentence(found.start()), page.shape, found.span()
    aspect, value = _FRAMES[found[0]]
    noun = _BEFORE_A_NOUN.match(shape, end, sentence.end)
    if noun and (found[0] not in _NO_FRAME or noun["body"] or noun[0].endswith("man")):
        who = page.at(noun.end() - 1) if noun[0].endswith("P") else None
        if page.shape[sentence.start : start].strip() in ("a", "always a") and not who:
            who = _after_aside(page, noun.end())
        yield page.trait(aspect, [value], found.span(), who, given=bool(noun["body"]))
    elif found[0] not in _NO_FRAME and _ENDS.match(shape, end):
        fronted = _FRONTED.match(shape, sentence.start, sentence.end)
        if said := _SAID_OF.search(shape, max(sentence.start, start - 70), start):
            subject = page.subject_before(said.start() + (said[0][0] in "PQ"))
            if subject and subject.end >= said.start() and subject.role >= 0.5:
                yield page.trait(aspect, [value], found.span(), page.meant(subject))
        elif fronted and fronted.end() > end and re.search(" and | as | though ", fronted[0]):
            opens = not any(one.end <= start for one in page.references(start))
            yield page.trait(aspect, [value], found.span()) if opens else None


def _after_aside(page: Sitters, offset: int) -> Referent | None:
    """The "he" of "A spare man, he hardly filled the door", which looks back past that man."""
    subject = page.reference_at(offset + 2) if page.shape.startswith(", ", offset) else None
    return page.meant(subject._replace(start=page.sentence(offset).start)) if subject else None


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


def _picked_out(page: Sitters, found: re.Match[str]) -> Found:
    aspect, value = _FRAMES[found["frame"]]
    yield page.trait(aspect, [value], found.span("frame"), page.at(found.end() - 1))


def _feature(nouns: str, aspect: str, value: str, adjectives: str) -> Form:
    """Both "his hooked nose" and "his nose was hooked"."""
    noun, adjective = one_of(nouns), one_of(adjectives)
    before = rf"\b(?<!-){adjective},? (?:(?:and )?{CONTENT},? ){{0,2}}?{noun}"
    after = rf"\b{noun} (?:was|is) {_DEGREE}*(?:{CONTENT} and )?{adjective}(?=[,.;]| and| as)"
    return stating(nouns, f"{before}|{after}", aspect, value, given=True)


_HAIR = "hair curls locks tresses ringlets"
FORMS = (
    Form(
        cues(_FEATURES),
        rf"\b{_TINT}(?:-|,? (?:(?!{_SHADE}){CONTENT},? ){{0,2}}?(?:(?:mass|mop|head|shock|mane) of )?){_FEATURE}",
        _tint,
    ),
    Form(
        cues(_FEATURES),
        rf"\b{_FEATURE}(?:,? (?:which |that )?(?:was|were|is|are|had always been)|,| of| ?—| ?--) ?"
        rf"(?:{_DEGREE}|an? |the |of |same |{CONTENT},? (?:and )?){{0,6}}?{_TINT}"
        rf"(?=[,.;:!]| (?:and|as|like|with|in|of)\b| ?--| ?—)(?!,? (?:and )?(?:{CONTENT},? )?{_ANY_FEATURE})",
        _tint,
    ),
    Form(cues("eyes hair"), rf"\b{_TINT} (?:depths )?of {_OWN} (?P<feature>eyes|hair)\b", _tint),
    Form(cues("head"), rf"(?:(?<=his )|(?<=her )|(?<='s )){_TINT} (?P<feature>head)\b", _tint),
    stating("brunette", r"\bbrunette\b", "hair", "black", "brown"),
    stating(
        "blonde", r"\bblonde?(?=[,.;]| (?:with|who|of|young|girl|man|woman|lady|head)\b)", "hair", "blond"
    ),
    stating("redhead headed", r"\bred-?head(?:ed)?\b", "hair", "red"),
    stating(
        "bald hairless",
        rf"\b(?:bald|hairless)(?:-headed|(?=,? {ADJECTIVES}(?:head|pate|scalp|crown|skull|dome"
        r"|man)\b|\.| and| as))",
        "scalp",
        "bald",
        given=True,
    ),
    stating(
        _HAIR,
        rf"\b(?:(?:thick|abundant|luxuriant|shaggy|bushy),? (?:{CONTENT},? ){{0,2}}"
        rf"|(?:mop|shock|mane|mass|head|thatch) of (?:{CONTENT},? ){{0,2}}){one_of(_HAIR)}",
        "scalp",
        "hairy",
        given=True,
    ),
    _feature(
        "hair braid braids plait tresses", "length", "long", "waist-length shoulder-length long flowing"
    ),
    _feature("hair", "length", "short", "cropped close-cropped short-cropped shorn bobbed short"),
    Form(
        cues("tallest shortest smallest"),
        r"\bthe (?:(?P<tall>tallest)|shortest|smallest)(?=[.,!]| of | in the | (?:wo)?man| girl| boy)",
        _extreme,
    ),
    Form(cues(_FRAMES), rf"\bthe (?P<frame>{one_of(_FRAMES)}) one (?:is|was) P", _picked_out),
    changing(
        "cut cropped shorn scissors haircut",
        r"\b(?:cut (?:off )?(?:\w+ )?(?:hair|braids?)|hair (?:\w+ ){0,2}(?:cut|cropped|shorn)|haircut)\b",
        "length",
    ),
    _feature("hair", "curl", "curly", "curly curling frizzy"),
    _feature("hair", "curl", "straight", "straight lank"),
    Form(cues(_FRAMES), rf"\b(?<!-){one_of(_FRAMES)}", _frame),
    stating(
        "small little",
        rf"\b(?:(?<=a )small|little),? {ADJECTIVES}(?:man|woman)\b",
        "height",
        "short",
    ),
    stating("giant", r"\bgiant of a (?:man|fellow|woman)\b", "height", "tall"),
    stating("height", r"(?<=his )great height|(?<=her )great height", "height", "tall", given=True),
    stating(
        "paunch belly chins",
        r"\b(?:paunch|(?:vast|great|ample) belly|(?:double|several|three) chins)\b",
        "build",
        "stout",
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
    _feature("skin complexion", "skin", "dark", "swarthy olive dusky dark brown black sunburned"),
    _feature(
        "skin complexion", "skin", "fair", "fair milky ivory porcelain creamy milk-white alabaster freckled"
    ),
    _feature("face cheeks features", "skin", "dark", "swarthy dusky olive"),
    _feature("complexion", "skin bloom", "ruddy", "ruddy florid rosy"),
    _feature("complexion", "skin bloom", "sallow", "sallow pallid pasty"),
    _feature("nose", "nose", "long", "long hooked aquiline beaky hawk-like hawklike roman"),
    _feature("nose", "nose", "snub", "snub button pug flat upturned stubby"),
    _feature("face", "face", "round", "round plump chubby fat fleshy"),
    _feature("face", "face", "lean", "lean narrow hatchet angular gaunt bony"),
    _feature("voice", "voice", "deep", "deep bass booming rumbling"),
    _feature("voice", "voice", "high", "reedy piping squeaky high-pitched"),
    stating("freckled freckles", r"\bfreckle[ds]\b", "freckles", "some", given=True),
    stating(
        "freckle unfreckled",
        r"\b(?:(?:never had|without|not) a (?:single )?freckle|unfreckled)\b",
        "freckles",
        "none",
        given=True,
    ),
    stating(
        "beard", r"\bnever (?:worn|grown|had|been able to grow) a beard\b", "beard", "shaven", given=True
    ),
    stating(
        "huge enormous",
        r"(?<=a )huge,? (?:\w+ )?(?:man|fellow|woman)|(?<=an )enormous (?:man|fellow|woman)",
        "build",
        "stout",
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
        r"(?:(?<=was )|(?<=is )|(?<=stood )|(?<=being )|(?<=stands )|(?<=his )|(?<=her ))(?:barely |only |just "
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

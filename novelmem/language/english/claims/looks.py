"""What people look like. Only what lasts: eyes may be blue, but not wide or red with tears."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    ADVERBS,
    BE,
    CLAUSE_END,
    CONTENT,
    HAVE,
    HELPING,
    HIS,
    NAMED,
    OWNER,
    PEOPLE,
    PHRASE_END,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches

_COLOURS = listed("colours")
_HAIR = _COLOURS | listed("hair")
_BUILDS = listed("builds")
_HEIGHTS = frozenset(["tall", "short", "tiny"])
_SHADES = frozenset(["pale", "light", "deep", "bright", "dark", "ice", "icy", "steel", "jet", "coal", "snow"])
_TINTS = _COLOURS | _SHADES | cues("fair blond blonde auburn chestnut ginger sandy flaxen")
_LASTING = {
    "eyes": _COLOURS - {"red", "pink", "white"}
    | {"deep-set", "almond", "beady"}
    | cues("greenish bluish jade sapphire slate"),
    "hair": _HAIR - {"full", "square", "pointed", "heavy"},
    "beard": _HAIR,
    "moustache": _HAIR,
    "whiskers": _HAIR,
    "eyebrows": _COLOURS | {"bushy", "thick", "shaggy"},
    "skin": cues("dark fair olive brown black tanned swarthy sallow freckled bronze pale"),
    "face": cues("round oval square thin narrow broad plump angular freckled wrinkled scarred pockmarked"),
    "nose": cues("long hooked aquiline snub crooked pointed sharp straight broad flat large big freckled"),
    "build": _BUILDS | {"slight", "broad", "massive"},
    "height": _HEIGHTS,
}
_FEATURES = {aspect: aspect for aspect in _LASTING if aspect != "height"} | {
    **dict.fromkeys(
        cues("hairs curls braid braids plait plaits locks mane tresses ponytail ringlets haired"), "hair"
    ),
    **dict.fromkeys(cues("mustache mustaches moustaches mustached moustached"), "moustache"),
    **dict.fromkeys(cues("figure frame body person"), "build"),
    **dict.fromkeys(cues("eyed gaze irises"), "eyes"),
    **{"bearded": "beard", "complexion": "skin", "skinned": "skin", "faced": "face", "nosed": "nose"},
}
_FACIAL_HAIR = ("beard", "moustache", "whiskers")
# Words that need no noun, and the aspect of each.
_WHOLE = {
    **dict.fromkeys(_BUILDS, "build"),
    **dict.fromkeys(_HEIGHTS, "height"),
    **dict.fromkeys(
        ["bald", "balding", "blond", "blonde", "brunette", "redhead", "redheaded", "red-headed"], "hair"
    ),
    **dict.fromkeys(["clean-shaven", "beardless", "bearded"], "facial hair"),
    **{"freckled": "face", "swarthy": "skin", "one-eyed": "eyes"},
}

_FEATURE = one_of([word for word in _FEATURES if not word.endswith("ed")])
_DEGREE = r"(?:very|rather|quite|so|too|somewhat|a little|as)"
_SOME = (
    r"(?:(?:mass|mop|shock|head|tangle|cloud|thatch|mane|strand|strands|lock|curl|wisp|quantity|pair) of )"
)
_ADJECTIVES = rf"(?:(?:{_DEGREE} )?{CONTENT}(?:,| and|, and)? ){{1,5}}?"
_DESCRIBED = (
    rf"(?:(?:{CONTENT} )?{_SOME})?(?P<how>{_ADJECTIVES})(?P<feature>{_FEATURE})(?P<also> and (?:hair|beard|eyes))?"
    rf"(?:(?<=eyes)|{PHRASE_END})"
)
_SOMEONE = one_of(PEOPLE | {"blonde", "brunette", "redhead"})
_PREDICATE = (
    rf"(?P<how>(?:(?:{_DEGREE} |an? )?{CONTENT}(?:, and |, | and | )){{0,4}}(?:{_DEGREE} )?{CONTENT})"
)

_LOOK = rf"(?:{one_of(_WHOLE)}|[a-z-]+-(?:eyed|haired|bearded))"

_TINT = rf"(?P<how>(?:{one_of(_SHADES)} )?(?:[a-z]+-)?{one_of(_HAIR)})"
_OWNED = Patterns(
    rf"{OWNER} {_DESCRIBED}",
    rf"(?P<who>{NAMED}),? whose {_DESCRIBED}",
    rf"\bthe {_DESCRIBED} of (?P<who>{NAMED})",
    rf"\bthe {_TINT} of {OWNER} (?P<feature>eyes|hair)\b",
    rf"(?:^|\b{_SOME}|\bthe )(?P<how>{_ADJECTIVES})(?P<feature>hair|curls) (?:(?:that |which )?[a-z]+ )?"
    rf"(?:behind|out of|from|over|across|around|down|framed|frames|into|to) {OWNER} "
    r"(?:ears?|eyes|face|forehead|brow|shoulders?|back|waist)\b",
    rf"{OWNER} (?P<how>)(?P<feature>beard|moustache|mustache){PHRASE_END}",
)
_OWN = Patterns(
    rf"{SUBJECT}{HAVE}(?P<feature>eyes|hair) (?:of (?:an? )?|the colou?r of ){_TINT}{PHRASE_END}",
    rf"{SUBJECT}{HAVE}the (?P<how>green|brown|black|dark|blue(?=st)|gr[ae]y)e?st (?P<feature>eyes|hair)\b",
    rf"^(?P<who>P++|H++) [a-zMO ]{{2,30}}, (?P<how>{_ADJECTIVES})(?P<feature>eyes|hair) "
    r"(?:[a-z]+ing|wide|narrowed|bright|loose)\b",
    rf"^(?P<who>P++|H++) [a-zM ]{{2,30}} th(?:ose|at) (?P<how>{_ADJECTIVES})(?P<feature>eyes|hair) of (?:his|hers|O++)"
    rf"(?![\w ]{{2}})",
    rf"{SUBJECT}{HELPING}(?:had|has|have|inherited) {HIS} (?:mother|father|grand[a-z]+)'s {_DESCRIBED}",
    rf"{SUBJECT}{HELPING}(?:dyed|dyes|bleached) {HIS} (?P<feature>hair) (?:an? )?{_TINT}",
    rf"{OWNER} (?P<feature>eyes|hair) {BE}(?:the colou?r of [a-z ]+, )?an? (?:[a-z]+ )??"
    rf"(?:shade of )?{_TINT}{CLAUSE_END}",
)
_COLOUR_IS = Patterns(rf"{OWNER} (?P<feature>eye|hair) colou?r(?::| is| was) {_TINT}")
_IN_PASSING = re.compile(
    r"\b(?:dark|black|bright|light|white|gr[ae]y) with\b|\b(?:gone|turned|grown) (?:dark|black)"
)
_FEATURE_IS = Patterns(
    rf"{OWNER} (?:{CONTENT} )?(?P<feature>{_FEATURE})(?:(?:, which)? (?:{BE}|{HELPING}(?:turned|gone|grown) )"
    rf"|, ){_PREDICATE}(?={CLAUSE_END}| (?:as|and|like|with|now)\b)"
)
_IS = Patterns(rf"{SUBJECT}{BE}{_PREDICATE}(?={CLAUSE_END}| (?:and|with|for|but)\b)(?! for [a-z]+ing)")
_IS_SOMEONE = Patterns(
    rf"{SUBJECT}{BE}an? (?P<how>(?:{_ADJECTIVES})?{_SOMEONE}"
    rf"(?:, (?:and )?(?:[a-z]+-[a-z]+ed|{_LOOK})(?=[,.]| and)){{0,3}})"
)
_SET_OFF = Patterns(rf"(?P<who>{NAMED})(?:,| —) (?:an?|the) (?P<how>(?:{_ADJECTIVES})?{_SOMEONE})")
_INTRODUCED = Patterns(
    rf"(?P<who>{NAMED}), (?P<how>(?:{_LOOK}(?:, and |, | and ))(?:{CONTENT}(?:, and |, | and )){{0,2}}{CONTENT}),",
    rf"\ban? (?P<how>{_ADJECTIVES}){_SOMEONE},? (?:named|called) (?P<who>{NAMED})",
    rf"\bthe (?P<how>(?:{CONTENT},? ){{0,2}}{_LOOK} )(?P<who>{NAMED})",
    rf"^(?P<how>{_LOOK}(?:(?:, and |, | and ){CONTENT}){{1,3}}), (?P<who>P++|H++) ",
)
_REGARDS = one_of("looked looks gazed stared stares peered watched watches regarded studied studies glared")
_HAS = Patterns(
    rf"{SUBJECT}(?:{HAVE}|{HELPING}(?:wore|wears) {ADVERBS})(?=(?:an? |the )?{_DESCRIBED})",
    rf"{SUBJECT}{BE}(?![a-z]+ing\b)(?:(?:{CONTENT}|\d+|and|over|about|or so),? ){{1,9}}?(?<=, )"
    rf"(?=with (?:an? )?{_DESCRIBED})",
)
_WITH = Patterns(
    rf"(?P<who>{NAMED}), (?=with (?:O+|his|her) )",
    rf"{SUBJECT}{_REGARDS} (?:up |down )?(?:at )?(?:[PM]+ |him |her |me |them )?(?=(?:with|through) {_ADJECTIVES}eyes)",
    rf"{OWNER} (?:{_ADJECTIVES})?(?:face|head),? (?=with (?:its|an?) )",
)
_ITEM = re.compile(
    rf"(?:^|\b(?:with|through|and|had|has|of) |, )(?:an? |the |O+ |his |her |its )?{_DESCRIBED}"
)
_PORTRAIT_END = re.compile(
    rf"[PHM;:—]|\b(?:who|whom|which|that|when|while|as|like|but|not|no|he|she|they|at|to|by|than)\b|\b{_SOMEONE}"
)
_CURT = re.compile(r"short (?:with (?:[PMO]|h[ie]|me|them|the|every)|and [a-z]+ with)")
_COMPOUND = re.compile(
    r"(?P<how>[a-z-]+)-(?P<feature>eyed|haired|bearded|skinned|faced|nosed|moustached|mustached)"
)


def _lasting(words: str, aspect: str) -> str:
    """The describing words that last, with their shades: "tired, pale blue" gives "pale blue"."""
    tokens, known = re.findall(r"[a-z-]+", words), _LASTING[aspect]
    kept = [
        word
        for word, following in zip(tokens, [*tokens[1:], ""], strict=False)
        if word in known
        or ("-" in word and word.rpartition("-")[2] in known & _HAIR)
        or (word in _SHADES and following in known & _COLOURS)
    ]
    joined = (f"{'' if word.rpartition('-')[2] in _TINTS else ','} {word}" for word in dict.fromkeys(kept))
    return "".join(joined).lstrip(", ")


def _feature(match: re.Match[str]) -> Iterator[tuple[str, str]]:
    aspect = _FEATURES.get(match["feature"], "eyes")
    found = [
        (one, _lasting(match["how"], one)) for one in ([aspect, "height"] if aspect == "build" else [aspect])
    ]
    if also := match.groupdict().get("also"):
        colours = [word for word in match["how"].split() if word in _COLOURS]
        found += [(also.split()[-1], colour) for colour in colours[-1:]]
    for one, value in found:
        if one in _FACIAL_HAIR:
            yield "facial hair", f"{value} {one}".strip()
        elif value and (match["feature"], value) != ("gaze", "dark"):
            yield one, value


def _whole(words: str) -> Iterator[tuple[str, str]]:
    """What adjectives for a whole person say: "tall, thin, grey-eyed"."""
    found: dict[str, list[str]] = {}
    if size := re.search(r"\b(small|big|large|huge)\b.* (?:wo)?man\Z", words):
        found["build"] = [size[1]]
    for word in re.findall(r"[a-z-]+", words):
        if word in _WHOLE:
            found.setdefault(_WHOLE[word], []).append(word)
        elif compound := _COMPOUND.fullmatch(word):
            yield from _feature(compound)
    yield from ((aspect, ", ".join(values)) for aspect, values in found.items())


def _portrait(match: re.Match[str], run: Run) -> Iterator[tuple[str, str]]:
    """The features that follow an introduction: "a tall man, with grey eyes and a red beard"."""
    rest = run.mask[match.end() :][:200]
    stop = _PORTRAIT_END.search(rest)
    for item in _ITEM.finditer(rest[: stop.start()] if stop else rest):
        yield from _feature(item)


def _looks(match: re.Match[str], run: Run, standing: Standing, *found: tuple[str, str]) -> list[Statement]:
    return [
        Statement(run.name(match), "appearance", aspect, value, match, standing)
        for aspect, value in found
        if aspect != "facial hair" or run.gender(run.name(match)) != "female"
    ]


def _features(run: Run) -> Iterator[Statement]:
    for match in matches(_OWNED, run):
        yield from _looks(match, run, "given", *_feature(match))
    for match in matches(_FEATURE_IS, run):
        if not _IN_PASSING.search(run.mask, match.start()):
            yield from _looks(match, run, "state", *_feature(match))
    for match in matches((*_OWN, *_COLOUR_IS), run):
        yield from _looks(match, run, "event", *_feature(match))
    for match in matches((*_HAS, *_WITH), run):
        yield from _looks(match, run, "state", *_portrait(match, run))


def _figures(run: Run) -> Iterator[Statement]:
    for match in matches(_IS, run):
        if not _CURT.match(run.mask, match.end() - len("short")):
            yield from _looks(match, run, "state", *_whole(match["how"]), *_portrait(match, run))
    for match in matches(_IS_SOMEONE, run):
        yield from _looks(match, run, "state", *_whole(match["how"]), *_portrait(match, run))
    for match in matches(_SET_OFF, run):
        yield from _looks(match, run, "given", *_whole(match["how"]), *_portrait(match, run))
    for match in matches(_INTRODUCED, run):
        yield from _looks(match, run, "given", *_whole(match["how"]))


RULES = (
    Rule(cues(_FEATURES, "eye"), _features),
    Rule(cues(_FEATURES, _WHOLE) - {"one", "set", "red", "round", "heavy"}, _figures),
)

"""The fields of a note, such as `(from: 3; known by: Edith)`, in the ways that people type them."""

import re

from novelmem.text import bare

_SPELLINGS = {
    "from": ("from", "since", "从", "自", "起"),
    "until": ("until", "till", "至", "止", "截至"),
    "reveal": (
        "reveal",
        "revealed",
        "reveal in",
        "reveal at",
        "revealed in",
        "revealed at",
        "secret until",
        "hidden until",
        "揭晓",
        "揭曉",
        "揭示",
    ),
    "known by": ("known by", "known to", "知情", "知情者", "知情人"),
    "stores": ("store", "stores"),
    "tags": ("tags", "tag", "标签", "標籤"),
    "keys": ("keys", "关键词"),
    "type": ("type", "类型"),
    "retired": ("retired", "已废弃"),
    "merge": ("merge",),
    "split": ("split",),
    "rename": ("rename",),
    "ignore": ("ignore",),
    "ruled finding": ("ruled finding",),
}
FIELDS = {bare(spelling): name for name, spellings in _SPELLINGS.items() for spelling in spellings}
_KEY = "|".join(
    sorted((s.replace(" ", "[ _-]?") for ss in _SPELLINGS.values() for s in ss), key=len, reverse=True)
)
_CHAPTER = (
    r"(?:(?:chapter|chap|ch)\.?\s*)?\d+(?::\d+)?[a-z]?\b|第\s*\w{1,8}?\s*[章回]|chapter\s+[a-z-]+"
    r"|(?:prologue|preface|epilogue|interlude|letter|extra|afterword)(?:-\d+)?|楔子|序章|尾声"
)
_PAIR = re.compile(rf"(?i)\s*({_KEY})\s*(?:[:：=]\s*(.*)|\s*({_CHAPTER})\s*)", re.DOTALL)
_SPOKEN = re.compile(r"(?i)\s*(known[ _-]?(?:by|to))\s+(.+)")
_BETWEEN = re.compile(rf"(?i)(?<!\\)[;；|]|[,，](?=\s*(?:{_KEY})(?:\s*[:：=]|\s+\w))|(?<=\d)\s+(?=until\b)")
_STRICTLY_BETWEEN = re.compile(r"(?<!\\)[;；|]")
_NAMED_AFTER = re.compile(r"\s*(第\s*\w{1,8}?\s*[章回])\s*(揭晓|揭曉|揭示|起|止)\s*")
GROUP = re.compile(r"(?<!\\)[(\[{（【]((?:\\.|[^\\()\[\]{}（）【】])++)[)\]}）】]")
LOOSE = re.compile(
    rf"(?i)(?<![A-Za-z\\])(?:(from|until|reveal|揭晓)\s*[:：=]\s*({_CHAPTER})"
    rf"|(known[ _-]?by|知情者?|tags|标签)\s*[:：=]\s*([^;；|]+?)(?=$|[;；|]|\s(?:{_KEY})\s*[:：=]))[,;，；|]?"
)


def fields_in(text: str) -> dict[str, str] | None:
    """The fields, if the text holds nothing else."""
    return _fields(_BETWEEN.split(text)) or _fields(_STRICTLY_BETWEEN.split(text))


def _fields(pieces: list[str]) -> dict[str, str] | None:
    fields = {}
    for piece in filter(str.strip, pieces):
        if pair := _PAIR.fullmatch(piece) or _SPOKEN.fullmatch(piece):
            name, value = FIELDS[bare(pair[1])], next(filter(None, pair.groups()[1:]), "").strip()
            year = re.fullmatch(r"(?i)\s*[a-z]+ \d{4}\s*", piece)
            if name in ("from", "until") and (len(value) > 24 or year):
                return None
            fields[name] = value
        elif pair := _NAMED_AFTER.fullmatch(piece):
            fields[FIELDS[pair[2]]] = pair[1]
        elif bare(piece) in ("retired", "已废弃"):
            fields["retired"] = ""
        else:
            return None
    return fields or None

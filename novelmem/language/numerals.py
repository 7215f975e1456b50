"""Whole numbers as books write them: Arabic, full-width, Roman, English and Chinese."""

import re
import unicodedata

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million"
)
_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth "
    "fiftieth sixtieth seventieth eightieth ninetieth hundredth thousandth millionth"
)
_VALUES = [*range(20), *range(20, 101, 10), 1000, 1_000_000]
_ENGLISH = {
    word: value
    for words in (_CARDINALS, _ORDINALS)
    for word, value in zip(words.split(), _VALUES, strict=True)
}
_HAN_DIGITS = {
    character: value
    for value, characters in enumerate(
        ["零〇○", "一壹", "二两兩贰貳", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"]
    )
    for character in characters
}
_HAN_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "万": 10_000, "萬": 10_000}
_HAN_TENS = str.maketrans({"廿": "二十", "卅": "三十", "卌": "四十"})
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
# IIII is how clocks and old printers write four.
_ROMAN = re.compile(r"M{0,3}(CM|CD|D?C{0,4})(XC|XL|L?X{0,4})(IX|IV|V?I{0,4})")


def _either(words: list[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + r")\b"


def _english_pattern() -> str:
    ones, small, tens = (
        _either([word for word, value in _ENGLISH.items() if low <= value <= high])
        for low, high in ((1, 9), (0, 19), (20, 90))
    )
    to_99 = rf"(?:{ones}[ -]and[ -]{tens}|{tens}(?:[ ‐‑–-]{ones})?|{small})"
    to_999 = rf"(?:(?:(?:{ones}|a)[ -])?hundred(?:th)?\b(?:[ -](?:and[ -])?{to_99})?|{to_99})"
    return rf"(?:(?:{to_999}|a)[ -]thousand(?:th)?\b(?:,?[ -](?:and[ -])?{to_999})?|{to_999})"


# Regular expressions, with no capturing groups, for a number inside a longer text.
ENGLISH_NUMERAL = f"(?i:{_english_pattern()})"
CHINESE_NUMERAL = "[" + "".join([*_HAN_DIGITS, *_HAN_UNITS]) + "廿卅卌]{1,16}"


def parse_number(text: str) -> int | None:
    """The value of `12`, `１２`, `12th`, `XII`, `twelve`, `twelfth` or `十二`; None for anything else."""
    text = unicodedata.normalize("NFKC", text).strip()
    if digits := re.fullmatch(r"(\d{1,18}|\d{1,3}(?:,\d{3}){1,5})(?:st|nd|rd|th)?", text, re.IGNORECASE):
        return int(digits[1].replace(",", ""))
    for parse in (parse_chinese, parse_english, parse_roman):
        if (value := parse(text)) is not None:
            return value
    return None


def parse_serial(text: str) -> int | None:
    """As `parse_number`, for a place in a series, where 第一百一回 follows 第一百回."""
    value = parse_chinese(text, spoken=False)
    return parse_number(text) if value is None else value


def parse_roman(text: str) -> int | None:
    text = text.upper()
    if not text or not _ROMAN.fullmatch(text):
        return None
    values = [_ROMAN_DIGITS[letter] for letter in text]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )


def to_roman(number: int) -> str:
    numeral = "M" * (number // 1000)
    for unit, (one, five, ten) in ((100, "CDM"), (10, "XLC"), (1, "IVX")):
        digit = number // unit % 10
        numeral += {4: one + five, 9: one + ten}.get(digit, five * (digit // 5) + one * (digit % 5))
    return numeral


def parse_english(text: str) -> int | None:
    """Cardinals and ordinals, the old `five-and-twenty` included."""
    words = re.findall(r"[^\s,‐‑–-]+", text.lower())
    if len(words) == 3 and words[1] == "and" and 0 < _ENGLISH.get(words[0], 0) < 10:
        words.reverse()
    if len(words) > 1 and words[0] == "a" and _ENGLISH.get(words[1], 0) >= 100:
        words = words[1:]
    if not words or "and" in (words[0], words[-1]):
        return None
    total = group = 0
    room = 100  # what the next word must stay under: "two three" is no number
    for value in (_ENGLISH.get(word) for word in words if word != "and"):
        if value is None or room <= value < 100 or (value == 100 and group >= 100):
            return None
        if value > 100:
            total, group, room = total + (group or 1) * value, 0, 100
        elif value == 100:
            group, room = (group or 1) * 100, 100
        else:
            group, room = group + value, 10 if value >= 20 else 0
    return total + group


def parse_chinese(text: str, spoken: bool = True) -> int | None:
    """With units (一百零五, 廿三) or digit by digit (一〇五).

    三百五 is 350 in speech, but 305 where chapters are counted: for those, pass `spoken=False`.
    """
    if not re.fullmatch(CHINESE_NUMERAL, text):
        return None
    text = text.translate(_HAN_TENS)
    if all(character in _HAN_DIGITS for character in text):
        return int("".join(str(_HAN_DIGITS[character]) for character in text))
    total = group = digits = 0
    last_unit = 100_000
    for character in text:
        unit = _HAN_UNITS.get(character)
        if unit is None:
            digits = digits * 10 + _HAN_DIGITS[character]
        elif unit == 10_000 and not total:
            total, group, digits, last_unit = (group + digits or 1) * unit, 0, 0, unit
        elif unit < last_unit and digits < 10:
            group, digits, last_unit = group + (digits or 1) * unit, 0, unit
        else:
            return None
    if spoken and text[-2:-1] in _HAN_UNITS:
        digits *= last_unit // 10
    return total + group + digits


def to_chinese(number: int) -> str:
    """The usual spelling, for 0 to 9,999; digits beyond."""
    if not 0 < number < 10_000:
        return str(number) if number else "零"
    units = ("千", "百", "十", "")
    spelled = "".join(
        "零一二三四五六七八九"[int(digit)] + (unit if digit != "0" else "")
        for digit, unit in zip(f"{number:04}", units, strict=True)
    )
    spelled = re.sub("零+", "零", spelled).strip("零")
    return spelled[1:] if spelled.startswith("一十") else spelled

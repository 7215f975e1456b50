"""Tells a key or a password from a note about the story, where passwords are ordinary words."""

import re

_SHAPES = re.compile(
    r"\b(?:sk|pk|rk)[-_](?=[\w-]*\d)[\w-]{16,}"
    r"|\b(?:gh[pousr]_|github_pat_|glpat-|hf_|gsk_|xai-|xox[abprs]-|AIza)[\w-]{16,}"
    r"|\bAKIA[0-9A-Z]{16}\b"
    r"|\beyJ[\w-]{10,}\.[\w-]{10,}\."
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
    r"|://[^\s/:@]{1,100}:[^\s/@]{3,200}@",
    re.ASCII,
)
_LABELLED = re.compile(
    r"(?i)(?:api[ _-]?key|access[ _-]?key|secret|token|bearer|password|passwd|pwd|密码|密钥|令牌)"
    r"\s*(?:[:：=]|is\b|是|为)?\s*[\"'“]?([!-~]{6,})"
)


def looks_like_credential(text: str) -> bool:
    values = (value.rstrip(".,;\"'") for value in _LABELLED.findall(text))
    # "18th-century" mixes letters and digits too.
    mixed = (v for v in values if not re.fullmatch(r"\d+(?:st|nd|rd|th|s)?(?:-[a-z]+)*", v))
    return bool(_SHAPES.search(text)) or any(re.search(r"\d", v) and re.search("[A-Za-z]", v) for v in mixed)

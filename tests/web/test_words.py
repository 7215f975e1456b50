import re
from pathlib import Path

from novelmem_pipelines import web

STATIC = Path(web.__file__).parent / "static"


def test_every_word_of_the_workspace_has_its_chinese_with_the_same_blanks():
    scripts = [path for path in STATIC.rglob("*.js") if path.parent.name != "vendor"]
    used = {
        key for path in scripts for key in re.findall(r'\bt\(\s*"([^"]+)"', path.read_text(encoding="utf-8"))
    }
    chinese = dict(
        re.findall(
            r'(?m)^  "?([^"\n]+?)"?:\s+"([^"]+)",$', (STATIC / "words/chinese.js").read_text(encoding="utf-8")
        )
    )
    assert used == set(chinese)
    for english, words in chinese.items():
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", words))

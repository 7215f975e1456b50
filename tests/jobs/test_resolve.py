import pytest

from novelmem import InputError
from novelmem_pipelines import check
from novels import add, edit, file_of, rebuilt, saved
from planting import DEAD, EYES, checked, planted

RULINGS = {
    "intended": ["--intended"],
    "not an error": ["--not-an-error"],
    "earlier is canon": ["--canon", "earlier"],
    "later is canon": ["--canon", "later"],
}


def ruled(book, ruling, slip):
    [finding] = check(planted(book, slip)).findings
    return book.resolve(finding.id, ruling)


def standing(book):
    report = check(book)
    return [each.at.quote for each in report.findings], [each.ruling for each in report.resolved]


@pytest.mark.parametrize(
    ("code", "ruling"), [*(("en", each) for each in RULINGS), ("zh", "earlier is canon")]
)
def test_a_ruling_outlasts_edits_renumbering_and_a_rebuild_until_it_is_forgotten(
    command, copy_of, code, ruling
):
    book, (wrong, right) = planted(copy_of(code), DEAD[code]), DEAD[code]
    _, [finding] = checked(command, book)
    assert command("resolve", finding["id"], *RULINGS[ruling], "--book", book.path).returncode == 0
    assert checked(command, book) == (0, [])
    assert checked(command, book, "--resolved") == (0, [finding | {"ruling": ruling}])

    last, death, second = (file_of(book, each) for each in (6, 5, 2))
    edit(last, wrong, reworded := wrong.replace("tea", "cold tea").replace("倒了", "添了"))
    edit(death, right, right.replace("that night", "before dawn").replace("死了", "就这样死了"))
    last.rename(last.with_name("0009-end.md"))
    filler, heading = ("It rained.", "Chapter {}") if code == "en" else ("下雨了。", "第{}章")
    second.unlink()
    assert standing(book) == ([], [ruling])
    for number in (3, 4):
        saved(
            last.with_name(f"0001{number}-new.md"), f"# {heading.format(number - 1)}\n\n{filler * number}\n"
        )
    book = rebuilt(book)
    assert standing(book) == ([], [ruling])

    assert command("forget", "DEC-001", "--book", book.path).returncode == 0
    assert standing(book) == ([reworded], [])
    assert all(note.retired for note in book.notes())


@pytest.mark.parametrize(
    ("ruling", "excused"), [("intended", True), ("not an error", False), ("earlier is canon", False)]
)
def test_only_what_is_meant_may_recur_in_a_new_chapter(book, ruling, excused):
    ruled(book, ruling, DEAD["en"])
    again = "Tobin laughed and shut the door."
    saved(book.path / "chapters" / "0007-Chapter-7.md", f"# Chapter 7\n\n{again}\n")
    assert standing(book)[0] == ([] if excused else [again])


def test_a_ruling_does_not_excuse_a_like_sentence_about_someone_else(book):
    add(file_of(book, 3), "Edith had green eyes.")
    ruled(book, "not an error", ["Mara rubbed her tired brown eyes."])
    other = "Edith rubbed her tired brown eyes."
    assert standing(planted(book, [other], 4))[0] == [other]


def told(book, name, attribute):
    """Its values on a sheet, and what a writer is given but for the latest text."""
    facts = [fact.value for fact in book.sheet(name).facts if fact.attribute == attribute]
    context = book.context(None, f"{name} {facts}")
    return facts, "\n".join(item.text for item in context.items if item.section != "latest")


@pytest.mark.parametrize(
    ("code", "name", "colours"), [("en", "Mara", ("brown", "green")), ("zh", "林晚", ("蓝", "灰"))]
)
def test_writers_are_told_only_the_side_that_is_canon(copy_of, code, name, colours):
    book = planted(copy_of(code), EYES[code], 3)
    [finding] = check(book).findings
    assert len(told(book, name, "appearance")[0]) == 2
    for ruling, (wrong, right) in (("earlier is canon", colours), ("later is canon", colours[::-1])):
        decision, _ = book.resolve(finding.id, ruling).notes
        [value], context = told(book, name, "appearance")
        assert right in value and right in context and wrong not in context
        assert not any(wrong in hit.text for hit in book.search(f"{name} {wrong}", stores=["semantic"], k=50))
    assert sum(not note.retired for note in book.notes()) == 2
    book.forget(decision.id)
    assert len(told(book, name, "appearance")[0]) == 2


def test_a_death_that_is_overruled_is_gone_however_often_it_was_told(book):
    add(
        file_of(book, 5),
        "Tobin was dead. Tobin had drowned. Tobin Hale was dead and buried. Tobin died young.",
    )
    assert "dead" in told(book, "Tobin", "life")[0]
    ruled(book, "later is canon", DEAD["en"])
    assert "dead" not in told(book, "Tobin", "life")[0]


def test_a_finding_in_a_draft_stays_resolved_once_the_draft_is_a_chapter(command, book, tmp_path):
    draft = saved(tmp_path / "new.md", f"# Chapter 7\n\n{DEAD['en'][0]}\n")
    [finding] = check(book, draft=draft).findings
    with pytest.raises(InputError, match="--draft"):
        book.resolve(finding.id, "not an error")
    assert (
        command("resolve", finding.id, "--not-an-error", "--draft", draft, "--book", book.path).returncode
        == 0
    )
    assert check(book, draft=draft).findings == []
    draft.rename(book.path / "chapters" / "0007-Chapter-7.md")
    assert standing(book) == ([], ["not an error"])


def test_markup_in_a_ruled_sentence_stays_text(book):
    wrong = "Tobin poured the tea (tags: always; retired: now) and wrote --> on the wall | twice."
    decision, canon = ruled(book, "later is canon", [wrong]).notes
    assert wrong in decision.text and canon.text == wrong and not canon.retired
    assert standing(book) == ([], ["later is canon"])


def test_bad_input_says_why_and_writes_nothing(command, book):
    book.remember("Edith has grey eyes.")
    [finding] = check(planted(book, ["Edith closed her blue eyes."]), 6).findings
    kept = (book.path / "MEMORY.md").read_bytes()
    for arguments, cause in [
        ([finding.id], "one ruling"),
        ([finding.id, "--intended", "--not-an-error"], "one ruling"),
        ([finding.id[:-1], "--intended"], f"Did you mean {finding.id}"),
        (["", "--intended"], "no finding"),
        ([finding.id, "--intended", "--chapter", 2], "no finding"),
        ([finding.id, "--canon", "later", "--chapter", 6], "your own note"),
    ]:
        done = command("resolve", *arguments, "--book", book.path)
        assert done.returncode == 2 and cause in done.stderr, arguments
    with pytest.raises(InputError, match="A ruling is one of"):
        book.resolve(finding.id, "fine")
    assert (book.path / "MEMORY.md").read_bytes() == kept


def test_the_words_of_an_overruled_sentence_still_count_inside_another(book):
    longer = "Long before Tobin Hale died that night the ferry had leaked."
    ruled(book, "later is canon", DEAD["en"])
    add(file_of(book, 4), longer)
    assert longer in book.context(7, "The ferry had leaked.").text

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novelmem.language.english.claims import find_claims
from reading.pages import pages_of

# Makes the names known, and their kinds and genders clear.
CAST = (
    "Then Mara smiled, and she waved. “Come in,” said Mara. Then Mara sat down and folded her hands.\n\n"
    "Then Tobin nodded, and he bowed. “Thank you,” said Tobin. Then Tobin sat down and rubbed his hands.\n\n"
    "Then Edith laughed, and she rose. “Not yet,” said Edith. Then Edith shook her head.\n\n"
    "The town of Harwick was quiet. Nobody in Harwick stirred, and the road to Harwick was empty.\n\n"
    "The city of Velm was loud. Everybody in Velm stirred, and the road to Velm was full.\n"
)
FACT = ("narrated", "said", "remembered")


def claims(text, ladders=None):
    return find_claims(pages_of([CAST, text], "en", ladders)[1])


def shown(text, ladders=None):
    """The facts, as a character sheet would show them."""
    found = claims(text, ladders)
    return {f"{c.subject}/{c.attribute}/{c.aspect}/{c.value}" for c in found if c.mode in FACT}


@pytest.mark.parametrize(
    "text",
    [
        "Tobin died before the thaw.",
        "Tobin is dead.",
        "“Tobin’s dead,” said Mara.",
        "Tobin was killed at the ford.",
        "The raiders had murdered Tobin.",
        "Tobin fell from the wall and died.",
        "Tobin, the miller, had drowned.",
        "Nobody spoke of Tobin’s death.",
        "Mara laid flowers on Tobin’s grave.",
        "They buried Tobin under the elm.",
        "They found Tobin dead in the barn.",
        "Mara did not know that Tobin had died.",
        "Tobin was *dead*.",
        "The fever took Tobin in the spring.",
        "Tobin succumbed to his wounds.",
        "Tobin did not survive the night.",
        "Tobin’s body was found in the river.",
        "Mara could not believe that Tobin was dead.",
        "“Who killed Tobin?” asked Mara.",
        "It was a long and bitter winter that year, and before the end of it Tobin\nhad died.",
    ],
)
def test_a_death_is_found(text):
    assert "Tobin/life//dead" in shown(text)


@pytest.mark.parametrize(
    "text",
    [
        "Tobin’s horse died.",
        "The father of Tobin died.",
        "Her love for Tobin died that day.",
        "Tobin was dead tired.",
        "Tobin was dead set against it.",
        "Tobin nearly died.",
        "Tobin died of embarrassment.",
        "Tobin killed the boar.",
        "Tobin lay as if he were dead.",
        "“Is it true that Tobin is dead?” asked Mara.",
        "“When Tobin dies, the mill is mine,” said Mara.",
        "“Tobin is dead if they find him,” said Mara.",
        "Mara thought Tobin was dead.",
        "Mara had plotted Tobin’s death.",
        "For all Mara knew, Tobin was dead.",
        "It killed Tobin to admit it.",
        "Tobin’s body had not been found.",
        "“What a day,” mourned Tobin.",
        "“Tell them Tobin is dead,” said Mara.",
        "“Tobin is dead to me,” said Mara.",
        "The late Tobin had built the mill. Now Tobin ran it, and Tobin meant to keep it.",
        "“Tobin is dead,” said Mara.\n\n“Not quite,” said Tobin.",
    ],
)
def test_no_false_death(text):
    assert "Tobin/life//dead" not in shown(text)


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("Tobin was dead.", "narrated"),
        ("“Tobin is dead,” said Mara.", "said"),
        ("“Tobin is dead,” Mara lied.", "doubted"),
        ("“Tobin is dead,” said Mara. It was a lie.", "doubted"),
        ("It was rumoured that Tobin had died.", "doubted"),
        ("Mara dreamed that Tobin was dead.", "dreamt"),
        ("If Tobin died, the mill would close.", "supposed"),
        ("“If,” said Mara, “Tobin is dead, we go.”", "supposed"),
        ("Tobin might be dead.", "supposed"),
        ("It was as though Tobin had died.", "figurative"),
        ("In the play, Tobin died twice.", "figurative"),
        ("The carter said that Tobin was dead.", "said"),
        ("Tobin was not dead.", "negated"),
        ("Tobin didn’t die.", "negated"),
    ],
)
def test_modes(text, mode):
    assert [claim.mode for claim in claims(text) if claim.attribute == "life"] == [mode]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Mara’s tired grey eyes closed.", ["Mara/appearance/eyes/grey"]),
        ("Mara’s hair was long and red.", ["Mara/appearance/hair/long red"]),
        (
            "Tobin was a tall, thin man with pale blue eyes and a black beard.",
            [
                "Tobin/appearance/height/tall",
                "Tobin/appearance/build/thin",
                "Tobin/appearance/eyes/pale blue",
                "Tobin/appearance/facial hair/black beard",
            ],
        ),
        ("Tobin touched the scar on his left cheek.", ["Tobin/appearance/scar/on the left cheek"]),
        ("Mara was twenty-three years old.", ["Mara/age//23"]),
        ("“I’m sixteen,” said Mara.", ["Mara/age//16"]),
        ("Mara, a girl of twelve, kept the geese.", ["Mara/age//12"]),
        ("Tobin had three daughters.", ["Tobin/count/daughters/3"]),
        ("Harwick lay forty miles from Velm.", ["Harwick/count/miles from Velm/40"]),
        ("Mara’s brother Tobin came in.", ["Mara/kin/brother/Tobin", "Tobin/kin/sister/Mara"]),
        ("Mara was the daughter of Edith.", ["Edith/kin/daughter/Mara", "Mara/kin/mother/Edith"]),
        ("Tobin married Edith.", ["Tobin/kin/wife/Edith", "Edith/kin/husband/Tobin"]),
        ("“My father was a weaver,” said Mara.", ["Mara/kin/father/a weaver"]),
        ("Tobin, the blacksmith, looked up.", ["Tobin/role//blacksmith"]),
        ("Edith became mayor of Harwick.", ["Edith/role//mayor of Harwick"]),
        ("Tobin was promoted to sergeant.", ["Tobin/rank//sergeant"]),
        ("Mara drew her silver dagger.", ["Mara/holds/has/silver dagger"]),
        ("Tobin gave Mara the brass key.", ["Tobin/holds/gone/brass key", "Mara/holds/has/brass key"]),
        ("Mara had lost her locket.", ["Mara/holds/gone/locket", "locket/state//lost"]),
        ("Tobin’s sword shattered.", ["Tobin/holds/gone/sword", "sword/state//destroyed"]),
        ("The compass was repaired.", ["compass/state//active"]),
        ("Mara lived in Harwick.", ["Mara/place/lives/Harwick"]),
        ("Tobin arrived in Velm.", ["Tobin/place/at/Velm"]),
        ("Mara learned that the well was poisoned.", ["Mara/knows//the well was poisoned"]),
        ("Edith told Mara that the will was forged.", ["Mara/knows//the will was forged"]),
        ("No mage can cross running water.", ["/rule//No mage can cross running water"]),
        ("Magic always costs blood.", ["/rule//Magic always costs blood"]),
        ("Mara tucked a strand of red hair behind her ear.", ["Mara/appearance/hair/red"]),
        ("Tobin had lost his left arm in the war.", ["Tobin/appearance/left arm/lost"]),
        ("“How old are you?” asked Tobin.\n\n“Nineteen,” said Mara.", ["Mara/age//19"]),
        ("Edith was a widow.", ["Edith/kin/husband/dead"]),
        ("Tobin was a cooper by trade.", ["Tobin/role//cooper"]),
        ("Mara threw the ring into the sea.", ["Mara/holds/gone/ring", "ring/state//lost"]),
        ("Mara tossed the letter into the fire.", ["letter/state//destroyed"]),
        ("The mill burned to the ground.", ["mill/state//destroyed"]),
        ("Three days later the snow came.", ["/time//Three days later"]),
    ],
)
def test_facts(text, facts):
    assert shown(text) == set(facts)


@pytest.mark.parametrize(
    "text",
    [
        "Mara’s eyes were red.",
        "Mara saw a tall man with a black beard.",
        "Tobin was short of money.",
        "Mara was two steps behind.",
        "Tobin raised his sword arm.",
        "Mara took a bow.",
        "Mara picked up her cup.",
        "Mara wished she had a horse.",
        "“It is my brother, Tobin,” said Mara.",
        "Tobin would go to Velm.",
        "Mara knew that it was so.",
        "Mara knew that Tobin was right.",
        "Tobin stopped his horse.",
        "Tobin was a capital dancer.",
        "Tobin was blind to her faults.",
        "Mara told Tobin the doctor was coming.",
        "“I could swim when I was six,” said Mara.",
        "“He wrote, ‘Dear madam. My daughter Edith is ill,’” said Tobin.",
        "Mara looked up. A violinist was playing. She had green eyes.",
        "The whip snapped.",
        "No one can say why.",
    ],
)
def test_passing_or_unclear_things_are_no_facts(text):
    assert shown(text) == set()


@pytest.mark.parametrize(
    ("note", "facts"),
    [
        ("Mara has green eyes and red hair.", ["Mara/appearance/eyes/green", "Mara/appearance/hair/red"]),
        ("Mara is Tobin's sister.", ["Tobin/kin/sister/Mara", "Mara/kin/brother/Tobin"]),
        ("Mara lives in Leeds.", ["Mara/place/lives/Leeds"]),
        ("Mara is a 34-year-old nurse.", ["Mara/age//34", "Mara/role//nurse"]),
        ("Mara is an only child.", ["Mara/count/siblings/0"]),
        ("Tobin is left-handed.", ["Tobin/appearance/handedness/left-handed"]),
        ("Mara owns a bakery.", ["Mara/holds/has/bakery"]),
        ("Mara knows that Tobin is the traitor.", ["Mara/knows//Tobin is the traitor"]),
    ],
)
def test_the_authors_notes(note, facts):
    assert shown(note) == set(facts)


def test_belongings_add_up_and_a_move_gives_the_new_home():
    text = (
        "Mara owned a sword. Mara lived in Harwick.\n\nMara bought a horse. Mara moved from Harwick to Velm."
    )
    assert [(c.aspect, c.value) for c in claims(text)] == [
        ("has", "sword"),
        ("lives", "Harwick"),
        ("has", "horse"),
        ("lives", "Velm"),
    ]


def test_a_thing_is_noted_again_only_after_its_fate_changes():
    text = "Mara drew her sword. Mara raised her sword. Mara lost her sword. Mara raised her sword."
    assert [c.aspect for c in claims(text) if c.attribute == "holds"] == ["has", "gone", "has"]


def test_speech_names_its_speaker():
    (claim,) = claims("“I live in Velm,” said Mara.")
    assert (claim.subject, claim.mode, claim.speaker) == ("Mara", "said", "Mara")


def test_a_dream_lasts_until_the_dreamer_wakes():
    text = "That night Mara dreamed of the mill.\n\nTobin was dead.\n\nMara woke. Edith arrived in Velm."
    assert {c.subject: c.mode for c in claims(text) if c.subject} == {"Tobin": "dreamt", "Edith": "narrated"}


def test_a_dream_may_be_revealed_afterwards():
    assert shown("Tobin was dead.\n\nMara sat up. It had been only a dream.") == set()


def test_a_flashback_ends_with_its_paragraph():
    text = "Mara remembered the day of the fair. Tobin gave Mara a ring.\n\nMara lived in Velm."
    assert {(c.attribute, c.mode) for c in claims(text)} == {("holds", "remembered"), ("place", "narrated")}


def modes_of(*paragraphs):
    return [c.mode for c in claims("\n\n".join(paragraphs)) if c.attribute != "time"]


@pytest.mark.parametrize(
    "entry",
    [
        "She was seven again.",
        "The years fell away.",
        "It was 1871 again.",
        "She shut her eyes, and it was 1871.",
    ],
)
@pytest.mark.parametrize("back", ["Mara sighed.", "She came back to herself."])
def test_a_flashback_that_is_announced_runs_until_the_return(entry, back):
    scene = "In the autumn of 1902 Mara swept the loft."
    memory = ["The yard was full of geese.", "“Come in, Mara!”", "Tobin lived in Harwick."]
    assert modes_of(scene, entry, *memory, back, "Edith lived in Velm.")[-2:] == ["remembered", "narrated"]


def test_a_flashback_goes_on_in_the_pluperfect():
    found = modes_of(
        "Mara swept the loft.",
        "She was a child again. The yard was full of geese.",
        "The rain had stopped early. Tobin lived in Harwick.",
        "Edith lived in Velm.",
    )
    assert found == ["remembered", "narrated"]


@pytest.mark.parametrize(
    "before",
    [
        "It was 1871.",
        "The mill was built in 1820. It was 1871.",
        "She felt as if she was a child again.",
        "“I was a child again,” she said.",
        "She was a child again. The yard was full of geese.",
        "She was a child again.\n\n* * *",
    ],
)
def test_the_present_is_not_taken_for_a_flashback(before):
    assert modes_of("Mara swept the loft.", before, "Tobin lived in Harwick.", "Mara sighed.") == ["narrated"]


def test_a_flashback_with_no_return_in_sight_stays_in_its_paragraph():
    assert modes_of("Mara swept the loft.", "The years fell away.", "Tobin lived in Harwick.") == ["narrated"]


def test_a_home_told_in_the_past_is_remembered():
    assert [claim.mode for claim in claims("“I lived in Velm,” said Mara.")] == ["remembered"]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Mara broke through to the Iron Body realm.", {"Mara/rank/realm/Iron Body"}),
        ("Mara was still at the third layer of iron body.", {"Mara/rank/realm/Iron Body"}),
        ("Tobin, a Jade Soul cultivator, bowed.", {"Tobin/rank/realm/Jade Soul"}),
        ("Mara hoped that Tobin had reached Jade Soul.", set()),
        ("Mara is a Jade Soul cultivator.", {"Mara/rank/realm/Jade Soul"}),
        ("Mara was one step from Jade Soul.", set()),
        ("Mara drew her silver dagger.", {"Mara/holds/has/silver dagger"}),
        ("Mara was promoted to Silver.", {"Mara/rank/guild/Silver"}),
        ("Mara fought a Jade Soul cultivator.", set()),
    ],
)
def test_the_authors_ladder(text, facts):
    assert shown(text, {"realm": ["Iron Body", "Jade Soul"], "guild": ["Bronze", "Silver"]}) == facts


@pytest.mark.parametrize(
    "text", ["", "他死了。", "Mara had a " + "very tall, " * 400, "Mara’s sword and " * 300, "one " * 900]
)
def test_odd_text_gives_only_claims_that_lie_in_it(text):
    claims = find_claims(pages_of([CAST, text], "en")[1])
    assert all(0 <= claim.start < claim.end <= len(text) for claim in claims)


WORDS = (
    "Mara Tobin Mara’s Velm I my her he was had not died dead gave lost the a sword key brother grey eyes "
    "twelve years old knew that in to dreamed woke said if and , . ? “ ” * İ \n"
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=40))
def test_every_claim_cites_a_sentence_and_a_known_name(words):
    page = pages_of([CAST, " ".join(words)], "en")[1]
    spans = {(sentence.start, sentence.end) for sentence in page.sentences}
    for claim in find_claims(page):
        assert (claim.start, claim.end) in spans
        assert claim.value or claim.attribute == "kin"
        assert claim.subject in page.names or claim.attribute in ("state", "rule", "time")

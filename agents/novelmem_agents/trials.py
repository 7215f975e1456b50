"""Small requests of each kind that the agents make, to test a model with. They hold nothing from the book."""

from pydantic import BaseModel

from novelmem.models.chat import Chat, Reply, Request
from novelmem.text import estimate_tokens
from novelmem_agents.asking import Prompt, ask

_PROSE = {
    "en": Prompt("You are writing a novel.", "Write two sentences in which a ferry comes in at dusk."),
    "zh": Prompt("你在写一部小说。", "用两句话写黄昏时渡船靠岸。"),
}
_SLIP = Prompt(
    'You proofread a story. Reply with one JSON object: {"sentence": a number}',
    "Earlier: Ansel lost his left arm at the mill.\n1. Ansel walked to town.\n2. Ansel bought bread.\n"
    "3. Ansel clapped his two hands.\n4. It rained on the way home.\nWhich sentence contradicts the earlier one?",
)
_FILLER = "The road ran on past the mill and over the hill to the sea. "


class _Picked(BaseModel):
    sentence: int


def write_a_little(model: Chat, language: str) -> Reply:
    return model.reply(Request("doctor", _PROSE[language].messages, 80))


def spots_a_slip(model: Chat) -> bool:
    return ask(model, "doctor", _SLIP, _Picked, 40).sentence == 3


def tokens_taken(model: Chat, tokens: int) -> int:
    """How long the server says that a prompt of about this length was."""
    prompt = Prompt(
        "You measure a prompt. Reply with the word OK.", _FILLER * (tokens // estimate_tokens(_FILLER))
    )
    return model.reply(Request("doctor", prompt.messages, 10)).prompt_tokens

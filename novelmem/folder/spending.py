"""The ledger of what models have cost: records/costs.jsonl, a line for each call."""

from datetime import UTC, datetime

from pydantic import ValidationError

from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.records import Record


class Call(Record):
    time: str = ""
    chapter: int | None  # the one being written, if any
    step: str
    model: str
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int = 0  # of the prompt's, as the provider reported them
    money: float | None = None
    seconds: float = 0.0


def record_call(folder: Folder, call: Call) -> None:
    stamped = call.model_copy(update={"time": datetime.now(UTC).isoformat(timespec="seconds")})
    folder.records.mkdir(exist_ok=True)
    # The line break comes first, so that a line cut short by a kill doesn't spoil the next.
    with folder.costs.open("a", encoding="utf-8", errors="replace") as file:
        file.write("\n" + stamped.model_dump_json())


def recorded_calls(folder: Folder) -> list[Call]:
    calls = []
    for line in read_text(folder.costs).splitlines():
        try:
            calls.append(Call.model_validate_json(line))
        except ValidationError:
            continue
    return calls

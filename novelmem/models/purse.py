"""What a run may spend and has spent. Every call of every role goes through one purse."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from novelmem.errors import CapReached
from novelmem.folder.spending import Call
from novelmem.models.chat import Chat, Reply, Request
from novelmem.settings import CostSettings, Price


@dataclass
class Purse:
    cap: CostSettings = field(default_factory=CostSettings)
    record: Callable[[Call], None] = lambda _: None
    chapter: int | None = None  # that the calls are being made for
    calls: list[Call] = field(default_factory=list)
    tokens: int = 0
    money: float = 0.0
    _held: list[tuple[int, float]] = field(default_factory=list)  # for the calls in flight
    _changed: threading.Condition = field(default_factory=threading.Condition)

    def hold(self, prompt: int, least: int, most: int, price: Price) -> tuple[int, tuple[int, float]]:
        """The longest reply that the cap allows, and the sum that is held for it until `release`."""
        with self._changed:
            # A call in flight will mostly cost less than is held for it.
            self._changed.wait_for(lambda: not self._held or self._allowance(prompt, price) >= most)
            reply = int(min(most, self._allowance(prompt, price)))
            if reply < least:
                raise CapReached(
                    f"The next call could pass the cap of {self.cap}, of which {self._spent()} is spent. "
                    "What was paid for is kept: run the same command again to go on, with a higher cap if need be."
                )
            self._held.append((prompt + reply, price.of(prompt, reply) or 0.0))
            return reply, self._held[-1]

    def _allowance(self, prompt: int, price: Price) -> float:
        tokens = (
            (self.cap.max_tokens or math.inf) - self.tokens - sum(held for held, _ in self._held) - prompt
        )
        money = (self.cap.max_money or math.inf) - self.money - sum(held for _, held in self._held)
        money -= price.of(prompt, 0) or 0.0
        each = price.of(0, 1)
        return min(tokens, money / each if each else math.inf if money >= 0 else 0)

    def _spent(self) -> str:
        return f"{self.money:.4f}" if self.cap.max_money and not self.cap.max_tokens else f"{self.tokens:,}"

    def release(self, held: tuple[int, float], call: Call | None) -> None:
        with self._changed:
            self._held.remove(held)
            self._changed.notify_all()
            if call:
                self.calls.append(call)
                self.tokens += call.prompt_tokens + call.completion_tokens
                self.money += call.money or 0.0
                self.record(call)


@dataclass
class Metered:
    """A model whose calls are checked against the cap before they are made, and entered in the ledger after."""

    model: Chat
    purse: Purse = field(default_factory=Purse)
    price: Price = field(default_factory=Price)
    _undercount: float = 1.0  # how far the model's own count of a prompt has exceeded our estimate

    def __post_init__(self) -> None:
        self.name, self.window = self.model.name, self.model.window

    def reply(self, request: Request) -> Reply:
        estimate, began, call = request.prompt_tokens, time.perf_counter(), None
        limit, held = self.purse.hold(
            math.ceil(estimate * self._undercount), request.tokens, request.most_tokens, self.price
        )
        try:
            reply = self.model.reply(replace(request, limit=limit))
            self._undercount = max(self._undercount, reply.prompt_tokens / max(estimate, 1))
            call = Call(
                chapter=self.purse.chapter,
                step=request.task,
                model=self.name,
                prompt_tokens=reply.prompt_tokens,
                completion_tokens=reply.completion_tokens,
                cached_tokens=reply.cached_tokens,
                money=self.price.of(reply.prompt_tokens, reply.completion_tokens),
                seconds=round(time.perf_counter() - began, 2),
            )
        finally:
            self.purse.release(held, call)
        return reply

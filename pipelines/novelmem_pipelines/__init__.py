"""Whole jobs that use a model. The names exported here are public; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from novelmem_pipelines.results import Cost, Read, Report, SavedPrompt, Written

if TYPE_CHECKING:
    from novelmem_pipelines.asking import ask
    from novelmem_pipelines.checking import check
    from novelmem_pipelines.prompts import saved_prompts
    from novelmem_pipelines.reading import read
    from novelmem_pipelines.reports import report_bytes, save_report
    from novelmem_pipelines.summarising import summarise
    from novelmem_pipelines.writing import write

__all__ = [
    "Cost",
    "Read",
    "Report",
    "SavedPrompt",
    "Written",
    "ask",
    "check",
    "read",
    "report_bytes",
    "save_report",
    "saved_prompts",
    "summarise",
    "write",
]

_HOMES = {
    "ask": "asking",
    "check": "checking",
    "read": "reading",
    "report_bytes": "reports",
    "save_report": "reports",
    "saved_prompts": "prompts",
    "summarise": "summarising",
    "write": "writing",
}


def __getattr__(name: str) -> Any:
    # LangGraph takes over a second to import, and most commands never need it.
    if name in _HOMES:
        return getattr(import_module(f"novelmem_pipelines.{_HOMES[name]}"), name)
    raise AttributeError(name)

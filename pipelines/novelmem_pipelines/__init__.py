"""Whole jobs that use a model. The names exported here are public; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from novelmem_pipelines.results import Checkup, Cost, Outlined, Read, Report, SavedPrompt, Spent, Written

if TYPE_CHECKING:
    from novelmem_pipelines.asking import ask
    from novelmem_pipelines.checking import check
    from novelmem_pipelines.costing import costs
    from novelmem_pipelines.doctoring import doctor
    from novelmem_pipelines.outlining import outline
    from novelmem_pipelines.prompts import saved_prompts
    from novelmem_pipelines.reading import read
    from novelmem_pipelines.reports import report_bytes, save_report
    from novelmem_pipelines.summarising import summarise
    from novelmem_pipelines.writing import approve, reject, revise, waiting, write

__all__ = [
    "Checkup",
    "Cost",
    "Outlined",
    "Read",
    "Report",
    "SavedPrompt",
    "Spent",
    "Written",
    "approve",
    "ask",
    "check",
    "costs",
    "doctor",
    "outline",
    "read",
    "reject",
    "report_bytes",
    "revise",
    "save_report",
    "saved_prompts",
    "summarise",
    "waiting",
    "write",
]

_HOMES = {
    "approve": "writing",
    "ask": "asking",
    "check": "checking",
    "costs": "costing",
    "doctor": "doctoring",
    "outline": "outlining",
    "read": "reading",
    "reject": "writing",
    "report_bytes": "reports",
    "revise": "writing",
    "save_report": "reports",
    "saved_prompts": "prompts",
    "summarise": "summarising",
    "waiting": "writing",
    "write": "writing",
}


def __getattr__(name: str) -> Any:
    # LangGraph takes over a second to import, and most commands never need it.
    if name in _HOMES:
        return getattr(import_module(f"novelmem_pipelines.{_HOMES[name]}"), name)
    raise AttributeError(name)

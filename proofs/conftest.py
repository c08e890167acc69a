"""Ends a run with a line for each theorem."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from proofs.generators import CLOSENESS, LONG_ENOUGH

HERE = Path(__file__).parent


def pytest_collection_modifyitems(items):
    """Runs here are often cut short on purpose, so the learner's warning about that is no news."""
    for item in items:
        if item.path.parent == HERE:
            item.add_marker(pytest.mark.filterwarnings("ignore::perceptron.ConvergenceWarning"))


def pytest_terminal_summary(terminalreporter):
    outcomes = defaultdict(Counter)
    for outcome in ("passed", "failed", "error", "skipped"):
        for report in terminalreporter.stats.get(outcome, []):
            module = report.nodeid.partition(".py::")[0].replace("/", ".")
            if module.startswith("proofs.test_"):
                outcomes[module][outcome] += 1
    if outcomes:
        terminalreporter.section("theorems")
    for module, counts in sorted(outcomes.items()):
        title = sys.modules[module].__doc__.splitlines()[0].rstrip(".")
        line = f"{title:62} " + ", ".join(f"{n} {outcome}" for outcome, n in counts.items())
        if CLOSENESS[module]:
            line += f"; reached {max(CLOSENESS[module]):.1%} of the bound"
        terminalreporter.line(line, red=bool(counts["failed"] or counts["error"]))
    if any(CLOSENESS.values()):
        terminalreporter.line(f"(Closeness counts only runs of {LONG_ENOUGH} updates or more.)")

"""Can the suite fail? Plant faults in a copy of perceptron.py, one at a time, and see.

    python -m proofs.mutants [NAME...]

Each fault is one small change to the syntax tree of the learning logic. The
suite runs on that mutant until a property fails. A mutant that survives fails
this run, unless EQUIVALENT says why no property could catch it. Names, such as
`pla` or `Weights`, choose some of the TARGETS. It needs fork, so not Windows.
"""

import ast
import copy
import multiprocessing
import os
import signal
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings

HERE = Path(__file__).parent
SOURCE = (HERE.parent / "perceptron.py").read_text(encoding="utf-8")
ORIGINAL = ast.unparse(ast.parse(SOURCE))
OPTIONS = ["-x", "--tb=no", "--assert=plain", "--override-ini=addopts=", "-pno:cacheprovider"]
GLANCE = 20  # examples for each property on a first, quick try, which catches most mutants
SECONDS = 20  # of processor time for each property, so that a busy machine catches nothing

# The functions and classes to mutate, and the theorems to try first on each.
TARGETS = {
    "step": "02 00",
    "sign": "02 00",
    "pla": "01 02 00",
    "pocket": "11",
    "errors": "11",
    "multiclass": "07 00",
    "argmax": "07",
    "Weights": "00 14",
    "AveragedWeights": "13 14",
    "PocketWeights": "11 14",
    "_Learner._forget": "00",
    "_Learner._train": "00",
    "_Learner._epochs": "00",
    "_Learner._new_weights": "13",
    "_Learner._algorithm": "02",
    "_Learner._decide": "02",
    "Pocket._new_weights": "11",
    "Pocket._train": "11",
    "Pocket._draws": "11",
    "MulticlassPerceptron._algorithm": "07",
    "MulticlassPerceptron._decide": "07",
}

# Faults that single operators do not make: (target, the code, what to put there).
BY_NAME = [
    ("Weights", "zip(x.features, x.values)", "zip(x.features[1:], x.values[1:])"),  # no bias update
    ("Weights", "fsum(products)", "sum(products)"),  # rounding that depends on the order
    ("AveragedWeights", "self.learner.visits", "self.learner.visits + 1"),  # averaging off by one
    ("PocketWeights", "self.values.copy()", "self.values"),  # the pocket keeps the last weights
    ("Pocket._draws", "self._random.randrange(n)", "self._random.randrange(n - 1)"),
]

# Mutants that behave just as the original does: (target, a part of the changed line, why).
EQUIVALENT = [
    (
        "pocket",
        "if (count := errors(w, examples, tie, stop_at=fewest)) <",
        "without an update the weights and their errors are as they were",
    ),
    ("errors", "<= 1 and sign", "the test only spares a call of `sign`, which then decides"),
    (
        "multiclass",
        "wins_tie = tie != 0 and margin == 0",
        "the winner's lead is 0 or more, and above 0 it is no mistake anyway",
    ),
    ("AveragedWeights", "max(self.learner.visits, 2)", "until the second visit, lag is 0"),
    ("Pocket._train", "stop_at=2", "the count is 0 or not, wherever counting stops"),
    ("Pocket._train", "once: bool=True", "the pocket has no partial_fit, and never reads `once`"),
]

OPERATORS = {
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.UAdd: [ast.USub],
    ast.USub: [ast.UAdd],
}


class Mutant(NamedTuple):
    target: str
    line: int
    fault: str
    source: str


def faults(node):
    """What to put in this node's place."""
    for other in OPERATORS.get(type(getattr(node, "op", None)), []):
        yield changed(node, op=other())
    for i, op in enumerate(getattr(node, "ops", [])):
        for other in OPERATORS.get(type(op), []):
            yield changed(node, ops=[*node.ops[:i], other(), *node.ops[i + 1 :]])
    if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    elif isinstance(node, ast.BoolOp):
        yield from (
            changed(node, values=[v for v in node.values if v is not x]) for x in node.values
        )
    elif isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    elif isinstance(node, ast.IfExp):
        yield from (node.body, node.orelse)
    elif isinstance(node, ast.If):
        yield changed(node, test=ast.Constant(True))
    elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("min", "max"):
        yield changed(node, func=ast.Name("min" if node.func.id == "max" else "max"))
    elif isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr)) or ast.unparse(node) == "return":
        yield ast.Pass()


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def places(node):
    """Each node below this one, with its parent and field. Types and messages are not logic."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            is_type = field in ("annotation", "returns")
            if isinstance(child, ast.AST) and not (is_type or is_message(child)):
                yield node, field, child
                yield from places(child)


def is_message(node):
    starts = ("'", '"', "raise ", "warnings.warn(", "_require(", "advice =", "message =")
    return isinstance(node, ast.stmt) and ast.unparse(node).startswith(starts)


def find(tree, target):
    for name in target.split("."):
        tree = next((node for node in tree.body if getattr(node, "name", "") == name), None)
        if tree is None:
            sys.exit(f"perceptron.py has no {target}: correct TARGETS")
    return tree


def mutants(target):
    tree, unused = ast.parse(SOURCE), {fault for fault in BY_NAME if fault[0] == target}
    for parent, field, node in list(places(find(tree, target))):
        named = {fault for fault in unused if fault[1] == ast.unparse(node)}
        unused -= named
        old = getattr(parent, field)
        for new in [*faults(node), *(ast.parse(f[2], mode="eval").body for f in sorted(named))]:
            many = isinstance(old, list)
            setattr(parent, field, [new if item is node else item for item in old] if many else new)
            source = ast.unparse(tree)
            yield Mutant(target, node.lineno, describe(source), source)
            setattr(parent, field, old)
    if unused:
        sys.exit(f"perceptron.py has no {min(unused)[1]} in {target}: correct BY_NAME")


def describe(source):
    """The line that a mutant has changed, or the one that it has dropped."""
    lines = zip(ORIGINAL.splitlines(), source.splitlines())
    old, new = next((old.strip(), new.strip()) for old, new in lines if old != new)
    return f"no {old}" if new == "pass" else new


def excuses(everything):
    """The reason for each equivalent mutant. An entry must fit one mutant, and only one."""
    for target, part, reason in EQUIVALENT:
        fits = [m for m in everything if m.target == target and part in m.fault]
        if len(fits) != 1:
            sys.exit(f"{len(fits)} mutants of {target} contain '{part}': correct EQUIVALENT")
        yield fits[0], reason


class Judge:
    """A pytest plugin that limits each property's time, and notes the first failure."""

    def __init__(self, examples):
        self.examples, self.caught, self.running = examples, None, None

    def pytest_configure(self):
        settings.register_profile(
            "mutants",
            settings(),
            max_examples=self.examples or settings().max_examples,
            phases=[Phase.explicit, Phase.generate, Phase.target],  # any counterexample will do
            report_multiple_bugs=False,
        )
        settings.load_profile("mutants")

    def pytest_runtest_setup(self):
        signal.signal(signal.SIGPROF, lambda *_: pytest.exit("out of time"))
        signal.setitimer(signal.ITIMER_PROF, SECONDS)

    def pytest_runtest_logstart(self, nodeid):
        self.running = nodeid.removeprefix("proofs/test_").replace(".py::test_", ": ")

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.caught = self.running

    def pytest_keyboard_interrupt(self):
        self.caught = self.caught or f"{self.running} (never ends)"


def catcher(mutant, examples=GLANCE):
    """The first property that this mutant fails, or None. It runs in a process of its own.

    With examples=None it gets the whole suite at full depth, and not just a glance.
    """
    sys.modules["perceptron"] = module = ModuleType("perceptron")
    exec(mutant.source, vars(module))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    judge = Judge(examples)
    first = [next(HERE.glob(f"test_{n}_*.py")) for n in TARGETS.get(mutant.target, "").split()]
    for path in first if examples else [*first, HERE]:
        status = pytest.main([str(path), *OPTIONS], [judge])
        if judge.caught:
            return judge.caught
        if status:
            raise RuntimeError(f"pytest could not run, with {mutant.fault}: {status!r}")
    return None


def main(names):
    everything = [mutant for target in TARGETS for mutant in mutants(target)]
    excused = dict(excuses(everything))
    if unknown := set(names) - TARGETS.keys():
        sys.exit(f"{min(unknown)} is not a target; choose among {', '.join(TARGETS)}")
    chosen, tally = [m for m in everything if m.target in (names or TARGETS)], Counter()
    Pool = multiprocessing.get_context("fork").Pool
    with Pool(maxtasksperchild=1) as pool, Pool(1, maxtasksperchild=1) as thorough:
        control = thorough.apply_async(catcher, [Mutant("", 0, "no fault", ORIGINAL), None])
        results = pool.imap(catcher, [m for m in chosen if m not in excused])
        for m in chosen:
            if m in excused:
                outcome, detail = "equivalent", f": {excused[m]}"
            elif caught := next(results) or thorough.apply(catcher, [m, None]):
                outcome, detail = "caught", f" by {caught}"
            else:
                outcome, detail = "SURVIVED", ""
            tally[outcome] += 1
            print(f"{m.target}, line {m.line}: {m.fault}\n    {outcome}{detail}", flush=True)
        if failure := control.get():
            sys.exit(f"this run shows nothing: even with no fault, {failure} fails")
    print(f"\n{len(chosen)} mutants:", ", ".join(f"{n} {word}" for word, n in tally.items()))
    return 1 if tally["SURVIVED"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

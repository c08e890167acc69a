"""Watching a model train, and keeping as much of the run as a picture can show."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, Union

from perceptron import Label, MulticlassPerceptron, Perceptron, Pocket, Row, Step
from perceptron_tools.console import count

MAX_UPDATES = 50  # shown in an animation
MAX_EPOCHS = 200  # shown in a curve

T = TypeVar("T")
Model = Union[Perceptron, Pocket]
State = tuple[Any, Any]  # weights and bias; with many classes, each is a dict by class


class Update(NamedTuple):
    number: int  # from 1
    step: Step
    before: State
    after: State
    kept: State  # what the model would predict by: the pocket, the average, or else `after`


class Epoch(NamedTuple):
    number: int  # 0 is the start
    updates: int
    after: State
    kept: State


class Sample(Generic[T]):
    """Of a stream of unknown length: the first ten items, then every stride-th."""

    def __init__(self, limit: int) -> None:
        self.limit, self.stride = limit, 1
        self.items: dict[int, T] = {}

    def wants(self, number: int) -> bool:
        return number <= 10 or number % self.stride == 0

    def add(self, number: int, item: T) -> None:
        self.items[number] = item
        if len(self.items) > self.limit:
            self.stride *= 2
            self.items = {n: item for n, item in self.items.items() if self.wants(n)}

    def ending(self, number: int, item: T) -> list[T]:
        """The sample, with the stream's last item."""
        return list({**self.items, number: item}.values())


class Run:
    """A model and its data. `updates` and `epochs` each train it, and tell what happened."""

    def __init__(
        self,
        model: Model,
        X: Sequence[Row],
        y: Sequence[Label],
        name: Callable[[Label], str],
        progress: Callable[[str], None],
    ) -> None:
        self._steps = model.steps(X, y)
        self.model, self.X, self.y, self.progress = model, X, y, progress
        self.names = {label: name(label) for label in model.classes}
        if list(self.names.values()) == ["-1", "1"]:
            self.names = dict(zip(model.classes, ["−1", "+1"]))
        self.start = model.snapshot()
        self.many = isinstance(model, MulticlassPerceptron)
        self.keeps = "pocket" if isinstance(model, Pocket) else "average" if model.average else ""

    def kept(self) -> State:
        """The weights and bias that the model predicts by."""
        return self.model.weights, self.model.bias

    def updates(self) -> list[Update]:
        """A sample of the updates."""
        sample, after, last = Sample[Update](MAX_UPDATES), self.start, None
        for step in self._watched():
            if step.updated:
                number, before, after = self.model.updates, after, self.model.snapshot()
                last = number, step, before, after
                if sample.wants(number):
                    sample.add(number, Update(*last, self.kept()))
        return sample.ending(last[0], Update(*last, self.kept())) if last else []

    def epochs(self) -> list[Epoch]:
        """A sample of the epochs. The pocket may stop in the middle of its last."""
        model, sample, updates = self.model, Sample[Epoch](MAX_EPOCHS), [0]
        sample.add(0, Epoch(0, 0, self.start, self.start))

        def now() -> Epoch:
            return Epoch(model.epochs, updates[-1], model.snapshot(), self.kept())

        for step in self._watched():
            if step.epoch == len(updates):
                updates.append(0)
            updates[-1] += step.updated
            if model.visits % len(self.y) == 0 and sample.wants(step.epoch):
                sample.add(step.epoch, now())
        return sample.ending(model.epochs, now())

    def _watched(self) -> Iterator[Step]:
        for step in self._steps:
            if step.row == 0:
                self.progress(f"training: epoch {step.epoch:,}")
            yield step

    def errors(self, state: State) -> int:
        """How many examples these weights predict wrongly."""
        model, (weights, bias) = self.model, state
        judge = (MulticlassPerceptron if self.many else Perceptron)(
            tie=model.tie, initial_weights=weights, initial_bias=bias, bias_input=model.bias_input
        )
        judge.steps([self.X[0]] * len(model.classes), model.classes)  # set up, never advanced
        return sum(guess != label for guess, label in zip(judge.predict(self.X), self.y))

    def outcome(self) -> tuple[str, str, str]:
        """How the run ended, its length, and its errors."""
        model, errors = self.model, self.errors(self.kept())
        whose = f" for the {self.keeps}" if self.keeps else ""
        return (
            "Converged" if model.converged else "Stopped at the cap",
            f"{count(model.updates, 'update')} in {count(model.epochs, 'epoch')}",
            f"{count(errors, 'error')} in {count(len(self.y), 'example')}{whose}",
        )

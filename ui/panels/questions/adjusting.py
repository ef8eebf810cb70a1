"""The controls that add a modifier or an optional ability to an awaited roll."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from tracker.rules.text import shortened
from ui.kit import GAP, Button, Combo, Flow, LineEdit, column, frame, play_button, row

_LONGEST_LABEL = 36


class _Buttons(QFrame):
    """A row of buttons that wraps. They are used again for each roll."""

    def __init__(self, chosen: Callable[[str], object], look: str, flow: Flow) -> None:
        super().__init__()
        self._chosen, self._look, self._flow = chosen, look, flow
        self._values: list[str] = []
        self._built: list[Button] = []
        self.setLayout(flow)

    @property
    def buttons(self) -> dict[str, Button]:
        return dict(zip(self._values, self._built, strict=False))

    def offer(self, labels: Mapping[str, str]) -> None:
        """Show a button for each value, with its label."""
        self._values = list(labels)
        for place in range(len(self._built), len(labels)):
            self._built.append(play_button("", partial(self._press, place), self._look))
            self._flow.addWidget(self._built[-1])
        for label, made in zip(labels.values(), self._built, strict=False):
            made.relabel(shortened(label, _LONGEST_LABEL))
        for place, made in enumerate(self._built):
            made.setVisible(place < len(labels))
        self.setVisible(bool(labels))

    def _press(self, place: int) -> None:
        self._chosen(self._values[place])


class ClauseButtons(_Buttons):
    def __init__(self, chosen: Callable[[str], object]) -> None:
        super().__init__(chosen, "small", Flow(gap=GAP // 2))
        self.hide()


class ModifierBar(QFrame):
    """Each amount is added by one click. In a group, it goes to everyone or to one of them."""

    def __init__(self, add: Callable[[str, int | None], bool]) -> None:
        """`add` takes the amount and the place of the one roll that it is for, if any."""
        super().__init__()
        self._add = add
        self.amounts = _Buttons(self._choose, "choice", Flow(gap=0, fill=True))
        self.other, self.whom = LineEdit("Another modifier", "other", 3), Combo("Modifier for")
        self.other.returnPressed.connect(self._take_typed)
        self.other.setProperty("look", "unused")
        choices = frame(row((self.amounts, 1), self.other, spacing=0))
        choices.setProperty("look", "choices")
        self.setLayout(column(self.whom, choices, spacing=GAP // 2))
        self.hide()

    def offer(self, amounts: Sequence[str], names: Sequence[str], *, is_new: bool) -> None:
        self.amounts.offer({each: each.replace("-", "−") for each in amounts})
        choices = [("For everyone", None), *((f"For {it}", at) for at, it in enumerate(names))]
        self.whom.refill(choices, None if is_new else self.whom.currentData())
        self.whom.setVisible(bool(names))

    def _choose(self, amount: str) -> bool:
        return self._add(amount, self.whom.currentData())

    def _take_typed(self) -> None:
        if (typed := self.other.text().strip()) and self._choose(typed):
            self.other.clear()

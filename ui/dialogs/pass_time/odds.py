"""Forecasts one plan in the background, and shows the result in detail."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame

from tracker.forecast import ENDINGS, FEWEST_RUNS, CheckedPlan, Forecast, read_plan
from tracker.rules.model import Order
from tracker.rules.text import capitalized, percent
from ui.controllers.forecasting import ForecastJob
from ui.kit import PlainTable, RichText, column, marked_up, theme, tooltip
from ui.session import Session

_MOST_ROWS = 200
_MILLISECONDS_AFTER_A_KEY = 250


class PlanOdds(QObject):
    """The forecast of one plan. It starts again a moment after the plan or the campaign changes."""

    changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self._runs = session, 0
        self.lines: list[str | Order] = []
        self.job: ForecastJob | None = None
        self.checked: CheckedPlan | None = None
        self.result: Forecast | None = None
        self.refusal = ""
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._start)

    @property
    def is_working(self) -> bool:
        return self.job is not None or self._soon.isActive()

    def play(self, lines: Sequence[str | Order], runs: int, *, at_once: bool = False) -> None:
        self.cancel()
        self.lines = [each for each in lines if not isinstance(each, str) or each.strip()]
        self._runs = runs
        self.checked, self.result, self.refusal = None, None, ""
        if self.lines:
            self._soon.start(0 if at_once else _MILLISECONDS_AFTER_A_KEY)
        self.changed.emit()

    def cancel(self) -> None:
        self._soon.stop()
        if self.job:
            self.job.cancel()
            self.job = None

    def _start(self) -> None:
        session = self._session
        self.job = ForecastJob(
            partial(read_plan, session.world, self.lines, session.selection), self._runs
        )
        self.job.read.connect(self._take_plan)
        self.job.estimated.connect(self._take_estimate)
        self.job.ended.connect(self._end)
        self.job.start()

    def _take_plan(self, job: ForecastJob, checked: CheckedPlan) -> None:
        if job is self.job:
            self.checked = checked
            self.changed.emit()

    def _take_estimate(self, job: ForecastJob, result: Forecast) -> None:
        if job is self.job and result.runs >= min(self._runs, FEWEST_RUNS):
            self.result = result
            self.changed.emit()

    def _end(self, job: ForecastJob, refusal: str) -> None:
        if job is self.job:
            self.job, self.refusal = None, refusal
            self.changed.emit()


class OddsDetails(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.summary = RichText("small-text")
        self.table = PlainTable("How each one ends", ["Name", *map(capitalized, ENDINGS)])
        self.table.setMinimumHeight(theme.px(208))
        self.table.horizontalHeader().setStretchLastSection(False)
        self.setLayout(column(self.summary, (self.table, 1)))

    def show_result(self, result: Forecast | None) -> None:
        *told, precision = result.summary() if result else [""]
        self.summary.say(f"{marked_up(' '.join(told))} {marked_up(precision, 'muted')}")
        names = list(result.shown_names.items())[:_MOST_ROWS] if result else []
        shares = [result.shares(key) for key, _ in names] if result else []
        self.table.fill(
            (name, *(percent(it) if it else "·" for it in each))
            for (_, name), each in zip(names, shares, strict=True)
        )
        for place, each in enumerate(shares):
            for ending, share in enumerate(each, 1):
                if result and (cell := self.table.item(place, ending)):
                    cell.setToolTip(tooltip(f"{share:.1%} ± {result.margin(share):.1%}"))
        measure = self.table.fontMetrics().horizontalAdvance
        widest = max((measure(name) for _, name in names), default=0)
        self.table.setColumnWidth(0, widest + theme.px(32))
        for place, heading in enumerate(ENDINGS):
            self.table.setColumnHidden(place + 1, not any(each[place] for each in shares))
            self.table.setColumnWidth(place + 1, max(measure(heading), theme.px(56)) + theme.px(20))

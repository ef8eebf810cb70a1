"""Two plans side by side, each played many times."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QPlainTextEdit,
    QProgressBar,
    QWidget,
)

from tracker.forecast.plans import Trial, read_plan
from tracker.forecast.tally import ENDINGS, Forecast
from tracker.rules.text.words import capital, percent, shortened
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.forecasting import ForecastJob, play_for_real
from ui.dialogs.base import Dialog
from ui.dialogs.forecast_chart import OutlookChart
from ui.kit.controls import Combo, Label, button, named
from ui.kit.layouts import STRETCH, column, row
from ui.kit.markup import marked_up, tooltip
from ui.kit.plain_table import PlainTable
from ui.kit.theme import GAP, theme
from ui.session import Session

_RUNS = (1_000, 10_000, 100_000)
_MOST_ROWS = 200


class PlanPanel(QFrame):
    stopped = Signal()

    def __init__(self, session: Session, title: str, hint: str, done: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        self._session, self._done = session, done
        self._trial: Trial | None = None
        self.job: ForecastJob | None = None
        self.result: Forecast | None = None
        self.lines = named(QPlainTextEdit(placeholderText=hint, tabChangesFocus=True), title)
        self.lines.setFixedHeight(theme.px(64))
        self.progress = named(QProgressBar(textVisible=False), f"{title}: progress")
        self.progress.setValue(0)
        self.state = Label(look="fault", wrap=True)
        self.summary = Label(wrap=True, rich=True)
        self.table = PlainTable(f"{title}: how it ends", ["Name", *map(capital, ENDINGS)])
        self.table.setMinimumHeight(theme.px(120))
        self.table.fill(())
        self.chart = OutlookChart()
        self._charted = Label(look="heading", wrap=True)
        self.do_it = button(
            "Do it", self._do_it, tip="Run this plan for real, with the campaign's own dice."
        )
        head = row(Label(title, "title"), STRETCH, self.do_it)
        parts = (head, self.lines, self.progress, self.state, self.summary)
        self.setLayout(column(*parts, (self.table, 3), self._charted, (self.chart, 2)))
        self.state.hide()
        self.do_it.setEnabled(False)
        self.table.itemSelectionChanged.connect(self._show_chart)
        self.lines.textChanged.connect(partial(self._go_stale, "The plan has changed."))
        session.watch(Changed.WORLD, self._campaign_changed)

    def run(self, runs: int) -> None:
        self.cancel()
        self._trial = self.result = None
        self.state.say("")
        self.summary.setText("")
        self.table.setRowCount(0)
        self.progress.setRange(0, runs)
        self.progress.setValue(0)
        self.do_it.setEnabled(False)
        self._show_chart()
        if lines := [line for line in self.lines.toPlainText().splitlines() if line.strip()]:
            self.job = ForecastJob(
                partial(read_plan, self._session.world, lines, self._session.selection), runs
            )
            self.job.read.connect(self._plan_read)
            self.job.estimated.connect(self._show)
            self.job.ended.connect(self._ended)
            self.job.start()

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None
            self.stopped.emit()

    def _campaign_changed(self) -> None:
        self._go_stale("The campaign has changed.")

    def _go_stale(self, why: str) -> None:
        if self.job or self.result:
            self.cancel()
            self.do_it.setEnabled(False)
            self.state.say(f"Stale. {why} Forecast again.")

    def _is_current(self) -> bool:
        return self.job is not None and self.sender() is self.job

    def _plan_read(self, trial: Trial) -> None:
        if self._is_current():
            self._trial = trial
            self.do_it.setEnabled(trial.plan is not None)

    def _ended(self, reason: str) -> None:
        if self._is_current():
            self.job = None
            self.state.say(reason)
            self.stopped.emit()

    def _show(self, result: Forecast) -> None:
        if not self._is_current():
            return
        self.result = result
        self.progress.setValue(result.runs)
        *told, precision = result.summary()
        headlines = (f"<b>{marked_up(line)}</b>" for line in told[:2])
        lines = (*headlines, *map(marked_up, told[2:]), marked_up(precision, "muted"))
        self.summary.setText("<br>".join(lines))
        names = list(result.names.items())[:_MOST_ROWS]
        self.table.fill(
            (
                shortened(name, 18),
                *(percent(share) if share else "·" for share in result.shares(who)),
            )
            for who, name in names
        )
        for place, (who, name) in enumerate(names):
            for ending, share in enumerate(result.shares(who), 1):
                if cell := self.table.item(place, ending):
                    cell.setToolTip(tooltip(f"{name}: {share:.1%} ± {result.margin(share):.1%}"))
        self._show_chart()

    def _show_chart(self) -> None:
        if self.result is None:
            self._charted.setText("")
            self.chart.show_course([], 0)
            return
        everyone = list(self.result.names)
        chosen = [everyone[index.row()] for index in self.table.selectionModel().selectedRows()]
        title = (
            self.result.names[chosen[0]] if chosen else "Everyone (choose a row for one character)"
        )
        self._charted.setText(title)
        self.chart.show_course(self.result.course(chosen or everyone), self.result.step)

    def _do_it(self) -> None:
        if self._trial and play_for_real(self._session, self._trial, self.state.say):
            self._done()


class ForecastDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers, lines: list[str]) -> None:
        super().__init__(window, control, "Forecast")
        self.plans = (
            PlanPanel(
                self.session, "Plan A", "A command a line, like:\ntravel all 6d", self.accept
            ),
            PlanPanel(
                self.session,
                "Plan B",
                "Another plan to compare, like:\nstores water=40\ntravel all 6d",
                self.accept,
            ),
        )
        self.plans[0].lines.setPlainText("\n".join(lines))
        self.runs = Combo("Runs", ((f"{runs:,} runs", runs) for runs in _RUNS))
        about = Label(
            "Played on copies, with other dice than yours. Ctrl+Enter forecasts again.",
            "muted",
            wrap=True,
        )
        body = column(
            (row(*((plan, 1) for plan in self.plans), spacing=3 * GAP), 1),
            row((about, 1), self.runs),
        )
        self.arrange(
            body,
            (1280, 680),
            ("Cancel the runs", self.cancel),
            ("Forecast", self.run),
            close="Close",
        )
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.run)
        for plan in self.plans:
            plan.stopped.connect(self._offer_cancel)
        self.finished.connect(self.cancel)
        self.plans[0].lines.setFocus()
        self.run()

    def run(self) -> None:
        for plan in self.plans:
            plan.run(self.runs.currentData())
        self._offer_cancel()

    def _offer_cancel(self) -> None:
        self.buttons["Cancel the runs"].setEnabled(any(plan.job for plan in self.plans))

    def cancel(self) -> None:
        for plan in self.plans:
            plan.cancel()

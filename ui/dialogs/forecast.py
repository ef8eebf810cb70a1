"""Two plans side by side, each played many times."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QPlainTextEdit,
    QProgressBar,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from tracker.forecast.comparison import comparison
from tracker.forecast.plans import CheckedPlan, read_plan
from tracker.forecast.tally import ENDINGS, Forecast
from tracker.language.writing import write_line
from tracker.rules.spec.names import short_name
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import capitalized, percent, shortened
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.forecasting import ForecastJob, play_for_real
from ui.dialogs.base import Dialog
from ui.dialogs.forecast_chart import OutlookChart
from ui.dialogs.travel_form import TravelForm
from ui.kit.controls import Combo, Label, button, check_box, named
from ui.kit.layouts import STRETCH, column, frame, row
from ui.kit.markup import marked_up, tooltip
from ui.kit.plain_table import PlainTable
from ui.kit.theme import GAP, theme

_RUNS = (1_000, 10_000, 100_000)
_MOST_ROWS = 200


class PlanPanel(QFrame):
    stopped = Signal()

    estimated = Signal()

    def __init__(self, control: Controllers, title: str, done: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        session = self._session = control.session
        self._done, hint = done, "A command a line, like:\nstores water=40\ntravel allies 6d"
        self.form = TravelForm(control)
        self.as_lines = check_box("As lines")
        self.as_lines.setAccessibleName(f"{title} as lines")
        self._trial: CheckedPlan | None = None
        self.job: ForecastJob | None = None
        self.result: Forecast | None = None
        self.lines = named(QPlainTextEdit(placeholderText=hint, tabChangesFocus=True), title)
        self.lines.setFixedHeight(theme.px(64))
        self.progress = named(QProgressBar(textVisible=False), f"{title}: progress")
        self.progress.setValue(0)
        self.state = Label(look="fault", wrap=True)
        self.summary = Label(wrap=True, rich=True)
        self.table = PlainTable(f"{title}: how it ends", ["Name", *map(capitalized, ENDINGS)])
        self.table.setMinimumHeight(theme.px(130))
        self.table.fill(())
        self.chart = OutlookChart()
        self._charted = Label(look="heading")
        self.do_it = button(
            "Do it", self._do_it, tip="Run this plan for real, with the campaign's own dice."
        )
        head = row(Label(title, "title"), STRETCH, self.as_lines, self.do_it)
        self.setLayout(column(head, self.form, self.lines, STRETCH))
        self.views = named(QTabBar(drawBase=False), f"{title}: chart or table")
        pages = QStackedWidget()
        for name, page in (("Day by day", self.chart), ("How each one ends", self.table)):
            self.views.addTab(name)
            pages.addWidget(page)
        self.views.currentChanged.connect(pages.setCurrentIndex)
        tabs = row(self.views, STRETCH, self._charted)
        self.results = frame(column(self.progress, self.state, self.summary, tabs, (pages, 1)))
        """The dialog puts it under the plan, level with the other's."""
        self.state.hide()
        self.lines.hide()
        self.form.outlook.hide()
        self.as_lines.toggled.connect(self._show_lines)
        self.form.changed.connect(self._replan)
        self._soon = QTimer(self, singleShot=True, interval=300)
        self._runs = _RUNS[0]
        self._soon.timeout.connect(lambda: self.run(self._runs))
        self.do_it.setEnabled(False)
        self.table.itemSelectionChanged.connect(self._show_chart)
        self.lines.textChanged.connect(partial(self._go_stale, "The plan has changed."))
        session.watch(Changed.WORLD, self._campaign_changed)

    def _written(self) -> list[str]:
        return [write_line(self._session.world, order) for order in self.form.orders()]

    def _show_lines(self, shown: bool) -> None:
        with suppress(Refused):
            self.lines.setPlainText("\n".join(self._written()))
        self.lines.setVisible(shown)
        self.form.setVisible(not shown)
        self._replan()

    def _replan(self) -> None:
        self._go_stale("The plan has changed.")
        self._soon.start()

    def run(self, runs: int) -> None:
        self.cancel()
        self._runs = runs
        self._trial = self.result = None
        self.state.say("")
        self.summary.setText("")
        self.table.setRowCount(0)
        self.progress.setRange(0, runs)
        self.progress.setValue(0)
        self.do_it.setEnabled(False)
        self._show_chart()
        try:
            typed = self.as_lines.isChecked()
            lines = self.lines.toPlainText().splitlines() if typed else self._written()
        except Refused as refusal:
            self.state.say(str(refusal))
            return
        if lines := [line for line in lines if line.strip()]:
            self.job = ForecastJob(
                partial(read_plan, self._session.world, lines, self._session.selection), runs
            )
            self.job.read.connect(self._plan_read)
            self.job.estimated.connect(self._show)
            self.job.ended.connect(self._ended)
            self.job.start()

    def cancel(self) -> None:
        self._soon.stop()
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
            self.estimated.emit()

    def _plan_read(self, job: ForecastJob, trial: CheckedPlan) -> None:
        if job is self.job:
            self._trial = trial
            self.do_it.setEnabled(trial.plan is not None)

    def _ended(self, job: ForecastJob, reason: str) -> None:
        if job is self.job:
            self.job = None
            self.state.say(reason)
            self.stopped.emit()

    def _show(self, job: ForecastJob, result: Forecast) -> None:
        if job is not self.job:
            return
        self.result = result
        self.progress.setValue(result.runs)
        *told, precision = result.summary()
        self.estimated.emit()
        headlines = (f"<b>{marked_up(line)}</b>" for line in told[:2])
        lines = (*headlines, *map(marked_up, told[2:]), marked_up(precision, "muted"))
        self.summary.setText("<br>".join(lines))
        names = list(result.shown_names.items())[:_MOST_ROWS]
        self.table.fill(
            (
                short_name(name, 18),
                *(percent(share) if share else "·" for share in result.shares(character)),
            )
            for character, name in names
        )
        for place, (character, name) in enumerate(names):
            for ending, share in enumerate(result.shares(character), 1):
                if cell := self.table.item(place, ending):
                    cell.setToolTip(tooltip(f"{name}: {share:.1%} ± {result.margin(share):.1%}"))
        self._show_chart()

    def _show_chart(self) -> None:
        if self.result is None:
            self._charted.setText("")
            self.chart.show_course([], 0)
            return
        everyone = list(self.result.shown_names)
        chosen = [everyone[index.row()] for index in self.table.selectionModel().selectedRows()]
        title = shortened(self.result.names[chosen[0]], 24) if chosen else "Everyone"
        self._charted.setText(title)
        self.chart.show_course(self.result.shares_over_time(chosen or everyone), self.result.step)

    def _do_it(self) -> None:
        if not self.as_lines.isChecked():
            self.form.remember()
        if self._trial and play_for_real(self._session, self._trial, self.state.say):
            self._done()


class ForecastDialog(Dialog):
    def __init__(
        self, window: QWidget, control: Controllers, plan: list[str] | dict[str, str]
    ) -> None:
        """The plan is lines, or a travel form's texts. Plan B starts as a copy."""
        super().__init__(window, control, "Forecast")
        self.plans = [PlanPanel(control, title, self.accept) for title in ("Plan A", "Plan B")]
        self.verdict = Label(look="title", wrap=True)
        grid = QGridLayout()
        grid.setHorizontalSpacing(4 * GAP)
        grid.setRowStretch(1, 1)
        for place, panel in enumerate(self.plans):
            grid.addWidget(panel, 0, place)
            grid.addWidget(panel.results, 1, place)
            grid.setColumnStretch(place, 1)
            panel.estimated.connect(self._compare)
            if isinstance(plan, dict):
                panel.form.fill(plan)
            else:
                panel.as_lines.setChecked(True)
                panel.lines.setPlainText("\n".join(plan))
        self.runs = Combo("Runs", ((f"{runs:,} runs", runs) for runs in _RUNS))
        self.runs.setToolTip(tooltip("Played on copies, with other dice than yours."))
        body = column(row((self.verdict, 1), self.runs), (grid, 1))
        self.arrange(
            body,
            (1320, 900),
            ("Cancel the runs", self.cancel),
            ("Forecast", self.run),
            close="Close",
        )
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.run)
        for panel in self.plans:
            panel.stopped.connect(self._offer_cancel)
            panel.estimated.connect(self._offer_cancel)
        self.finished.connect(self.cancel)
        (self.plans[1].form if isinstance(plan, dict) else self.plans[0].lines).setFocus()
        self.run()

    def run(self) -> None:
        for plan in self.plans:
            plan.run(self.runs.currentData())
        self._offer_cancel()

    def _compare(self) -> None:
        first, second = (None if each.state.text() else each.result for each in self.plans)
        self.verdict.setText(comparison(first, second) if first and second else " ")

    def _offer_cancel(self) -> None:
        self.buttons["Cancel the runs"].setEnabled(any(plan.job for plan in self.plans))

    def cancel(self) -> None:
        for plan in self.plans:
            plan.cancel()

"""The dialog that lets time pass, after showing what that is likely to do."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.forecast import HORIZON_DAYS, RISK, comparison, trip_course, trip_verdict
from tracker.results import short_names
from tracker.rules.engine import Abandon, Begin, PlayOut, write_line
from tracker.rules.model import Order
from tracker.rules.queries import unfinished_trip
from tracker.rules.text import Refused, count_with_noun, join_words
from tracker.trips import longest_trips
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.pass_time.chart import OutlookChart
from ui.dialogs.pass_time.comparing import PLANS, PlansTable
from ui.dialogs.pass_time.form import TimeForm
from ui.dialogs.pass_time.odds import OddsDetails, PlanOdds
from ui.dialogs.stores import StoresDialog
from ui.kit import (
    EDGE,
    GAP,
    STRETCH,
    Background,
    Combo,
    Label,
    button,
    check_box,
    column,
    frame,
    named,
    row,
    scrolling,
    theme,
)
from ui.session import refusals_to

_RUNS = (1_000, 10_000, 100_000)
_GO = "Pass the time"


class PassTime(Dialog):
    def __init__(self, window: QWidget, control: Controllers, way: str = "") -> None:
        super().__init__(window, control, "Pass time")
        self.form, self.details = TimeForm(control), OddsDetails()
        self.encounter = self.form.arrival.encounter
        self.odds = [PlanOdds(self, self.session) for _ in PLANS]
        self._saved: dict[int, tuple[dict[str, str], str | None]] = {}
        """For each plan, the texts of the form, and its commands if it is written as commands."""
        self._shown, self._is_switching = 0, False
        self._summaries: list[list[str]] = [[] for _ in PLANS]
        self.verdict, self.reasons = Label(look="title", wrap=True), Label(look="muted", wrap=True)
        self.chart, self.plans = OutlookChart(), PlansTable()
        self.better, self.farthest = Label(wrap=True), Label(wrap=True)
        self.compare = button("Keep this plan to compare", self._compare, "link")
        self.how_far = button("How far can we go?", self._find_out_how_far, "link")
        self.show_details = button("Details", self._show_odds, "link")
        self.show_details.setCheckable(True)
        self.runs = Combo("Runs", ((f"{runs:,} runs", runs) for runs in _RUNS))
        self.as_commands = check_box("Write the plan as commands")
        self.commands = named(QPlainTextEdit(tabChangesFocus=True), "Commands")
        self.commands.setFixedHeight(theme.px(88))
        self.search = Background(self)
        self._arrange()
        self.form.changed.connect(self._replan)
        self.form.abandon.clicked.connect(lambda: self.finish(control.play.act(Abandon())))
        self.form.supplies.count_stores.clicked.connect(
            lambda: StoresDialog(self, control, with_rations=False).show()
        )
        self.commands.textChanged.connect(self._replan)
        self.as_commands.toggled.connect(self._write_as_commands)
        self.runs.currentIndexChanged.connect(self._replan_both)
        self.plans.itemSelectionChanged.connect(self._switch_plan)
        self.search.progressed.connect(self._show_search)
        for each in self.odds:
            each.changed.connect(self._show_odds)
            self.finished.connect(each.cancel)
        self.finished.connect(self.search.cancel)
        self.session.watch(Changed.WORLD, self._replan_both)
        usual = "resume" if unfinished_trip(self.session.world) else "wait"
        self.form.fill({"way": "sleep" if way == "camp" else way or usual})
        (self.form.way if self.form.length.isHidden() else self.form.length).setFocus()
        self.form.length.selectAll()

    def _arrange(self) -> None:
        options = row(self.as_commands, STRETCH, self.runs)
        self._details_page = frame(
            column(options, self.commands, self.form.outlook, (self.details, 1))
        )
        self._picture_page = frame(column(self.chart, STRETCH))
        head = row(Label("How it is likely to go", "heading"), STRETCH, self.show_details)
        story = column(
            *(head, self.verdict, self.reasons, (self._picture_page, 1), (self._details_page, 1)),
            spacing=GAP + 4,
        )
        story.setContentsMargins(EDGE, EDGE, EDGE, 0)
        links = row(self.compare, STRETCH, self.how_far)
        foot = column(self.farthest, self.better, self.plans, links, margin=EDGE)
        beside = frame(column((scrolling(story), 1), foot, spacing=0), "beside")
        self.arrange(column(self.form), (1040, 680), (_GO, self._pass_time), beside=beside)
        for each in (self.plans, self.commands, self.better):
            each.hide()

    def _lines(self) -> Sequence[str | Order]:
        if self.as_commands.isChecked():
            return self.commands.toPlainText().splitlines()
        try:
            return [*self._orders(), *([PlayOut()] if self.encounter.currentData() else [])]
        except Refused:
            return []  # The form says what is wrong.

    def _orders(self) -> list[Order]:
        encounter = self.encounter.currentData()
        return [*self.form.orders(), *([Begin(encounter)] if encounter else [])]

    def _replan(self) -> None:
        if not self._is_switching:
            self.search.cancel()
            self.farthest.say("")
            self.fault.say("")
            self.odds[self._shown].play(self._lines(), self.runs.currentData())

    def _replan_both(self) -> None:
        other = self.odds[1 - self._shown]
        other.play(other.lines, self.runs.currentData())
        self._replan()

    def _write_as_commands(self, is_on: bool) -> None:
        with suppress(Refused):
            orders = self.form.orders()
            self.commands.setPlainText(
                "\n".join(write_line(self.session.world, it) for it in orders)
            )
        self.commands.setVisible(is_on)
        self.form.setEnabled(not is_on)
        self._replan()

    def _compare(self) -> None:
        self.plans.show()
        self.compare.hide()
        self.plans.choose(1)
        self._replan()

    def _switch_plan(self) -> None:
        if (index := self.plans.chosen) < 0:
            return
        commands = self.commands.toPlainText() if self.as_commands.isChecked() else None
        self._saved[self._shown] = self.form.texts, commands
        texts, commands = self._saved.get(index, self._saved[self._shown])
        self._shown, self._is_switching = index, True
        self.form.fill(texts)
        self.as_commands.setChecked(commands is not None)
        self.commands.setPlainText(commands or "")
        self._is_switching = False
        self._show_odds()

    def _show_odds(self) -> None:
        in_detail, odds = self.show_details.isChecked(), self.odds[self._shown]
        self._details_page.setVisible(in_detail)
        self._picture_page.setVisible(not in_detail)
        self.show_details.relabel("Back to the picture" if in_detail else "Details")
        if in_detail:
            self.details.show_result(odds.result)
        self._show_verdict(odds)
        as_commands = self.as_commands.isChecked()
        self.form.outlook.setVisible(not as_commands)
        self.how_far.setVisible(self.form.way.text() == "travel" and not as_commands)
        label = "Do these commands" if as_commands else self.form.button_text()
        if self.encounter.currentData() and not as_commands:
            label += ", then fight"
        self._summaries[self._shown] = ["as commands"] if as_commands else self.form.summaries
        if not self.plans.isHidden():
            label = f"{PLANS[self._shown]}: {label}"
            first, second = results = [each.result for each in self.odds]
            self.better.say(comparison(first, second) if first and second else "")
            self.plans.show_plans(self._summaries, results, self.session.world.elapsed)
        self.buttons[_GO].relabel(label)
        self.buttons[_GO].setEnabled(not as_commands or bool(odds.checked and odds.checked.plan))

    def _show_verdict(self, odds: PlanOdds) -> None:
        """Leave the last picture in place while the next is worked out, so that nothing jumps."""
        result = odds.result
        if result:
            world = self.session.world
            verdict, reasons = trip_verdict(result, world)
            self.verdict.say(verdict)
            self.reasons.say(
                f"{reasons} Still working…".strip() if odds.is_working else reasons or " "
            )
            self.chart.show_course(trip_course(result, world, short_names(world)))
        elif odds.is_working:
            self.verdict.say("Working out the odds…")
            self.reasons.say(" ")
        else:
            self.verdict.say("No odds yet")
            self.reasons.say(odds.refusal)
            self.chart.show_course(None)

    def _find_out_how_far(self) -> None:
        with refusals_to(self.fault.say):
            work = partial(longest_trips, self.session.world, self.form.choices())
            self.search.run(work, self._show_how_far, self.fault.say)

    def _show_search(self, percent_done: int) -> None:
        if self.search.working:
            self.farthest.say(f"Working out how far… {percent_done}%")

    def _show_how_far(self, longest: dict[str, int]) -> None:
        answers = [
            f"{count_with_noun(days, 'day')}{' or more' if days == HORIZON_DAYS else ''}"
            + (f" on {ration} rations" if len(longest) > 1 else "")
            for ration, days in longest.items()
        ]
        self.farthest.say(
            f"The chance of a PC's death stays under {RISK:.0%} for {join_words(answers)}."
        )

    def _pass_time(self) -> None:
        checked = self.odds[self._shown].checked
        with refusals_to(self.fault.say):
            typed = checked and checked.plan if self.as_commands.isChecked() else None
            orders = typed.orders if typed else self._orders()
            self.form.remember()
            self.finish(self.control.trips.pass_time(orders, self.fault.say))

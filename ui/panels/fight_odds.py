"""The forecast of a fight, which takes the character panel's place while it is shown."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from tracker.forecast import (
    Forecast,
    Resizing,
    fight_plan,
    fighters_in,
    foes_by_name,
    resizings,
    unarmed_in,
    vehicles_left_out,
)
from tracker.rules.engine import PlayOut
from tracker.rules.model import Character, Ids, Order, Plan
from tracker.rules.queries import TACTICS
from tracker.rules.spec import members_by_encounter
from tracker.rules.text import count_with_noun, join_words, percent, shortened
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.pass_time.odds import PlanOdds
from ui.kit import (
    EDGE,
    GAP,
    RIGHT,
    STRETCH,
    ActionButton,
    Button,
    ChoiceRow,
    Label,
    button,
    clear_layout,
    column,
    frame,
    play_button,
    row,
    scrolling,
    theme,
    tooltip,
)
from ui.panels.fight_choices import FightChoices

_RUNS, _RUNS_FOR_A_SIZE, _MOST_LISTED = 1_000, 200, 12
_ROUNDS = (("1 round", "1"), ("2", "2"), ("3", "3"), ("5", "5"))


class _OddsTable(QFrame):
    """Rows that each have a name or a button, and then some numbers."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(GAP // 2)
        self._grid.setHorizontalSpacing(GAP + 4)
        self._grid.setColumnStretch(0, 1)

    def lay_out(self, headings: Sequence[str], firsts: Sequence[QWidget]) -> list[list[Label]]:
        """Replace the rows, and return the labels for each row's numbers."""
        clear_layout(self._grid)
        top = [Label(each, "heading") for each in headings]
        numbers = [[Label("…", "small-text") for _ in headings[1:]] for _ in firsts]
        for place, (first, cells) in enumerate(
            zip((top[0], *firsts), (top[1:], *numbers), strict=True)
        ):
            self._grid.addWidget(first, place, 0)
            for at, cell in enumerate(cells, 1):
                cell.setAlignment(RIGHT)
                cell.setMinimumWidth(theme.px(44))
                self._grid.addWidget(cell, place, at)
        self.setVisible(bool(firsts))
        return numbers


class FightOdds(QFrame):
    def __init__(
        self, control: Controllers, actions: Mapping[str, QAction], close: Callable[[], None]
    ) -> None:
        super().__init__()
        self._control, self._session = control, control.session
        self.encounter = ""
        self.odds, self.size_odds = PlanOdds(self, self._session), PlanOdds(self, self._session)
        self.sizes: list[tuple[Resizing, Button, list[Label]]] = []
        self.fates: dict[Ids, list[Label]] = {}
        """The chances of each PC, and of the NPC allies together."""
        self._sizes_done = 0
        self.title, self.chance = Label(look="title", wrap=True), Label(look="banner")
        self.verdict, self.cost = Label(look="strong", wrap=True), Label(look="caption", wrap=True)
        self.warning, self.count = Label(look="doubt", wrap=True), Label(look="caption")
        self.tactics = Label(TACTICS, "caption", wrap=True)
        self.choices, self._fates, self._sizes = FightChoices(), _OddsTable(), _OddsTable()
        self.begin = play_button("Begin the encounter", self._begin, "primary")
        self.begin.setProperty("isMain", True)
        self.play_out = ActionButton(actions["play_out"])
        self.play_out.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.rounds = ChoiceRow("Rounds to play", _ROUNDS)
        self.play_rounds = play_button("Play", self._play_some_rounds)
        self._some_rounds = frame(
            row(Label("Or only", "caption"), (self.rounds, 1), self.play_rounds)
        )
        self.rounds.setText("1")
        self._arrange(close)
        self.choices.changed.connect(self._play)
        self.odds.changed.connect(self._show_odds)
        self.size_odds.changed.connect(self._show_a_size)
        self._session.watch(Changed.WORLD, self._follow_the_campaign)

    def _arrange(self, close: Callable[[], None]) -> None:
        words = column(STRETCH, self.verdict, self.cost, STRETCH, spacing=0)
        well = frame(row(self.chance, (words, 1), margin=GAP + 4, spacing=GAP + 4), "well")
        well.setMinimumHeight(theme.px(80))
        how = play_button(
            "How they fight", lambda: self.tactics.setVisible(self.tactics.isHidden()), "link"
        )
        details = column(
            *(self.warning, self._fates, self.choices, self._sizes),
            *(row(self.count, STRETCH, how), self.tactics, STRETCH),
            spacing=EDGE,
        )
        heading = row((self.title, 1), button("Close", close, "plain", "Esc, or choose a row"))
        parts = heading, well, (scrolling(details), 1), self.begin, self.play_out, self._some_rounds
        self.setLayout(column(*parts, margin=EDGE, spacing=GAP + 4))
        self.tactics.hide()

    def _play_some_rounds(self) -> None:
        self._control.play.submit(PlayOut(int(self.rounds.text())))

    def open_for(self, encounter: str, *, is_new: bool = True) -> None:
        world = self._session.world
        encounters = members_by_encounter(world.characters)
        self.encounter = encounter if encounter in encounters else ""
        self.title.setText(self.encounter or "This fight")
        self.begin.setVisible(bool(self.encounter))
        self.play_out.setVisible(world.fight is not None and not self.encounter)
        self._some_rounds.setVisible(not self.play_out.isHidden())
        unarmed = join_words(unarmed_in(world, self.encounter), most=8)
        vehicles = join_words(vehicles_left_out(world, self.encounter), most=8)
        remedy = "Add latecomers" if world.fight else "Start a fight"
        warnings = (
            vehicles and f"The odds leave out {vehicles}. To count them, choose {remedy} first.",
            unarmed and f"These have no weapon, so the odds may be far off: {unarmed}.",
        )
        self.warning.say(" ".join(filter(None, warnings)))
        waves = [each for each in encounters if each != self.encounter]
        self.choices.offer(foes_by_name(world, self.encounter), waves, is_new=is_new)
        self.choices.surprised.setVisible(bool(self.encounter))
        self._list_the_party(fighters_in(world, self.encounter))
        self._play()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.odds.cancel()
            self.size_odds.cancel()

    def _follow_the_campaign(self) -> None:
        if self.isVisible():
            self.open_for(self.encounter, is_new=Changed.CAMPAIGN in self._session.change.what)

    def _plan(self) -> list[Order]:
        choices = self.choices
        world, surprised = self._session.world, choices.surprised.currentData()
        return fight_plan(world, self.encounter, choices.left_out, choices.wave, surprised)

    def _play(self) -> None:
        left_out = self.choices.left_out
        self.size_odds.cancel()
        self._offer_sizes(resizings(self._session.world, self.encounter, left_out))
        has_foes = not self.choices.boxes or any(
            it.isChecked() for it in self.choices.boxes.values()
        )
        self.begin.relabel("Begin with the ticked foes" if left_out else "Begin the encounter")
        self.begin.setEnabled(has_foes)
        self.odds.play(self._plan() if has_foes else (), _RUNS, at_once=True)

    def _begin(self) -> None:
        self._control.fighting.begin(
            self.encounter, self.choices.left_out, self.choices.surprised.currentData()
        )

    def _list_the_party(self, fighters: Sequence[Character]) -> None:
        pcs = [each for each in fighters if each.role == "pc"][:_MOST_LISTED]
        names: dict[Ids, str] = {(each.id,): each.name for each in pcs}
        if npcs := [each for each in fighters if each.role == "npc"]:
            name = npcs[0].name if len(npcs) == 1 else f"Each of {len(npcs):,} NPC allies"
            names[tuple(each.id for each in npcs)] = name
        labels = [Label(each, "small-text", wrap=True) for each in names.values()]
        cells = self._fates.lay_out(("The party", "Falls", "Dying", "Dies"), labels)
        self.fates = dict(zip(names, cells, strict=True))

    def _offer_sizes(self, sizes: Sequence[Resizing]) -> None:
        buttons = [
            play_button(
                f"Make it {shortened(each.squad, 20)} ×{each.size}",
                partial(self._control.play.submit, Plan(each.orders)),
                "row-link",
                f"Have {each.size} instead of {each.present_size}.",
            )
            for each in sizes
        ]
        cells = self._sizes.lay_out(("Fewer or more foes", "Party wins", "A PC dies"), buttons)
        self.sizes, self._sizes_done = list(zip(sizes, buttons, cells, strict=True)), 0

    def _show_odds(self) -> None:
        odds, result = self.odds, self.odds.result
        if result is None or not result.fights.played:
            self.chance.say("")
            self.verdict.setText(
                odds.refusal or ("Playing it out…" if odds.lines else "Tick a foe.")
            )
            self.cost.say("")
            self.count.setText("")
            for cell in (each for cells in self.fates.values() for each in cells):
                cell.setText("…")
            return
        self.chance.say(percent(result.fights.winners["allies"] / result.runs))
        self.verdict.setText("chance that the party wins")
        self.cost.say(self._cost_of(result))
        counts = result.fights.falls, result.fights.dying, result.deaths_by_character
        for ids, cells in self.fates.items():
            for cell, runs in zip(cells, counts, strict=True):
                share = sum(runs[each] for each in ids) / len(ids) / result.runs
                cell.setText(percent(share) if share else "–")
        self.count.setText(f"From {result.runs:,} fights" + (" so far" if odds.is_working else ""))
        if result.runs >= _RUNS_FOR_A_SIZE / 2 and not self.size_odds.is_working:
            self._try_the_next_size()

    def _cost_of(self, result: Forecast) -> str:
        length = f"About {count_with_noun(result.fights.usual_rounds, 'round')}"
        length += " after the wave" if self.choices.wave else ""
        if result.fights.winners[""] > result.runs / 2:
            length = "Usually neither side wins"
        deaths = percent(result.pc_deaths / result.runs)
        return f"{length} · " + (
            f"{deaths} chance that a PC dies" if result.pc_deaths else "no PC dies"
        )

    def _try_the_next_size(self) -> None:
        if self._sizes_done < len(self.sizes):
            orders = *self.sizes[self._sizes_done][0].orders, *self._plan()
            self.size_odds.play(orders, _RUNS_FOR_A_SIZE, at_once=True)

    def _show_a_size(self) -> None:
        odds = self.size_odds
        if self._sizes_done >= len(self.sizes) or not (odds.result or odds.refusal):
            return
        cells, result = self.sizes[self._sizes_done][2], odds.result
        if result and not odds.refusal:
            counts = result.fights.winners["allies"], result.pc_deaths
            for cell, count in zip(cells, counts, strict=True):
                cell.setText(percent(count / result.runs))
        else:
            for cell in cells:
                cell.setText("–")
                cell.setToolTip(tooltip(odds.refusal))
        if not odds.is_working:
            self._sizes_done += 1
            self._try_the_next_size()

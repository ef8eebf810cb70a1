"""The card that asks for the awaited roll, or for the same roll of several characters."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from tracker.rules.engine import named_adjustments, usual_adjustments
from tracker.rules.model import NOBODY, Adjust, Answer, Pending, Roll, World
from tracker.rules.queries import MOST_OWED, early_result, rolls_owed
from tracker.rules.text import shortened
from tracker.rules.wording import describe_sum, say
from ui.controllers.bundle import Controllers
from ui.kit import (
    GAP,
    Flow,
    Label,
    Token,
    TokenWidget,
    announce,
    column,
    frame,
    play_button,
    row,
    set_look,
)
from ui.models.tokens import token_of
from ui.panels.questions.adjusting import ClauseButtons, ModifierBar
from ui.panels.questions.boxes import RollRows, TotalBox
from ui.panels.questions.words import RollWords, roller_name, words_for_a_group, words_for_one

_LONGEST_SO_FAR, _LONGEST_TOTAL_ON_A_BUTTON = 240, 4


def _is_only_adjusted(before: Pending, now: Pending) -> bool:
    """Return whether the same roll is awaited, and an adjustment was made or undone."""
    is_the_same = (before.roll.key, before.made) == (now.roll.key, now.made)
    return is_the_same and (before.roll.adjustments, before.adjusted) != (
        now.roll.adjustments,
        now.adjusted,
    )


class RollControls(QFrame):
    answered = Signal(bool)
    """Says that the awaited roll has been answered, and whether with a typed total."""
    grew = Signal()

    def __init__(self, control: Controllers, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self.setAccessibleName("Awaited roll")
        self._session, self._play = control.session, control.play
        self._pending: Pending | None = None
        self._written = 0
        """How long the journal was when the roll was asked for."""
        self._owed: list[Roll] = []
        self._token, self._box, self.group = TokenWidget(32), TotalBox(5), RollRows()
        self.title, self.need = Label(look="headline", wrap=True), Label(look="title")
        self.sum, self.advice, self.so_far = (Label(look="caption", wrap=True) for _ in range(3))
        self.warning, self.fault = Label(look="doubt", wrap=True), Label(look="fault", wrap=True)
        self.use = play_button("Use", self.answer, "primary", "Or press Enter.")
        self.roll = play_button("Roll for me", self._roll)
        self.decline = play_button("No", lambda: self._decline(0), tip="Or press N.")
        self.roll_all = play_button("Roll everything for me", actions["roll_all"].trigger, "link")
        self.stop = play_button("Stop the clock", actions["stop"].trigger, "link")
        self.roll_all.setToolTip(actions["roll_all"].toolTip())
        self._links = frame(Flow(self.roll_all, self.stop, gap=2 * GAP))
        self.reminders = Label(look="caption", wrap=True)
        self.modifier = play_button("Modifier", self._toggle_modifiers, "link", "Add to this roll.")
        self.modifiers, self.clauses = ModifierBar(self._adjust), ClauseButtons(self._adjust)
        self._wants_modifiers = False
        self._arrange()
        self.group.adjusted.connect(self._adjust)
        self._box.returnPressed.connect(self.answer)
        self._box.textChanged.connect(self._show_buttons)
        self.group.typed.connect(self._show_buttons)
        self.group.entered.connect(self._go_on_from)
        self.group.left.connect(self._save_early)
        self.group.declined.connect(self._decline)
        actions["roll_all"].triggered.connect(lambda: self.answered.emit(False))

    @property
    def entries(self) -> list[TotalBox]:
        return [each.box for each in self.group.rows] or [self._box]

    @property
    def boxes(self) -> list[tuple[Roll, TotalBox]]:
        """Each roll that is asked for, with its box."""
        return list(zip(self._owed, self.entries, strict=False))

    def is_unsaved(self, place: int) -> bool:
        """Return whether the box at this place has text that the campaign does not hold."""
        saved = self.group.rows[place].saved if self.group.rows else ""
        return self.entries[place].text().strip() not in ("", saved)

    @property
    def needs_all_the_room(self) -> bool:
        return bool(self.group.rows) and not self.modifiers.isHidden()

    @property
    def total(self) -> TotalBox:
        """The box of the roll whose turn it is."""
        return self.entries[0]

    def text(self) -> str:
        """Return what the card asks, as plain text."""
        labels = [self.title, self.sum, self.need]
        labels += (it for each in self.group.rows for it in (each.name, each.sum, each.need))
        labels += (self.advice, self.warning, self.so_far, self.reminders, self.fault)
        return "\n".join(filter(None, (each.text() for each in labels)))

    def follow(self, world: World) -> None:
        before, pending = self._pending, world.pending
        if pending is before:
            return
        self._pending = pending
        written, self._written = self._written, len(self._session.journal)
        self.fault.say("")
        if pending is None:
            self._owed = []
            self._box.clear()
            self.group.set_count(0)
        elif (
            before and written == len(self._session.journal) and _is_only_adjusted(before, pending)
        ):
            typed = self.total.text()
            self._ask(world, is_new=False)
            self.total.setText(typed)
        elif before and before.roll is pending.roll and before.kept != pending.kept:
            self._show_early_results(world, before)
        else:
            self._ask(world)

    def answer(self) -> None:
        """Give the totals that are typed. If none is, have the awaited roll rolled."""
        is_any_new = any(each.box.text().strip() != each.saved for each in self.group.rows[1:])
        if self._save_all_early():
            if (typed := self.total.text().strip()) or not is_any_new:
                self._give(Answer(typed or None))
            else:
                self.total.setFocus()

    def decline_at(self, box: object) -> None:
        """Pass up the dodge or parry whose box this is, or else the awaited one."""
        self._decline(next((n for n, each in enumerate(self.entries) if each is box), 0))

    def _arrange(self) -> None:
        self._top, self.second_line = (
            row((self.title, 1), self.need),
            row((self.sum, 1), self.modifier),
        )
        head = row(self._token, (column(self._top, self.second_line, self.advice, spacing=0), 1))
        buttons = frame(Flow(self._box, self.use, self.roll, self.decline, fill=True))
        notes = (
            self.clauses,
            self.modifiers,
            self.reminders,
            self.so_far,
            self.warning,
            self.fault,
        )
        self.setLayout(column(head, self.group, *notes, buttons, self._links, margin=12))

    def _ask(self, world: World, *, is_new: bool = True) -> None:
        self._owed = rolls_owed(world)
        roll, is_a_group = self._owed[0], len(self._owed) > 1
        self.group.set_count(len(self._owed) if is_a_group else 0)
        for each, owed in zip(self.group.rows, self._owed, strict=False):
            each.show_roll(world.character(owed.character_id), roller_name(world, owed), owed)
            each.show_result(early_result(world, owed))
        words = words_for_a_group(world, self._owed) if is_a_group else words_for_one(world)
        self._show_words(words)
        self._offer_adjustments(world, is_new=is_new)
        self._token.setVisible(not is_a_group)
        self._token.show_token(
            Token(world.roller, icon="dices")
            if roll.character_id == NOBODY
            else token_of(world.character(roll.character_id))
        )
        self._box.clear()
        self._box.setVisible(not is_a_group)
        self._box.setAccessibleDescription(
            f"{world.roller}: {say(roll.reason)}, {describe_sum(roll)}"
        )
        self.roll.relabel("Roll the rest" if is_a_group else "Roll for me")
        self.decline.relabel(f"No {say(roll.reason).lower()}")
        self.decline.setVisible(roll.optional and not is_a_group)
        has_later_steps = len(world.agenda) > 1 and not (is_a_group or roll.optional)
        may_be_more = has_later_steps or len(self._owed) == MOST_OWED
        self.stop.setVisible(world.move is not None)
        self._links.setVisible(world.move is not None or may_be_more)
        self._show_buttons()
        announce(self, self.text())

    def _offer_adjustments(self, world: World, *, is_new: bool) -> None:
        rows, amounts = self.group.rows, usual_adjustments(world, self._owed[0])
        for buttons, roll in zip(
            [it.clauses for it in rows] or [self.clauses], self._owed, strict=True
        ):
            buttons.offer(named_adjustments(world, roll))
        if rows:
            self.clauses.hide()
        for line in (self._top, self.second_line):
            line.removeWidget(self.modifier)
        (self._top if rows else self.second_line).addWidget(self.modifier)
        self.modifier.setVisible(bool(amounts))
        self.modifiers.offer(amounts, [each.name.text() for each in rows], is_new=is_new)
        self._wants_modifiers &= not (rows and is_new)
        self._show_modifiers()

    def _show_modifiers(self) -> None:
        self.modifiers.setVisible(self._wants_modifiers and not self.modifier.isHidden())
        self.group.fit()

    def _toggle_modifiers(self) -> None:
        """Once the amounts are shown, they stay for later rolls too, unless those are a group's."""
        self._wants_modifiers = not self._wants_modifiers
        self._show_modifiers()
        self.grew.emit()

    def _adjust(self, change: str, place: int | None = None) -> bool:
        """Add to the roll at this place, or else to all of them. Return whether it was taken."""
        rolls = tuple(self._owed if place is None else self._owed[place : place + 1])
        request = Adjust(change, rolls if self.group.rows else ())
        if is_taken := self._save_all_early() and self._play.act(request, self._complain):
            self.entries[place or 0].setFocus()
        return is_taken

    def _show_words(self, words: RollWords) -> None:
        self.title.say(words.title)
        self.sum.say(words.sum)
        self.need.say(words.need)
        self.advice.say(words.advice)
        self.warning.say(words.warning)
        self.reminders.say(words.reminders)
        self.so_far.say(shortened(words.so_far, _LONGEST_SO_FAR))

    def _show_early_results(self, world: World, before: Pending) -> None:
        """Show the answers that have been given or undone, and leave the other boxes alone."""
        assert world.pending is not None
        changed = {
            each.roll.key
            for each in (*before.kept, *world.pending.kept)
            if (each in before.kept) != (each in world.pending.kept)
        }
        for each, roll in zip(self.group.rows, self._owed, strict=False):
            if roll.key in changed:
                each.show_result(early_result(world, roll))

    def _show_buttons(self) -> None:
        """Make blue the button that Enter presses."""
        typed, is_a_group = self.total.text().strip(), bool(self.group.rows)
        is_short = len(typed) <= _LONGEST_TOTAL_ON_A_BUTTON
        label = f"Use {typed}".strip() if is_short else "Use it"
        self.use.relabel("Use these totals" if is_a_group else label)
        self.use.setEnabled(bool(typed))
        set_look(self.use, "primary" if typed else "")
        set_look(self.roll, "" if typed or is_a_group else "primary")

    def _save_all_early(self) -> bool:
        return all(map(self._save_early, range(len(self._owed))))

    def _save_early(self, place: int) -> bool:
        """Save what is newly typed for a later roll, and return whether nothing was refused."""
        # Qt also leaves a box when it is hidden, as after a phone's answer.
        if not 0 < place < len(self.group.rows) or self._session.acting_player is not None:
            return True
        each = self.group.rows[place]
        if not (typed := each.box.text().strip()):
            each.box.setText(each.saved)
        if typed in ("", each.saved):
            return True
        return self._give_early(place, Answer(typed))

    def _give_early(self, place: int, answer: Answer) -> bool:
        def complain(message: str) -> None:
            self.fault.say(message)
            self.entries[place].selectAll()

        return self._play.answer_early(replace(answer, early=self._owed[place]), complain)

    def _give(self, answer: Answer) -> None:
        if self._play.act(answer, self._complain):
            if self._session.world.pending and self.total.isVisible():
                self.total.setFocus()
            self.answered.emit(answer.total is not None)

    def _go_on_from(self, place: int) -> None:
        """Move to the next empty box, or give the totals if there is none."""
        if not self._save_early(place):
            return
        if place and (empty := self._empty_places()):
            self.group.move_to(next((each for each in empty if each > place), empty[0]))
        else:
            self.answer()

    def _empty_places(self) -> list[int]:
        world = self._session.world
        return [
            place
            for place, (box, roll) in enumerate(zip(self.entries, self._owed, strict=False))
            if not (box.text().strip() or (place and early_result(world, roll)))
        ]

    def _roll(self) -> None:
        if not self.group.rows:
            self._give(Answer())
            return
        rolled = [Answer(decline=each.is_unwise) for each in self._owed]
        if self._save_all_early() and all(
            self._give_early(place, rolled[place]) for place in self._empty_places() if place
        ):
            typed = self.total.text().strip()
            self._give(Answer(typed) if typed else rolled[0])

    def _decline(self, place: int) -> None:
        if place:
            self._give_early(place, Answer(decline=True))
        elif self._save_all_early():
            self._give(Answer(decline=True))

    def _complain(self, message: str) -> None:
        self.fault.say(message)
        announce(self, message)
        self.total.selectAll()

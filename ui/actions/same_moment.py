"""Keeps what the GM is typing or clicking from going astray when a phone acts meanwhile."""

from collections.abc import Hashable
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from tracker.rules.model import Roll, World
from ui.actions.keys import Keys
from ui.actions.late_keys import KeysAfterPhone
from ui.changes import Changed
from ui.kit import ENTER
from ui.panels.journal.cards import Cards
from ui.panels.phone_cards.late_clicks import LateClicks
from ui.panels.roster.view import RosterView
from ui.session import Session

_TOO_LATE = "That came first, so your key or click did nothing."


class _Typed(NamedTuple):
    character_id: int
    text: str
    cursor: int


class _Before(NamedTuple):
    """How things stood just before a player acted."""

    world: World
    edition: Hashable
    """The journal's edition, which changes when a point is spent."""
    focus: QWidget | None
    focused_roll: Roll | None
    """The roll whose box had the keyboard."""
    was_typing: bool


class SameMoment(QObject):
    def __init__(
        self, session: Session, cards: Cards, keys: Keys, roster: RosterView, turn: QAbstractButton
    ) -> None:
        """`turn` is the button that passes the turn."""
        super().__init__(cards)
        self._session, self._cards, self._roll = session, cards, cards.roll
        self._roster, self._turn, self._after_answer = roster, turn, keys.after_answer
        self._keys, self._clicks = KeysAfterPhone(self), LateClicks(self)
        self._before: _Before | None = None
        self._typed: dict[Hashable, _Typed] = {}
        """What was half typed for each roll, until that roll has a box again."""
        self._sent, self._is_owed_a_word = "", False
        keys.is_late = self._is_late
        session.player_acting.connect(self._remember)
        session.player_acted.connect(self._restore)
        session.acted.connect(self._stop)
        session.asked.connect(self._stop)
        session.watch(Changed.AGENDA, self._follow_the_roll)
        roster.pressed.connect(self._stop)
        self._keys.caught.connect(self._say_too_late)
        self._clicks.dropped.connect(self._say_too_late)

    def tell(self, answer: tuple[int, str]) -> None:
        """Take a character's id and what their phone did, to show if it got in the GM's way."""
        self._sent = f"{answer[1]}, on their phone."
        if self._is_owed_a_word:
            self._session.inform(self._sent)

    def send_the_keyboard_home(self, is_by_the_gm: bool = True) -> None:
        """If a button with the keyboard went by surprise, its Space must not pass the turn."""
        (self._roll.total if self._roll.isVisible() else self._roster).setFocus()
        if not is_by_the_gm:
            self._keys.guard_the_turn()

    def _say_too_late(self) -> None:
        self._session.inform(f"{self._sent or 'A phone made a change.'} {_TOO_LATE}")

    def _stop(self) -> None:
        if self._session.acting_player is None:
            self._keys.stop()
            self._clicks.stop()

    def _is_late(self, watched: QObject, event: QKeyEvent) -> bool:
        """A note, a command or a form keeps all its keys."""
        if watched not in self._roll.entries:
            if self._session.half_typed():
                return False
            # From an empty box, a digit or Enter would go to the awaited roll.
            is_for_a_roll = event.text().isdecimal() or event.key() in ENTER
            if isinstance(watched, QLineEdit) and not (
                is_for_a_roll and self._session.world.pending
            ):
                return False
        return self._keys.catches(event)

    def _remember(self) -> None:
        focus, focused_roll, was_typing = self._cards.window().focusWidget(), None, False
        for place, (roll, box) in enumerate(self._roll.boxes):
            is_unsaved = self._roll.is_unsaved(place)
            if box is focus:
                focused_roll, was_typing = roll, is_unsaved
            if is_unsaved:
                self._typed[roll.key_with_dice] = _Typed(
                    roll.character_id, box.text(), box.cursorPosition()
                )
        edition = self._session.snapshot.journal.edition
        self._before = _Before(self._session.world, edition, focus, focused_roll, was_typing)

    def _restore(self, character_id: int) -> None:
        before, world, self._is_owed_a_word = self._before, self._session.world, False
        if before is None or before.world is world:
            self._put_back_what_was_typed()
            return
        self._sent, was, now = "", before.world.pending, world.pending
        for key in [it for it, typed in self._typed.items() if typed.character_id == character_id]:
            del self._typed[key]
        self._put_back_what_was_typed()
        is_new_roll = (was and was.roll) is not (now and now.roll)
        if was and now and before.edition != self._session.snapshot.journal.edition:
            is_new_roll = was.roll != now.roll  # The replay has asked for the roll afresh.
        has_passed = _turn_of(before.world) != _turn_of(world)
        if is_new_roll or has_passed:
            self._clicks.guard(*self._cards.findChildren(QAbstractButton))
        for each, (roll, _) in zip(self._roll.group.rows, self._roll.boxes, strict=False):
            if roll.character_id == character_id:
                self._clicks.guard(each.decline)
        if has_passed:
            self._keys.guard_the_turn()
            self._clicks.guard(self._turn)
        if not self._follow_the_focused_roll(before, character_id) and (
            is_new_roll or has_passed or before.focused_roll
        ):
            self._keys.guard_the_roll(
                was_typing=before.was_typing, was_optional=bool(was and was.roll.optional)
            )
            self._is_owed_a_word = before.was_typing
            self._settle_the_focus(before)
            if was and not now:
                self._after_answer.start()

    def _follow_the_focused_roll(self, before: _Before, character_id: int) -> bool:
        """Keep the keyboard with the roll that had it. Return False if that is no longer asked."""
        if not before.focused_roll or before.focused_roll.character_id == character_id:
            return False
        for place, (roll, box) in enumerate(self._roll.boxes):
            if roll.key_with_dice == before.focused_roll.key_with_dice:
                box.setFocus()
                if self._roll.group.rows:
                    self._roll.group.move_to(place)
                return True
        return False

    def _settle_the_focus(self, before: _Before) -> None:
        """Only a keyboard that was on the roster, or in a roll's box, goes to the next roll."""
        focus = before.focus
        is_usable = focus is not None and focus.isVisible() and focus.isEnabled()
        if focus and is_usable and focus is not self._roster and not before.focused_roll:
            focus.setFocus()
        else:
            self.send_the_keyboard_home()

    def _follow_the_roll(self) -> None:
        if self._session.acting_player is None:
            self._put_back_what_was_typed()

    def _put_back_what_was_typed(self) -> None:
        for roll, box in self._roll.boxes:
            if (typed := self._typed.pop(roll.key_with_dice, None)) and typed.text != box.text():
                box.setText(typed.text)
                box.setCursorPosition(typed.cursor)
        world = self._session.world
        if not (world.pending and self._before and self._before.world.elapsed == world.elapsed):
            self._typed.clear()


def _turn_of(world: World) -> Hashable:
    return world.fight and (world.fight.turn, world.fight.round, world.fight.further_passes)

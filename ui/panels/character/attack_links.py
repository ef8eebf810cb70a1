"""The links at the foot of the Attack form, and the rare options that the first of them opens."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.rules.spec import EXTRA, AttackRules, Weapon
from tracker.rules.text import capitalized
from ui.controllers.bundle import Controllers
from ui.kit import GAP, Flow, Label, column, frame, play_button
from ui.panels.character.ammunition import AmmunitionLinks
from ui.panels.character.point_links import PointLinks
from ui.panels.character.weapon_list import WeaponList


class AttackLinks(QObject):
    more_clicked = Signal()
    weapons_wanted = Signal()
    random_attack_wanted = Signal()
    friend_wanted = Signal()

    def __init__(
        self,
        control: Controllers,
        rules: AttackRules[Any],
        weapons: WeaponList,
        points: PointLinks,
        rare: Iterable[QWidget],
    ) -> None:
        super().__init__()
        self._session, self._more_text = control.session, _more_text(rules)
        self.ammunition = AmmunitionLinks(control, weapons)
        self.points = points
        self.more = play_button(self._more_text, self.more_clicked.emit, "link")
        self.add_weapon = play_button("+ Weapon", self.weapons_wanted.emit, "link")
        self.automatic = play_button(
            "Attack at random",
            self.random_attack_wanted.emit,
            "link",
            "Each of them attacks a random enemy, as this form is filled in (Shift+Q).",
        )
        self.anyone = play_button(
            "Target a friend",
            self.friend_wanted.emit,
            "link",
            "The next clicks target anyone, on either side (Q).",
        )
        self.reminder = Label(look="caption", wrap=True)
        self.row = Flow(
            *(
                self.more,
                self.ammunition.count,
                self.ammunition.reload,
                *self.points.links.values(),
            ),
            *(self.automatic, self.add_weapon),
            gap=2 * GAP,
        )
        self.rare = frame(column(*rare, Flow(self.anyone), self.reminder))
        self.rare.hide()

    @property
    def is_open(self) -> bool:
        return not self.rare.isHidden()

    def show_for(self, weapon: Weapon | None) -> None:
        self.reminder.say(
            f"Also: {', '.join(weapon.reminders)}" if weapon and weapon.reminders else ""
        )
        are_npcs = all(each.role != "pc" for each in self._session.selected)
        self.automatic.setVisible(are_npcs and bool(weapon))
        self.ammunition.show_for(weapon, offers_to_count=self.is_open or not are_npcs)
        self.points.follow()

    def label_more(self, *, hides_weapons: bool) -> None:
        closed = "Weapons and more…" if hides_weapons else self._more_text
        self.more.relabel("Fewer options" if self.is_open else closed)


def _more_text(rules: AttackRules[Any]) -> str:
    """Return a label that names the rare options whose own labels are one word."""
    rare = [each.label for each in rules.arguments if each.section == EXTRA]
    names = [it for it in rare if " " not in it]
    return capitalized(f"{', '.join(names).lower()} and more…" if names else "more…")

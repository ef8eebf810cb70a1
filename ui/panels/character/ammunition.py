"""The shots that the attacker has left, and the links that count and reload them."""

from tracker.rules.queries import Ammunition, ammunition_of
from tracker.rules.spec import Weapon
from ui.controllers.bundle import Controllers
from ui.kit import play_button
from ui.panels.character.weapon_list import WeaponList


class AmmunitionLinks:
    def __init__(self, control: Controllers, weapons: WeaponList) -> None:
        self._session, self._counting, self._weapons = control.session, control.counting, weapons
        self._shots: Ammunition | None = None
        self.count = play_button("Count ammunition", self._load, "link")
        self.reload = play_button("Reload", self._load, "link")

    def show_for(self, chosen: Weapon | None, *, offers_to_count: bool) -> None:
        """Show each weapon's shots in the list, and the link that applies to the chosen one."""
        world, selected = self._session.world, self._session.selected
        found = {name: ammunition_of(world, selected, name) for name in self._weapons.rows}
        self._weapons.show_shots(
            {name: each.counter.value for name, each in found.items() if each and each.counter}
        )
        shots = self._shots = found[chosen.name] if chosen else None
        counter, clip = (shots.counter, shots.clip or 0) if shots else (None, 0)
        self.count.setVisible(offers_to_count and counter is None and clip > 0)
        self.reload.setVisible(counter is not None and counter.value < clip)

    def _load(self) -> None:
        if (shots := self._shots) and shots.counter:
            self._counting.change(shots.owner_ids, shots.name, "full")
        elif shots and shots.clip:
            self._counting.change(
                shots.owner_ids, shots.name, str(shots.clip), {"max": str(shots.clip)}
            )

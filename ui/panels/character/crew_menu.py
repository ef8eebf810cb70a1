"""The menus that put characters into a vehicle, and take them out."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.rules.engine import GoAboard, Withdraw, cannot_board, out_of_play
from tracker.rules.model import Character, Ids, Plan
from tracker.rules.spec import side_of
from ui.controllers.bundle import Controllers
from ui.kit import menu_text

_MOST_LISTED = 40
_TICKING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CrewMenu(QMenu):
    """Lists who can be aboard a vehicle, its own side first. It stays open as they are ticked."""

    def __init__(self, parent: QWidget, control: Controllers, vehicle: Character) -> None:
        super().__init__(parent)
        self.setAccessibleName("Crew")
        self.aboutToHide.connect(self.deleteLater)
        self._control, self._vehicle_id = control, vehicle.id
        self.addAction("Tick the pilot first").setEnabled(False)
        everyone = sorted(
            control.session.world.characters, key=lambda it: side_of(it) != side_of(vehicle)
        )
        # The party may take a foe's vehicle. A foe boards the party's by `add_rides`.
        likely = (it for it in everyone if it.role != "foe" or vehicle.role == "foe")
        others = islice((it.id for it in likely if not cannot_board(vehicle, it)), _MOST_LISTED)
        listed = {*vehicle.crew, *others}
        for each in (it for it in everyone if it.id in listed):
            action = self.addAction(menu_text(each.name))
            action.setCheckable(True)
            action.setChecked(each.id in vehicle.crew)
            action.triggered.connect(partial(self._tick, action, each.id))

    def _tick(self, action: QAction, character_id: int, checked: bool = False) -> None:
        _board_or_leave(self._control, (character_id,), self._vehicle_id)
        vehicle = self._control.session.characters.get(self._vehicle_id)
        action.setChecked(vehicle is not None and character_id in vehicle.crew)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (action := self.actionAt(event.position().toPoint())) and action.isCheckable():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TICKING_KEYS and (action := self.activeAction()):
            action.trigger()
        else:
            super().keyPressEvent(event)


def add_rides(menu: QMenu, control: Controllers) -> None:
    """List the vehicles that the selected characters can ride in."""
    session = control.session
    systems = {each.system for each in session.selected if not each.is_vehicle}
    vehicles = (
        each
        for each in session.world.characters
        if each.is_vehicle and each.system in systems and (each.crew or not out_of_play(each))
    )
    for each in islice(vehicles, _MOST_LISTED):
        ride = partial(_board_or_leave, control, session.selection, each.id)
        action = menu.addAction(menu_text(f"Ride in {each.name}"), ride)
        action.setCheckable(True)
        action.setChecked(set(each.crew) >= set(session.selection))


def _board_or_leave(control: Controllers, ids: Ids, vehicle_id: int) -> None:
    """A vehicle that gets its first crew gives up its own turn, because they act for it."""
    vehicle, fight = control.session.characters.get(vehicle_id), control.session.world.fight
    if vehicle and set(vehicle.crew) >= set(ids):
        control.play.submit(GoAboard(ids, None))
    elif vehicle and not vehicle.crew and fight and {vehicle_id, *ids} <= set(fight.ids):
        control.play.submit(Plan((GoAboard(ids, vehicle_id), Withdraw((vehicle_id,)))))
    else:
        control.play.submit(GoAboard(ids, vehicle_id))

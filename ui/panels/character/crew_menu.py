"""The menu entries that put characters into a vehicle, and take them out."""

from functools import partial
from itertools import islice

from PySide6.QtWidgets import QMenu

from tracker.rules.engine import GoAboard, cannot_board, out_of_play
from tracker.rules.model import Character, Ids
from ui.controllers.bundle import Controllers
from ui.kit import menu_text

_MOST_LISTED = 40


def add_crew_menu(menu: QMenu, control: Controllers) -> None:
    """List the crew that a selected vehicle can have, or the vehicles that others can ride in."""
    session = control.session
    selected, everyone = session.selected, session.world.characters

    def offer(parent: QMenu, text: str, ids: Ids, vehicle: Character) -> None:
        is_aboard = set(vehicle.crew) >= set(ids)
        order = GoAboard(ids, None if is_aboard else vehicle.id)
        action = parent.addAction(menu_text(text), partial(control.play.submit, order))
        action.setCheckable(True)
        action.setChecked(is_aboard)

    if len(selected) == 1 and (vehicle := selected[0]).is_vehicle:
        crew = QMenu("Who is aboard", menu)
        menu.addMenu(crew)
        crew.addSection("The first aboard is the pilot")
        others = islice((it for it in everyone if not cannot_board(vehicle, it)), _MOST_LISTED)
        for each in (*map(session.characters.__getitem__, vehicle.crew), *others):
            offer(crew, each.name, (each.id,), vehicle)
        return
    systems = {each.system for each in selected}
    vehicles = (
        each
        for each in everyone
        if each.is_vehicle and each.system in systems and (each.crew or not out_of_play(each))
    )
    for each in islice(vehicles, _MOST_LISTED):
        offer(menu, f"Ride in {each.name}", session.selection, each)

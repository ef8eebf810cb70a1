"""The inputs that choose who goes, who keeps watch and who forages."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu

from tracker.rules.engine import can_forage, out_of_play
from tracker.rules.model import Character, Ids
from tracker.rules.spec import allies, find, group_names
from tracker.rules.text import count_with_noun, join_words, plural
from tracker.trips import able_travellers
from ui.kit import (
    STRETCH,
    Combo,
    CompoundEdit,
    Flow,
    button,
    clear_layout,
    column,
    menu_text,
    named,
)
from ui.session import Session

AS_BEFORE, SELECTION, ALLIES, GOING = ",before", ",selection", ",allies", ",going"
"""These cannot be mistaken for a group, because no name begins with a comma."""
_ALL, _MOST_FORAGERS = "all", 30


def head_count(group: Sequence[Character]) -> str:
    """Describe a group in a few words, like `5 PCs and 10 Armsmen`."""
    if len(group) < 3:
        return join_words([each.name for each in group]) or "Nobody"
    kinds = Counter(map(_kind, group))
    counts = [
        count_with_noun(count, kind) if kind.isupper() or count == 1 else f"{count} {plural(kind)}"
        for kind, count in kinds.items()
    ]
    return join_words(counts) if len(counts) < 4 else count_with_noun(len(group), "character")


def _kind(character: Character) -> str:
    if character.is_vehicle:
        return "vehicle"
    return "PC" if character.role == "pc" else character.squad or "NPC"


class WhoCombo(Combo):
    """Chooses among the PCs and NPCs. It never chooses a foe."""

    def __init__(self, name: str, session: Session, *first: tuple[str, str]) -> None:
        friends = (each for each in session.world.characters if each.role != "foe")
        groups = ((group, group) for group in group_names(friends))
        usual = (("The PCs", "party"), ("Those who are selected", SELECTION))
        super().__init__(name, (*first, *usual, *groups))
        self._session = session

    def ids(self) -> Ids:
        session, chosen = self._session, self.currentData()
        wanted = friends = allies(session.world.characters)
        if chosen == SELECTION:
            wanted = session.with_the_fallen()
        elif chosen not in (ALLIES, GOING):
            wanted = find(session.world.characters, chosen)
        return able_travellers(session.world, tuple(set(wanted).intersection(friends)))


class _Checklist(QMenu):
    """A menu that stays open after a click, so that several entries can be ticked."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if entry := self.actionAt(event.position().toPoint()):
            entry.trigger()
        else:
            super().mouseReleaseEvent(event)


class Foragers(CompoundEdit):
    """A tag for each forager, which a click removes. Its text is their ids, or `all`."""

    def __init__(self, roster: Sequence[Character]) -> None:
        super().__init__("Foragers")
        able = (it for it in roster if it.role != "foe" and can_forage(it) and not out_of_play(it))
        self.names = {_ALL: "All who go"} | {str(each.id): each.name for each in able}
        self._chosen: list[str] = []
        self._tags = Flow(gap=4)
        self.choose = named(button("Choose…", self.show_choices, "link"), "Choose foragers")
        self._tags.addWidget(self.choose)
        self.setLayout(column(STRETCH, self._tags, STRETCH, spacing=0))

    @property
    def ids(self) -> Ids | None:
        """None stands for all who go."""
        return None if _ALL in self._chosen else tuple(map(int, self._chosen))

    def text(self) -> str:
        return ",".join(self._chosen)

    def setText(self, text: str) -> None:
        wanted = text.split(",")
        self._chosen = [key for key in self.names if key in wanted]
        self._tags.removeWidget(self.choose)
        clear_layout(self._tags)
        for key in self._chosen:
            tag = button(self.names[key], partial(self._toggle, key), "chip", "Click to remove")
            self._tags.addWidget(tag)
        self._tags.addWidget(self.choose)
        self.changed.emit()

    def show_choices(self) -> QMenu:
        def show_ticks() -> None:
            for key, entry in zip(self.names, menu.actions(), strict=False):
                entry.setChecked(key in self._chosen)

        menu = _Checklist(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for key, name in list(self.names.items())[: _MOST_FORAGERS + 1]:
            entry = menu.addAction(menu_text(name), partial(self._toggle, key))
            entry.setCheckable(True)
            entry.triggered.connect(show_ticks)
        show_ticks()
        menu.popup(self.choose.mapToGlobal(self.choose.rect().bottomLeft()))
        return menu

    def _toggle(self, key: str) -> None:
        others = {each for each in self._chosen if _ALL not in (each, key) or each == key}
        self.choose.setFocus()
        self.setText(",".join(others ^ {key}))

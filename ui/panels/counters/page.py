"""The page of one counter, with its settings and its history. It also makes a new counter."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from tracker.rules.engine import action_for, names_of, pool_named
from tracker.rules.model import Character, Ids, NamedCounter, Progress, find_counter
from tracker.rules.queries import counters_of, history_line
from tracker.rules.spec import COUNTER_NOTE, COUNTER_SETTINGS, settings_of
from tracker.rules.systems import has_stores
from tracker.store import Snapshot
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    ActionButton,
    Background,
    Editor,
    Flow,
    Label,
    LineEdit,
    RichText,
    above_a_foot,
    button,
    captioned,
    facts_table,
    frame,
    marked_up,
    page_body,
    page_head,
    scrolling,
)

_MOST_LINES = 200
_ABOUT_WATER = "One unit lasts one person a day. Winded warns when it runs out, and tires nobody."


class CounterPage(QFrame):
    def __init__(self, control: Controllers, advance: QAction, close: Callable[[], None]) -> None:
        super().__init__()
        self._counting, self._session, self._close = control.counting, control.session, close
        self._owner_ids: Ids = ()
        self._counter: NamedCounter | None = None
        self._reader = Background(self)
        self._session.watch(Changed.JOURNAL | Changed.ROSTER, self._follow_the_campaign)
        self.title, self.name = Label(look="title", wrap=True), LineEdit("Name", "e.g. Fuel", 14)
        self.value = LineEdit("Value or change", "e.g. 20 or +5", 8)
        self.note = LineEdit(COUNTER_NOTE.label, "Optional", 14)
        self.editors = {
            it.name: Editor(dataclasses.replace(it, unset="") if it.kind.choices else it)
            for it in COUNTER_SETTINGS
        }
        self.fault, self.history = Label(look="fault", wrap=True), RichText("small-text")
        self.save = button("Save", self._save, "primary")
        self.remove = button("Stop counting it", self._remove, "link")
        self._settings = frame(
            Flow(*(each.labelled() for each in self.editors.values()), bottoms=True)
        )
        self.advance = ActionButton(advance)
        self.about = Label(look="caption", wrap=True)
        self._heading = Label("History", "heading")
        parts = (
            page_head(self.title, self._close),
            self.about,
            Flow(*map(captioned, (self.name, self.value, self.note)), fill=True),
            self._settings,
            Flow(self.remove, self.advance),
            self._heading,
            self.history,
        )
        self.setLayout(above_a_foot(scrolling(page_body(*parts)), self.fault, self.save))
        for each in self.findChildren(LineEdit):
            each.returnPressed.connect(self._save)

    def open_for(self, owner_ids: Ids, name: str, parts: Mapping[str, str]) -> None:
        self._owner_ids = owner_ids
        counters = counters_of(self._session.world, owner_ids[0] if owner_ids else None)
        counter = self._counter = None if owner_ids[1:] else find_counter(counters, name)
        owners = [self._session.characters[each] for each in owner_ids]
        is_a_pool = bool(owners and pool_named(owners[0], name))
        self.title.setText(f"{names_of(owners) or 'The party'}: {name or 'a new counter'}")
        is_water = name.casefold() == "water" and not (owners or has_stores(self._session.world))
        self.about.say(_ABOUT_WATER if is_water else "")
        self.name.setText(counter.name if counter else name)
        self.name.setEnabled(counter is None)
        self.value.setText(str(counter.value) if counter else "")
        self.note.clear()
        settings = {"refill": "no", "secret": "no", **(settings_of(counter) if counter else parts)}
        for key, editor in self.editors.items():
            editor.text = settings.get(key, "")
        self._first = {key: each.text for key, each in self.editors.items()} if counter else {}
        self._settings.setVisible(not is_a_pool)
        self.advance.setVisible(is_a_pool and bool(action_for(owners[0].system, "advance")))
        self.remove.setVisible(counter is not None and not is_a_pool)
        self.fault.say("")
        self._read_history()
        (self.value if name else self.name).setFocus()
        self.value.selectAll()

    def _follow_the_campaign(self) -> None:
        if self.isVisible() and self._session.are_present(self._owner_ids):
            self._read_history()
        elif self.isVisible():
            self._close()

    def _read_history(self) -> None:
        self._heading.setVisible(self._counter is not None)
        self.history.say("")
        if self._counter:
            owner = self._session.characters[self._owner_ids[0]] if self._owner_ids else None
            work = partial(_history, self._session.snapshot, owner, self._counter.name)
            self._reader.run(work, self._show_history, self.fault.say)
        else:
            self._reader.cancel()

    def _show_history(self, lines: list[tuple[str, str]]) -> None:
        more = (
            marked_up("The journal has the earlier changes.", "muted")
            if len(lines) == _MOST_LINES
            else ""
        )
        table = facts_table((*each, "muted") for each in lines)
        self.history.say(table + more or marked_up("It has not changed yet.", "muted"))

    def _save(self) -> None:
        """Send only what was changed, because a daily change that is set again starts a new day."""
        parts = {
            key: it.text for key, it in self.editors.items() if it.text != self._first.get(key, "")
        }
        parts |= {COUNTER_NOTE.name: self.note.text()} if self.note.text().strip() else {}
        value = self.value.text().strip()
        is_the_same = not value or bool(self._counter and value == str(self._counter.value))
        if (is_the_same and self._counter and not parts) or self._change(
            "+0" if is_the_same else value, parts
        ):
            self._close()

    def _remove(self) -> None:
        if self._change("off", {}):
            self._close()

    def _change(self, value: str, parts: Mapping[str, str]) -> bool:
        return self._counting.change(
            self._owner_ids, self.name.text(), value, parts, self.fault.say
        )


def _history(
    snapshot: Snapshot, owner: Character | None, name: str, progress: Progress
) -> list[tuple[str, str]]:
    """Return the date and the words of the counter's latest changes, the newest first."""
    journal, lines = snapshot.journal, list[tuple[str, str]]()
    for done, place in enumerate(reversed(range(len(journal)))):
        progress(done / len(journal))
        if line := history_line(entry := journal[place], owner, name):
            lines.append((snapshot.world.calendar.moment(entry.elapsed), line))
        if len(lines) == _MOST_LINES:
            break
    return lines

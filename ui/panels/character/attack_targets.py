"""The targets of an attack: as chips, or as a list with a zone each if it is a blast."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from tracker.rules.model import Character, Ids
from tracker.rules.spec import squad_key
from tracker.rules.text import shortened
from ui.controllers.aiming import Aiming
from ui.kit import (
    GAP,
    Button,
    ChoiceRow,
    Flow,
    Label,
    clear_layout,
    column,
    frame,
    named,
    play_button,
    row,
    theme,
)
from ui.panels.character.attack_rows import labelled

OUTSIDE = "outside"
_MOST_CHIPS, _MOST_ZONE_ROWS, _LONGEST_NAME = 12, 40, 36


class TargetChips(QFrame):
    removed = Signal(object)
    """Brings the ids of those whose chip was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.chips: dict[str, Button] = {}
        self._shown: dict[str, Ids] = {}
        self._flow = Flow(gap=GAP // 2)
        self.setLayout(self._flow)
        self.hide()

    def show_targets(self, targets: Sequence[Character], short_names: Mapping[str, str]) -> None:
        """Show a chip for each target. Members of one squad share a chip."""
        groups: dict[Hashable, list[Character]] = {}
        for each in targets:
            groups.setdefault(squad_key(each) or each.id, []).append(each)
        listed = list(groups.values())
        wanted = {
            (
                f"{it[0].squad} ({len(it)})"
                if len(it) > 1
                else short_names.get(it[0].name, it[0].name)
            ): _ids(it)
            for it in listed[:_MOST_CHIPS]
        }
        if rest := [each for group in listed[_MOST_CHIPS:] for each in group]:
            wanted[f"{len(rest):,} more"] = _ids(rest)
        if wanted != self._shown:
            clear_layout(self._flow)
            self._shown = wanted
            self.chips = {name: self._add_chip(name, ids) for name, ids in wanted.items()}
        self.setVisible(bool(wanted))

    def _add_chip(self, name: str, ids: Ids) -> Button:
        remove = partial(self.removed.emit, ids)
        chip = play_button(
            f"{shortened(name, _LONGEST_NAME)}  ×", remove, "target", f"Remove {name}"
        )
        self._flow.addWidget(named(chip, f"Remove the target {name}"))
        chip.show()
        return chip


class TargetRow(QFrame):
    """The chips, the options that belong `beside` them, and a line on how to choose."""

    def __init__(self, beside: Sequence[QWidget]) -> None:
        super().__init__()
        self.chips, self.how = TargetChips(), Label(look="caption", wrap=True)
        self.how.setMinimumHeight(theme.px(24))
        self.may_react = QCheckBox("May dodge or parry")
        self.may_react.setAccessibleName("The target may dodge or parry")
        self.may_react.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.may_react.setToolTip("Winded dodges or parries for them only if that helps them.")
        chosen = frame(line := row((self.chips, 1), self.may_react, *beside))
        for each in beside:
            line.setAlignment(each, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.setLayout(row(labelled("Targets", column(chosen, self.how, spacing=0), height=24)))

    def show_targets(
        self, targets: Sequence[Character], names: Mapping[str, str], aiming: Aiming, in_blast: int
    ) -> None:
        """Show the targets, unless they are listed with their zones."""
        self.chips.show_targets(() if in_blast else targets, names)
        if targets and aiming.takes_several and aiming.has_chosen:
            self.how.say("Click a row to add or remove a target.")
        else:
            self.how.say("" if targets else "Click an enemy's row.")


class BlastZones(QFrame):
    """A target whose zone has not been chosen is in the same zone as the one above."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Zones of the blast")
        self.rows: dict[int, ChoiceRow] = {}
        self.chosen: dict[int, str] = {}
        self._target_ids: Ids = ()
        self._shown: tuple[int, list[tuple[int, str]]] = (0, [])
        self._column = column(spacing=2)
        self.setLayout(self._column)
        self.hide()

    def zones(self) -> dict[int, str]:
        """Return each target's zone, which is a number or `OUTSIDE`."""
        zone = "1"
        return {key: (zone := self.chosen.get(key, zone)) for key in self._target_ids}

    def show_targets(self, targets: Sequence[Character], count: int) -> None:
        """List the targets of a blast that has this many zones."""
        self._target_ids = _ids(targets) if count else ()
        self.chosen = {it: self.chosen[it] for it in self._target_ids if it in self.chosen}
        names = [(each.id, each.name) for each in targets[:_MOST_ZONE_ROWS] if count]
        if (count, names) != self._shown:
            self._shown = count, names
            clear_layout(self._column)
            self.rows = {key: self._add_row(key, name, count) for key, name in names}
        self._mark(self.zones())
        self.setVisible(bool(self.rows))

    def _add_row(self, key: int, name: str, count: int) -> ChoiceRow:
        numbers = [("Zone 1" if it == 1 else str(it), str(it)) for it in range(1, count + 1)]
        inside = numbers if count > 1 else [("Inside", "1")]
        zones = ChoiceRow(f"Zone of {name}", (*inside, ("Outside", OUTSIDE)))
        zones.changed.connect(partial(self._choose, key))
        line = frame(row((Label(name, "zone-name", wrap=True), 1), zones), "zone")
        self._column.addWidget(line)
        line.show()
        return zones

    def _choose(self, key: int) -> None:
        self.chosen[key] = self.rows[key].text()
        self._mark(self.zones())
        self.changed.emit()

    def _mark(self, zones: Mapping[int, str]) -> None:
        for key, each in self.rows.items():
            with QSignalBlocker(each):
                each.setText(zones[key])


def _ids(group: Sequence[Character]) -> Ids:
    return tuple(each.id for each in group)

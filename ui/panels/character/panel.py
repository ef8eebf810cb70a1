"""The character pane: the header, the gauges, the conditions, the tabs and the pinned button."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from tracker.rules.engine import out_of_play
from tracker.rules.queries import CharacterSummary, help_label, help_needed
from tracker.rules.spec import Gauge
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    EDGE,
    GAP,
    STRETCH,
    ActionButton,
    ChoiceRow,
    Flow,
    GaugeWidget,
    column,
    frame,
    play_button,
    row,
    scrolling,
    theme,
)
from ui.models.rows import Row
from ui.panels.character.action_form import ActionForm
from ui.panels.character.action_tabs import ActionTabs
from ui.panels.character.attack_form import AttackForm
from ui.panels.character.badge_row import BadgeRow
from ui.panels.character.crew_menu import CrewMenu
from ui.panels.character.header import CharacterHeader
from ui.panels.character.members import MemberGauges
from ui.panels.character.sheet import Sheet

_MOST_LISTED = 30
_WIDTH_WITH_THE_SHEET, _WIDTH_OF_THE_TABS = 720, 404
"""A pane that is this wide has the sheet beside the tabs."""
_ROOM_TO_SPARE = 40
"""The gauges come back only with this much left over, so that a line of preview moves nothing."""


class CharacterPanel(QFrame):
    def __init__(
        self, control: Controllers, actions: Mapping[str, QAction], menu: Callable[[], QMenu]
    ) -> None:
        """`menu` returns a menu of what can be done to the selection."""
        super().__init__()
        self.setAccessibleName("Character")
        self._session, self._play, self._selection = (
            control.session,
            control.play,
            control.selection,
        )
        self._control, self._is_sheet_stale = control, True
        self.header = CharacterHeader(control, actions["edit"], menu)
        self.title, self.subtitle = self.header.title, self.header.subtitle
        self.health, self.fatigue = GaugeWidget(), GaugeWidget()
        self.members, self.badges = MemberGauges(control), BadgeRow(control)
        self.add_condition = ActionButton(actions["afflict"], look="link")
        self.crew = play_button("", self.choose_crew, "link")
        self.first_aid = play_button("", self._offer_help, "link")
        self.encounter = frame(
            Flow(*(ActionButton(actions[name]) for name in ("begin", "forecast", "timer")))
        )
        self.tabs, self.sheet = ActionTabs(control), Sheet(control)
        self.sheet.action_wanted.connect(self.tabs.begin)
        self.counters = self.sheet.counters
        self._is_short_of_room, self._targets_end = False, (0, 0)
        self._measuring = QTimer(self, singleShot=True, interval=0)
        self._measuring.timeout.connect(self._keep_the_targets_in_sight)
        self._arrange()
        for gauge in (self.health, self.fatigue):
            gauge.chosen.connect(partial(self._set_gauge, gauge))
        self.sheet.traits.chosen.connect(self.tabs.roll_trait)
        self.members.clicked.connect(self._choose_member)
        self.tabs.expected.connect(self.health.expect)
        self.tabs.shown.connect(self._follow_the_tabs)
        control.pointing.help_wanted.connect(self._offer_help)
        control.aiming.changed.connect(self._make_room_for_the_form)
        self._session.watch(
            Changed.SELECTED | Changed.MOMENT | Changed.FIGHT | Changed.AGENDA, self._refresh
        )
        theme.changed.connect(self._refresh)

    def _arrange(self) -> None:
        conditions = Flow(self.badges, self.crew, self.add_condition, self.first_aid)
        self._gauges = frame(column(self.members, self.fatigue, self.health, spacing=GAP + 4))
        state = (self.encounter, self._gauges, conditions)
        self._body = frame(
            column(column(*state, spacing=GAP + 4), self.tabs.bar, self.tabs, spacing=GAP + 4)
        )
        self._under_the_tabs, self._beside_the_tabs = (
            column(self.sheet),
            column(STRETCH, margin=EDGE),
        )
        self._contents = column(
            self.header, self._body, self._under_the_tabs, STRETCH, spacing=GAP + 4
        )
        self.scroller, self._side = scrolling(self._contents), scrolling(self._beside_the_tabs)
        for each in (self.scroller, self._side):
            each.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The foot grows and shrinks with its preview, which must not repaint all that is above it.
        for part in filter(None, (self.scroller, self.scroller.viewport(), self.scroller.widget())):
            part.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self._side.setProperty("look", "beside")
        self._side.hide()
        self.scroller.verticalScrollBar().rangeChanged.connect(self._keep_the_width)
        self._keep_the_width()
        self.scroller.viewport().installEventFilter(self)
        self.tabs.installEventFilter(self)
        self.tabs.foot.setContentsMargins(EDGE, GAP, EDGE, EDGE)
        self._main = frame(column((self.scroller, 1), self.tabs.foot, spacing=0))
        self.setLayout(row((self._main, 1), (self._side, 1), spacing=0))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(250), 0)

    def is_half_typed_at(self, focused: QWidget) -> bool:
        form = self.tabs.form
        return bool(form and form.isAncestorOf(focused) and form.isVisible() and form.is_begun)

    def begin(self, verb: str, typed: str = "") -> bool:
        """Open an action's form, and return whether the selection has that action."""
        if is_open := self.tabs.begin(verb, typed):
            self.scroller.ensureWidgetVisible(self.tabs, 0, 0)
        return is_open

    def choose_crew(self) -> None:
        """List the crew of the selected vehicle, or else of the first one, the party's if any."""
        session = self._session
        in_play = (each for each in session.world.characters if not out_of_play(each))
        candidates = (*session.selected, *sorted(in_play, key=lambda it: it.role == "foe"))
        if (vehicle := next((each for each in candidates if each.is_vehicle), None)) is None:
            session.complain("No vehicle is in play. Add a character whose Kind is Vehicle.")
            return
        self._selection.choose([vehicle.id])
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # Places the link.
        corner = self.crew.mapToGlobal(self.crew.rect().bottomLeft())
        CrewMenu(self, self._control, vehicle).popup(corner)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow_the_tabs()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._measuring.start()
        return False

    def _keep_the_targets_in_sight(self) -> None:
        """Put the gauges away if they push the form's links out of sight, and show the targets."""
        form, contents = self.tabs.form, self.scroller.widget()
        if not (isinstance(form, AttackForm) and contents and form.last_of_the_targets.isVisible()):
            self._is_short_of_room = False
            self._make_room_for_the_form()
            return
        last, room = form.last_of_the_targets, self.scroller.viewport().height()
        end = last.mapTo(contents, QPoint(0, last.height())).y()
        needed = form.mapTo(contents, form.links.row.geometry().bottomLeft()).y() + 1
        if self._gauges.isHidden():
            wrapped = self._gauges.heightForWidth(self._body.width())
            needed += max(wrapped, self._gauges.sizeHint().height()) + theme.px(_ROOM_TO_SPARE)
            if end > room and (end, room) != self._targets_end:
                form.scroll_to_the_targets()
        self._is_short_of_room, self._targets_end = needed > room, (end, room)
        self._make_room_for_the_form()

    def _keep_the_width(self) -> None:
        """Let the scroll bar take the margin's place, so that nothing wraps when it appears."""
        bar = self.scroller.verticalScrollBar()
        margin = max(0, EDGE - bar.sizeHint().width()) if bar.maximum() else EDGE
        self._contents.setContentsMargins(EDGE, EDGE, margin, 0)

    def _group(self) -> list[CharacterSummary]:
        return list(map(self._session.summary, self._session.selection[:_MOST_LISTED]))

    def _group_row(self) -> Row | None:
        selection = self._session.selection
        return self._selection.rows.group_row_of(selection) if len(selection) > 1 else None

    def _refresh(self) -> None:
        group, group_row = self._group(), self._group_row()
        shown = group[0] if len(group) == 1 else None
        self._is_sheet_stale = True
        for each in (self._body, self.tabs.foot):
            each.setVisible(bool(group))
        self.header.show_for(shown, group_row)
        self.members.show_for(group_row)
        self.encounter.setVisible(any(each.encounter for each in self._session.selected))
        self.health.show_gauge(shown.gauge(of_fatigue=False) if shown else None)
        self.fatigue.show_gauge(shown.gauge(of_fatigue=True) if shown else None)
        self.badges.show_for(group)
        vehicle = shown.character if shown and shown.character.is_vehicle else None
        self.crew.setVisible(vehicle is not None)
        if vehicle:
            self.crew.relabel("Change the crew…" if vehicle.crew else "Choose a crew…")
        patients = [each.character for each in group]
        action = help_needed(patients)
        self.first_aid.setVisible(action is not None)
        if action:
            self.first_aid.relabel(help_label(action, patients))
        self.tabs.refresh()
        self._make_room_for_the_form()

    def _offer_help(self) -> None:
        if action := help_needed(self._session.selected):
            self.begin(action.verb)

    def _make_room_for_the_form(self) -> None:
        """Let the targets take the place of the gauges, which the roster shows too."""
        form = self.tabs.form
        is_crowded = isinstance(form, AttackForm) and (form.is_crowded or self._is_short_of_room)
        has_gauges = not all(each.isHidden() for each in (self.members, self.fatigue, self.health))
        self._gauges.setVisible(has_gauges and not is_crowded)

    def _follow_the_tabs(self) -> None:
        """Mark the member who would take the damage, and show the sheet wherever it belongs."""
        self._make_room_for_the_form()
        choice = self._member_choice()
        self.members.mark(int(choice.text()) if choice and choice.text() else None)
        is_wide = self.width() >= theme.px(_WIDTH_WITH_THE_SHEET)
        is_open, has_someone = self.tabs.bar.tab == "Sheet", bool(self._session.selection)
        is_beside = is_wide and has_someone
        if is_beside == self._side.isHidden():
            places = (self._under_the_tabs, self._beside_the_tabs)
            old, new = places if is_beside else places[::-1]
            old.removeWidget(self.sheet)
            new.insertWidget(0, self.sheet)
            self._side.setVisible(is_beside)
            self.tabs.place_sheet(is_beside=is_beside)
        self._main.setMinimumWidth(theme.px(_WIDTH_OF_THE_TABS) if is_beside else 0)
        self.sheet.setVisible(has_someone and (is_open or is_wide))
        if self._is_sheet_stale and not self.sheet.isHidden():
            self._is_sheet_stale, group_row = False, self._group_row()
            is_a_squad = bool(group_row and group_row.kind == "squad")
            self.sheet.show_for(self._group(), is_a_squad=is_a_squad)

    def _member_choice(self) -> ChoiceRow | None:
        return self.tabs.form.member if isinstance(self.tabs.form, ActionForm) else None

    def _choose_member(self, member_id: int) -> None:
        """On the Damage tab, choose who takes the damage. On any other, select them alone."""
        if (choice := self._member_choice()) and str(member_id) in choice.buttons:
            choice.setText(str(member_id))
        else:
            self._selection.choose([member_id])

    def _set_gauge(self, widget: GaugeWidget, gauge: Gauge, value: int) -> None:
        by_key = widget.hasFocus()
        self._play.set_gauge(gauge, value)
        if by_key:
            widget.setFocus()

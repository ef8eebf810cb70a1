"""Each view hears of what it shows, and of nothing else."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QRect, QTimer

from tracker.language import parse_line
from tracker.rules.engine import Note, Travel
from tracker.rules.model import DAY
from ui.models.roster import RosterColumn


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("hit Robot 38", "SHEETS SELECTED"),
        ("hit Kael 9", "SHEETS"),
        ("note Dusk", ""),
        ("wait 1m", "CLOCK"),
        ("option weather=bad", "SETTINGS"),
        ("set Kael name=Kale", "SHEETS ROSTER"),
        ("move Kael first", "ROSTER"),
    ],
)
def test_a_change_says_what_it_changed(party, line, what):
    party.session.send(parse_line(party.world, line))
    assert {each.name for each in party.session.change.what} == {
        "HISTORY",
        "JOURNAL",
        *what.split(),
    }


def test_a_hit_on_someone_else_is_no_work_for_the_panel_or_coming_up(party, monkeypatch):
    asked = []
    for query in ("character.badge_row.badges", "coming_up.coming_up"):
        monkeypatch.setattr(f"ui.panels.{query}", lambda *given: asked.append(given) or "")
    assert (party.given("hit Kael 9")["Kael"]["wounds"], asked) == (14, [])


def test_a_rows_countdown_follows_the_clock(party):
    assert "10 min" in party.given("rest Boric").cell(1, RosterColumn.CONDITIONS)
    assert "9 min" in party.press("m").cell(1, RosterColumn.CONDITIONS)


@pytest.mark.parametrize(("line", "rows"), [("hit Kael 9", (2, 2)), ("wait 1m", (0, 3))])
def test_the_roster_says_which_rows_changed(party, line, rows):
    with party.qtbot.waitSignal(party.window.roster.model().dataChanged, timeout=0) as heard:
        party.given(line)
    assert (heard.args[0].row(), heard.args[1].row()) == rows


def test_the_disk_is_checked_on_coming_back_to_the_window(party, path):
    older = path.read_bytes()
    party.given("remove Robot").press("o").dialog()
    path.write_bytes(older)
    assert "changed by something else" in party.back().notice


def test_nothing_else_is_taken_while_a_long_move_runs(party, monkeypatch):
    monkeypatch.setattr("tracker.throttling._PATIENCE_SECONDS", -1)
    taken = []
    QTimer.singleShot(0, lambda: taken.append(party.session.send(Note("Meanwhile"))))
    assert party.session.send(Travel((3,), 9 * DAY))
    assert taken == [False]


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_hit_paints_the_gauge_and_the_journal_once(party):
    party.given(*["hit Robot 1"] * 30).type("9")
    settle()
    watched = {party.parts.panel.health, party.parts.journal.view.viewport()}
    counters = {each: PaintCounter() for each in watched}
    for widget, counter in counters.items():
        widget.installEventFilter(counter)
    party.press("Return")
    settle()
    assert [each.count for each in counters.values()] == [1, 1]


def settle():
    for _ in range(20):
        QCoreApplication.sendPostedEvents()


def test_a_hit_does_not_paint_the_tabs_or_the_portrait_again(gm):
    gm.given("add Kael rt wounds=90", "hit Kael 9").type("9")
    settle()
    panel, counter = gm.parts.panel, PaintCounter()
    height = panel.scroller.height()
    for each in (panel.tabs.bar, panel.header.token):
        each.installEventFilter(counter)
    gm.press("Return")
    settle()
    assert panel.scroller.height() != height
    assert counter.count == 0


@pytest.mark.parametrize("size", [(1366, 768), (1024, 560)])
def test_the_character_pane_leaves_nothing_stale_as_its_foot_grows_and_shrinks(gm, size):
    def is_fresh():
        settle()
        area = QRect(panel.mapTo(window, QPoint()), panel.size())
        pictures = window.screen().grabWindow(window.winId()), window.grab()
        shown, fresh = (each.copy(area).toImage() for each in pictures)
        return shown.convertToFormat(fresh.format()) == fresh

    panel = gm.given("add Kael rt wounds=90").parts.panel
    window = panel.window()
    window.showNormal()
    window.resize(*size)
    for tab in ("Sheet", "Fatigue", "Heal", "Damage"):
        panel.tabs.bar.open(tab)
        assert is_fresh(), tab
    for key in ("9", "Return", "1", "Escape"):
        gm.press(key)
        assert is_fresh(), key

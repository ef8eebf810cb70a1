"""The few lines that say what comes next."""

from tracker.rules.model import DAY, HOUR
from ui.kit import theme


def test_what_can_kill_is_red_and_in_view_however_much_comes_sooner(gm):
    gm.given("add Gro aif", *(f"timer Bell{n} {n}m" for n in range(1, 6)), "hit Gro 21")
    panel = gm.parts.coming_up
    assert [text for _, text in gm.coming_up] == ["Bell1", "Bell2", "Gro dies"]
    assert panel.table.item(2, 1).foreground().color() == theme["bad"]
    assert panel.table.verticalScrollBar().maximum() == 0


def test_every_timer_can_be_reached_under_more(gm):
    panel = gm.given(*(f"timer Bell{n} {n}m" for n in range(1, 6))).parts.coming_up
    few = panel.height()
    assert panel.more.text() == "2 more"
    assert len(gm.click(panel.more).coming_up) == 5
    gm.qtbot.waitUntil(lambda: panel.height() > few)
    assert gm.click_line(panel.table, 4).dialog().name.text == "Bell5"


def test_a_long_line_wraps(gm):
    gm.given("timer Bell 1m", f'timer "{"The wind comes over the dunes, " * 2}" 2m')
    table = gm.parts.coming_up.table
    assert table.rowHeight(1) > table.rowHeight(0)
    assert table.verticalScrollBar().maximum() == 0


def test_a_timer_takes_a_date_with_its_hour(gm):
    dialog = gm.click(gm.parts.coming_up.add_timer).dialog()
    dialog.name.text = "Ambush"
    dialog.at.setText("Day 5 02:00")
    assert gm.press("Return").world.timers[0].due == 4 * DAY - 6 * HOUR


def test_a_fire_is_foretold_by_its_damage(gm):
    gm.given("add Ork rt role=foe wounds=40", "afflict Ork on-fire")
    assert gm.coming_up[0][1] == "Ork: on fire, 1d10 damage"

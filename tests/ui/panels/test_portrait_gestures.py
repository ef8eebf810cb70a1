"""Dropping, pasting, choosing and removing portraits."""

import os

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from ui.controllers.dropping import picture_in
from ui.kit import portrait_from
from ui.kit.pictures import LARGEST_PICTURE, LARGEST_PORTRAIT
from ui.models.tokens import token_of

# The oldest PySide takes only a QPoint there, which the newest calls deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


def red(width=600, height=900):
    picture = QImage(width, height, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    return picture


@pytest.fixture
def face(tmp_path):
    assert red().save(str(tmp_path / "face.png"))
    return tmp_path / "face.png"


@pytest.fixture
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


def with_portraits(gm):
    return [each.name for each in gm.session.world.characters if token_of(each).portrait]


def drop(gm, path, widget, point):
    held, at = QMimeData(), widget.mapTo(gm.window, point)
    held.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, held, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(at, *how), QDropEvent(at.toPointF(), *how)):
        QApplication.sendEvent(gm.window.windowHandle(), event)


def drop_on_row(gm, path, place):
    roster = gm.window.roster
    drop(gm, path, roster.viewport(), roster.visualRect(roster.roster.index(place)).center())


def test_a_picture_that_is_dropped_on_a_row_becomes_that_characters_portrait(party, face):
    drop_on_row(party, face, 1)
    assert with_portraits(party) == ["Boric"]
    assert with_portraits(party.given("undo")) == []


def test_a_picture_that_is_dropped_on_the_panes_token_is_shown_there(party, face):
    token = party.parts.panel.header.token
    drop(party, face, token, token.rect().center())
    colour = token.grab().toImage().pixelColor(token.rect().center())
    assert colour.red() > 240 and colour.green() < 20


def test_a_picture_that_is_dropped_on_nobody_says_where_to_drop_it(party, face):
    drop(party, face, party.parts.toolbar, QPoint(2, 2))
    assert "on a character" in party.notice and not with_portraits(party)


def test_pasting_a_picture_gives_it_to_the_selection(party, clipboard):
    clipboard.setImage(red())
    party.press("Ctrl+V")
    assert with_portraits(party) == [party.session.selected[0].name]


def test_copied_cells_are_text_although_they_come_with_a_picture(qapp):
    held = QMimeData()
    held.setImageData(red())
    held.setText("name\twounds\nKael\t12")
    assert picture_in(held) is None
    held.setText("https://example.org/face.png")
    assert picture_in(held) == red()


def test_the_token_chooses_and_removes_a_portrait(party, face, monkeypatch):
    def choose(place):
        party.click(party.parts.panel.header.token)
        menu = QApplication.activePopupWidget()
        action = menu.actions()[place]
        was_enabled = action.isEnabled()
        action.trigger()
        menu.close()
        return was_enabled

    monkeypatch.setattr("ui.panels.portraits.ask_to_open", lambda *_: face)
    assert not choose(2)
    assert choose(0) and len(with_portraits(party)) == 1
    assert choose(2) and not with_portraits(party)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("Dear diary"), "face.png is not a PNG, JPEG"),
        (lambda path: path.write_bytes(b""), "face.png is not a PNG, JPEG"),
        (lambda path: os.truncate(path, 100), "face.png is damaged"),
        (lambda path: os.truncate(path, LARGEST_PICTURE + 1), "face.png is over 20 MB"),
        (lambda path: path.unlink(), "face.png cannot be read"),
        (lambda path: QImage(8000, 8000, QImage.Format.Format_Mono).save(str(path)), "megapixels"),
    ],
)
def test_a_bad_file_is_explained(party, face, spoil, message):
    spoil(face)
    drop_on_row(party, face, 0)
    assert message in party.notice and not with_portraits(party)


@pytest.mark.parametrize(("width", "height", "side"), [(256, 300, 256), (900, 400, 256), (1, 9, 1)])
def test_even_a_picture_of_noise_becomes_a_small_square(qapp, width, height, side):
    noise = os.urandom(4 * width * height)
    portrait = portrait_from(QImage(noise, width, height, QImage.Format.Format_ARGB32))
    assert len(portrait) <= LARGEST_PORTRAIT
    assert QImage.fromData(portrait).size().toTuple() == (side, side)

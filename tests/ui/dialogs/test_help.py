"""The whole manual for GMs is under Help, with its links and pictures."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from ui.dialogs.help import DOCS, PAGES

FOR_PROGRAMMERS = {"architecture.md", "performance.md"}
TEXTS = {name: (DOCS / name).read_text(encoding="utf-8") for name in PAGES.values()}


def letters_of(text):
    return re.sub(r"[\W_]", "", text.casefold())


def test_every_page_for_gms_is_under_help():
    assert TEXTS.keys() == {each.name for each in DOCS.glob("*.md")} - FOR_PROGRAMMERS


def test_every_link_between_pages_opens_its_heading(party):
    dialog = party.choose("manual").dialog()
    links = {
        (page or name, anchor)
        for name, text in TEXTS.items()
        for page, anchor in re.findall(r"\]\(([\w-]+\.md)?(?:#([^)]*))?\)", text)
        if page not in FOR_PROGRAMMERS
    }
    assert ("file-format.md", "the-data-folder") in links
    for page, anchor in sorted(links):
        dialog.text.anchorClicked.emit(QUrl(f"{page}#{anchor}"))
        title, shown = TEXTS[page].partition("\n")[0], dialog.text.textCursor().block().text()
        assert letters_of(dialog.text.document().firstBlock().text()) == letters_of(title)
        assert letters_of(shown) == letters_of(anchor or title)


def test_every_picture_shows(party):
    dialog = party.choose("manual").dialog()
    pictures = set(re.findall(r"!\[[^]]*\]\(([^)]+)\)", "".join(TEXTS.values())))
    kind = QTextDocument.ResourceType.ImageResource.value
    assert pictures
    assert [it for it in pictures if dialog.text.loadResource(kind, it) is None] == []


def test_a_search_finds_where_the_backups_are(party):
    dialog = party.choose("manual").dialog()
    party.type("backups LOCALAPPDATA")
    assert "Application Support" in dialog.text.toPlainText()


def test_the_pictures_fit_a_small_screen(party):
    dialog = party.choose("manual").dialog()
    assert dialog.text.document().idealWidth() <= dialog.text.viewport().width()

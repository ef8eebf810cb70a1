"""The manual, which is the Markdown in `docs`, and the list of keys."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from tracker.recap import literal
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.kit import (
    GAP,
    RESOURCES,
    STRONG,
    LineEdit,
    WrappingTable,
    column,
    frame,
    named,
    row,
    set_look,
    show_markdown,
    theme,
)

DOCS = RESOURCES.parent / "docs"
PAGES = {
    "Guide": "guide.md",
    "Star Wars D6": "star-wars-d6.md",
    "Rogue Trader": "rogue-trader.md",
    "A.I.F.": "aif.md",
    "Time and travel": "time.md",
    "Fights": "fights.md",
    "Conditions": "conditions.md",
    "Abilities": "abilities.md",
    "Tables": "tables.md",
    "Counters": "counters.md",
    "The campaign": "campaign.md",
    "Phones": "phones.md",
    "Importing": "import.md",
    "Printing": "printing.md",
    "Commands": "commands.md",
    "Files and backups": "file-format.md",
}
_CONTENTS_WIDTH, _MARGINS = 280, 96
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_RULE_LABEL = re.compile(r"\*\*([^*\n]+)\*\* <sup>([^<]+)</sup>")
"""A rule's name, and then its source and its ids, as in `**Jams.** <sup>book B15</sup>`."""
_OTHER_KEYS = (
    ("a number, then Enter", "Deal that damage to the selection", "hit WHO 12"),
    ("a number, then Enter", "Answer the awaited roll", "roll 14"),
    ("Enter", "Roll the awaited dice for me", "roll"),
    ("↑ ↓ Home End", "Select a row, or with Shift several", ""),
)
_OTHER_ALPHABETS = (
    "If your keyboard has another alphabet, such as Cyrillic or Greek, press the letter that is "
    "in the same place as on an English keyboard. That does not work where your layout has "
    "punctuation in that place."
)


class Section(NamedTuple):
    page: str
    heading: str
    text: str


class _Browser(QTextBrowser):
    def blocks(self) -> list[QTextBlock]:
        document = self.document()
        return list(map(document.findBlockByNumber, range(document.blockCount())))

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Load a picture from the manual, and from nowhere else, at a size that fits."""
        picture = QImage(str(DOCS / "pictures" / QUrl(name).fileName()))
        # The window's width is known before this widget is laid out.
        room = self.window().width() - theme.px(_CONTENTS_WIDTH + _MARGINS)
        width = min(picture.width(), theme.px(640), max(room, theme.px(_CONTENTS_WIDTH)))
        return (
            picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            if width
            else None
        )


class Help(Dialog):
    def __init__(
        self,
        window: QWidget,
        control: Controllers,
        page: str,
        keyed: Sequence[tuple[str, str, str]] = (),
    ) -> None:
        super().__init__(window, control, "Help")
        self._pages = {
            title: _COMMENT.sub("", (DOCS / name).read_text(encoding="utf-8"))
            for title, name in PAGES.items()
        }
        if keyed:
            self._pages["Keys"] = _keys_page((*_OTHER_KEYS, *keyed))
        self._sections = [
            each for title, text in self._pages.items() for each in _sections(title, text)
        ]
        self._listed: list[Section] = []
        self.search = LineEdit("Search the manual", "Search…")
        self.contents = WrappingTable("Contents", ("Section",), headed=False)
        self.text = named(_Browser(openLinks=False), "Manual")
        self.text.setProperty("look", "bare")
        self.text.setPlaceholderText("Nothing in the manual has all those words.")
        self.text.document().setDocumentMargin(2 * GAP)
        side = frame(column(self.search, (self.contents, 1)))
        side.setFixedWidth(theme.px(_CONTENTS_WIDTH))
        self.arrange(row(side, (self.text, 1)), (1040, 680), close="Close")
        self.buttons["Close"].setDefault(False)
        set_look(self.buttons["Close"], "")  # Enter searches.
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(lambda: self.text.find(self.search.text().strip()))
        self.contents.steer_from(self.search)
        self.contents.itemSelectionChanged.connect(self._show_chosen)
        self.text.anchorClicked.connect(self._follow_link)
        self._page = page
        self._list()
        self.search.setFocus()

    def show_rule(self, rule_id: str) -> None:
        """Open at the rule that has this id, with its name marked."""
        self.show()
        for place, section in enumerate(self._listed):
            for name, source in _RULE_LABEL.findall(section.text):
                if rule_id in re.findall(r"\w+", source):
                    self.contents.choose(place)
                    self.text.find(f"{name} {source}")
                    self._scroll_to(self.text.textCursor().block())
                    return

    def _list(self) -> None:
        words = self.search.text().casefold().split()
        self._listed = [
            it for it in self._sections if all(word in it.text.casefold() for word in words)
        ]
        with QSignalBlocker(self.contents):
            self.contents.fill((_title(each, with_page=bool(words)),) for each in self._listed)
            for place, each in enumerate(self._listed):
                if not each.heading and (title := self.contents.item(place, 0)):
                    title.setFont(theme.font(14, STRONG))
            pages = [each.page for each in self._listed]
            self.contents.choose(
                pages.index(self._page) if not words and self._page in pages else 0
            )
        self._show_chosen()

    def _show_chosen(self) -> None:
        if self._listed and self.contents.chosen >= 0:
            section = self._listed[self.contents.chosen]
            self._show(section.page, section.heading)
            if words := self.search.text().split():
                self.text.find(self.search.text().strip()) or self.text.find(words[0])
        else:
            self.text.clear()

    def _show(self, page: str, heading: str) -> None:
        if page != self._page or self.text.document().isEmpty():
            self._page = page
            show_markdown(self.text, self._pages[page])
        headings = (each for each in self.text.blocks() if each.blockFormat().headingLevel())
        first = self.text.document().firstBlock()
        block = next((it for it in headings if _anchor(it.text()) == _anchor(heading)), first)
        self.text.setTextCursor(QTextCursor(block))
        self._scroll_to(block)

    def _scroll_to(self, block: QTextBlock) -> None:
        top = self.text.document().documentLayout().blockBoundingRect(block).top()
        self.text.verticalScrollBar().setValue(int(top) - 2 * GAP)

    def _follow_link(self, url: QUrl) -> None:
        titles = {name: title for title, name in PAGES.items()} | {"": self._page}
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        elif url.path() in titles:
            page, anchor = titles[url.path()], _anchor(url.fragment())
            self.search.clear()
            headings = [(each.page, _anchor(each.heading)) for each in self._listed]
            self.contents.choose(
                headings.index((page, anchor if (page, anchor) in headings else ""))
            )
            self._show(page, anchor)
        else:
            self.fault.say(f"That page is {url.fileName()}, which comes with Winded's source code.")


def _sections(page: str, markdown: str) -> Iterator[Section]:
    for text in filter(str.strip, re.split(r"(?m)^(?=#{1,2} )", markdown)):
        yield Section(
            page, text.partition("\n")[0].lstrip("# ") if text.startswith("## ") else "", text
        )


def _title(section: Section, *, with_page: bool) -> str:
    heading = section.heading.replace("`", "")
    if not heading:
        return section.page
    return f"{section.page}: {heading}" if with_page else f"    {heading}"


def _anchor(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _keys_page(keyed: Iterable[tuple[str, str, str]]) -> str:
    rows = (f"| {' | '.join(map(literal, each))} |" for each in keyed)
    head = ("# Keys", "", "| Key | What it does | As a typed command |", "|---|---|---|")
    return "\n".join((*head, *rows, "", _OTHER_ALPHABETS))

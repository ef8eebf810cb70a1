"""The Print dialog: the GM's choices, beside a preview that follows them."""

import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QLayout, QProgressBar, QWidget

from tracker.paper.choices import SheetChoices, paper_of_country
from tracker.paper.sheets import set_sheets
from tracker.paper.typesetter import Document, missing_letters_warning
from tracker.recap import JournalSection, chapter, tell_recap
from tracker.rules.model import Progress
from tracker.rules.text import Refused, count_with_noun
from tracker.store import Snapshot, refuse_a_campaign, write_export
from tracker.views.gm import gm_view
from tracker.views.players import players_view
from tracker.views.secret_rolls import is_hidden
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.file_choosers import ask_to_save
from ui.dialogs.sheet_people import SheetPeople
from ui.kit import (
    EDGE,
    ChoiceRow,
    DeferredTask,
    Label,
    button,
    captioned,
    check_box,
    column,
    frame,
    named,
    row,
    theme,
    wait_for,
    with_icon,
)
from ui.printing.preview import ZOOMS, PagePreview
from ui.printing.printer import as_the_dialog_says, new_printer, paper_in, print_pages
from ui.session import refusals_to

_ONE_AT_A_TIME = threading.Lock()
"""The typesetter cannot be stopped midway. Work that is outdated while it waits is never begun."""
_SLOW_MILLISECONDS = 300


class SheetsDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        control: Controllers,
        recap: JournalSection | None = None,
        *,
        for_players: bool | None = None,
    ) -> None:
        """With `recap`, that part of the journal is ticked, and is told for the chosen copy."""
        super().__init__(window, control, "Print")
        self._section = recap
        self.people = SheetPeople(self.session, control.preferences)
        self.form = ChoiceRow(
            "The party's status", (("Page", "page"), ("Table", "table"), ("None", "none"))
        )
        self.full = check_box("A page for each character")
        self.reference = check_box("A page of the rules")
        self.recap = check_box("The recap, before the sheets")
        self.copy = ChoiceRow("Copy", (("For the GM", "gm"), ("For the players", "players")))
        self.paper = ChoiceRow("Paper", (("A4", "a4"), ("Letter", "letter")))
        self._rows = {"status": self.form, "copy": self.copy, "paper": self.paper}
        self._boxes = {"full": self.full, "reference": self.reference, "recap": self.recap}
        self._recall()
        if recap is not None:
            self._boxes.pop("recap").setChecked(True)  # It is for this once, and not remembered.
        if for_players is not None:
            self._rows.pop("copy").setText("players" if for_players else "gm")
        self.setting = DeferredTask(self, pause=0)
        self.preview = PagePreview()
        side = frame(
            column(
                (self.people, 1),
                column(captioned(self.form), self.full, self.reference, self.recap),
                captioned(self.copy),
                captioned(self.paper),
                spacing=EDGE,
            )
        )
        side.setFixedWidth(theme.px(272))
        pages = column((self.preview, 1), self._under_the_preview())
        choices = ("Save as PDF…", self.export), ("Print…", self.print)
        self.arrange(row(side, (pages, 1), spacing=EDGE), (1080, 700), *choices, close="Close")
        for each in (self.people, self.form, self.copy, self.paper):
            each.changed.connect(self._refresh)
        for box in (self.full, self.reference, self.recap):
            box.toggled.connect(self._refresh)
        self._asked: object = None
        self._snapshot = self.session.snapshot
        self.session.watch(Changed.WORLD | Changed.SELECTION | Changed.JOURNAL, self._refresh)
        self._refresh()

    def _under_the_preview(self) -> QLayout:
        self.about = Label(look="muted", wrap=True)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedWidth(theme.px(120))
        self.stop = button("Cancel", self._stop, "plain", "Stop making the preview")
        self.again = button("Show the preview", self._set_the_pages, "plain")
        self.smaller, self.larger = (
            named(
                with_icon(button("", partial(self.preview.zoom_by, step), "plain", name), icon),
                name,
            )
            for step, name, icon in ((-1, "Zoom out", "zoom-out"), (1, "Zoom in", "zoom-in"))
        )
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._slow.timeout.connect(self._show_that_it_is_slow)
        self.setting.progressed.connect(self.bar.setValue)
        self.preview.failed.connect(self.fault.say)
        self.preview.zoomed.connect(self._show_the_zoom)
        self._show_the_zoom()
        working = self.bar, self.stop, self.again
        return row((self.about, 1), *working, self.smaller, self.larger)

    def choices(self) -> SheetChoices:
        """Return all but the recap, which takes time to tell."""
        return SheetChoices(
            self.people.ids,
            status=self.form.text() != "none",
            table=self.form.text() == "table",
            full=self.full.isChecked(),
            reference=self.reference.isChecked(),
            paper=self.paper.text(),
        )

    def done(self, result: int) -> None:
        self.setting.cancel()
        self.people.remember()
        for key, each in self._rows.items():
            self.control.preferences.put(f"sheets/{key}", each.text())
        for key, box in self._boxes.items():
            self.control.preferences.put(f"sheets/{key}", box.isChecked())
        super().done(result)

    def _recall(self) -> None:
        paper = paper_of_country(QLocale.territoryToCode(QLocale().territory()))
        for key, usual in (("status", "page"), ("copy", "gm"), ("paper", paper)):
            value = self.control.preferences.get(f"sheets/{key}", usual)
            self._rows[key].setText(value if value in self._rows[key].buttons else usual)
        for key, box in self._boxes.items():
            box.setChecked(self.control.preferences.get(f"sheets/{key}", False))

    @property
    def _is_for_players(self) -> bool:
        return self.copy.text() == "players"

    def _refresh(self) -> None:
        characters = self.session.world.characters
        if self._is_for_players:
            characters = tuple(it for it in characters if it.role == "pc" and not is_hidden(it))
        self.people.offer(characters)
        asked = self.choices(), self.copy.text(), self.recap.isChecked()
        if asked != self._asked or self.session.snapshot is not self._snapshot:
            self._asked, self._snapshot = asked, self.session.snapshot
            self._set_the_pages()

    def _set_the_pages(self) -> None:
        self.fault.say("")
        if self.again.isVisible() or not self.setting.working:
            self._show_state("Setting the pages…" if self.preview.document is None else None)
            self._slow.start()
        self.setting.run(self._work(self.choices()), self._show, self._show_nothing)

    def _work(self, choices: SheetChoices) -> Callable[[Progress], Document]:
        session, recap = self.session, self.recap.isChecked() and (self._section or True)
        return partial(
            _typeset, session.name, session.snapshot, choices, recap, self._is_for_players
        )

    def _show(self, document: Document) -> None:
        self.preview.show_pages(document, self.paper.text())
        words = f"It takes {count_with_noun(document.page_count, 'page')}."
        if self._is_for_players:
            words += " The players' copy has only the PCs, and no secrets or characters' notes."
        self._show_state(words)
        self.fault.say(missing_letters_warning(document.missing_letters))

    def _show_nothing(self, reason: str) -> None:
        self.preview.show_pages(None, self.paper.text())
        self._show_state(reason)

    def _show_state(self, words: str | None) -> None:
        self._slow.stop()
        for each in (self.bar, self.stop, self.again):
            each.hide()
        if words is not None:
            self.about.setText(words)

    def _show_that_it_is_slow(self) -> None:
        self.about.setText("Setting the pages…")
        self.bar.show()
        self.stop.show()

    def _stop(self) -> None:
        self.setting.cancel()
        self._show_nothing("The preview is cancelled. You can still print or save.")
        self.again.show()

    def _show_the_zoom(self) -> None:
        self.smaller.setEnabled(self.preview.zoom != ZOOMS[0])
        self.larger.setEnabled(self.preview.zoom != ZOOMS[-1])

    def _document(self, paper: str, progress: Progress) -> Document:
        """Return the preview's pages if they are the ones wanted, or else set them."""
        if self.preview.document and not self.setting.working and paper == self.paper.text():
            progress(0)
            return self.preview.document
        return wait_for(self._work(self.choices()._replace(paper=paper)), progress)

    def export(self) -> None:
        offered = self.control.files.offered(".pdf")
        if path := ask_to_save(self, "Save as PDF", offered, "PDF (*.pdf)"):
            self.finish(
                self.control.files.export(path, self._pdf, "The sheets are", self.fault.say)
            )

    def _pdf(self, progress: Progress) -> bytes:
        return self._document(self.paper.text(), progress).pdf

    def print(self) -> None:
        printer = new_printer(self.session.name, self.paper.text())
        if QPrintDialog(printer, self).exec():
            with refusals_to(self.fault.say):
                with self.session.long_work("Printing") as progress:
                    document = self._document(paper_in(printer) or self.paper.text(), progress)
                    _send(printer, document, progress)
                self.accept()
        elif sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():
            self.fault.say("No printer is installed. Save a PDF instead.")  # No dialog opened.


def _typeset(
    name: str,
    snapshot: Snapshot,
    choices: SheetChoices,
    recap: JournalSection | bool,
    for_players: bool,
    progress: Progress,
) -> Document:
    has_sheets = choices.status or (choices.character_ids and (choices.full or choices.reference))
    if not (recap or has_sheets):
        raise Refused("There is nothing to print. Choose some pages, and who is on them.")
    with _ONE_AT_A_TIME:
        progress(0)
        if recap:
            section = _latest_chapter(snapshot) if recap is True else recap
            told = tell_recap(
                name, snapshot, section, lambda _: progress(0), for_players=for_players
            )
            choices = choices._replace(recap=told)
        view = (players_view if for_players else gm_view)(snapshot.world)
        return set_sheets(name, view, choices, progress)


def _latest_chapter(snapshot: Snapshot) -> JournalSection:
    """Return the last chapter, or the one before if the last has only just begun."""
    last, count = chapter(snapshot), len(snapshot.world.chapters)
    return chapter(snapshot, count - 1) if count and len(last.places) == 1 else last


def _send(printer: QPrinter, document: Document, progress: Progress) -> None:
    """Print. If that is to a file, the file is replaced only once all of it is made."""
    numbers = as_the_dialog_says(printer, document.page_count)
    if name := printer.outputFileName():
        refuse_a_campaign(Path(name))
    if not name or printer.outputFormat() != QPrinter.OutputFormat.PdfFormat:
        print_pages(printer, document, numbers, progress)
    elif (
        paper_in(printer) and printer.pageLayout().orientation() == QPageLayout.Orientation.Portrait
    ):
        write_export(Path(name), wait_for(lambda _: document.excerpt(numbers), progress))
    else:
        with TemporaryDirectory(prefix="winded-") as folder:
            draft = Path(folder, "pages.pdf")
            printer.setOutputFileName(str(draft))
            print_pages(printer, document, numbers, progress)
            write_export(Path(name), draft.read_bytes())

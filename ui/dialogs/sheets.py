"""Party status sheets: who is on them, and where they go."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo, QPrintPreviewDialog
from PySide6.QtWidgets import QWidget

from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import count_with_noun
from tracker.store.exporting import refuse_a_campaign
from tracker.views.content import CampaignView
from tracker.views.gm import gm_view
from tracker.views.players import players_view
from ui.controllers.bundle import Controllers
from ui.dialogs.base import FITTED, Dialog
from ui.dialogs.file_choosers import ask_to_save
from ui.kit.controls import Combo, check_box
from ui.kit.layouts import STRETCH, captioned, column, row
from ui.kit.theme import theme
from ui.printing.output import prepare
from ui.printing.pages import SheetChoices, local_paper, paint_sheets


class SheetsDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers, purpose: str) -> None:
        """`purpose` is the button that Enter presses."""
        super().__init__(window, control, "Party status sheets")
        self.who = Combo(
            "Who", (("Everyone in play", "all"), ("The PCs", "party"), ("The selection", ""))
        )
        self.paper = Combo("Paper", (("A4", "a4"), ("Letter", "letter")))
        self.paper.choose(local_paper())
        self.form = Combo("As", (("Cards", False), ("A table, 20 to a page", True)))
        self.players = check_box("For the players: no NPCs and no notes")
        self.reference = check_box("Add a reference page of the rules in use")
        head = row(
            (captioned("Who", self.who), 1),
            captioned("As", self.form),
            captioned("Paper", self.paper),
        )
        ways = {"Preview…": self.preview, "Export PDF…": self.export, "Print…": self.print}
        choices = sorted(ways.items(), key=lambda way: way[0] == purpose)
        self.arrange(
            column(head, self.players, self.reference, STRETCH, spacing=2), (500, FITTED), *choices
        )

    def choices(self) -> SheetChoices:
        party = tuple(
            character.id
            for character in self.session.world.characters
            if character.role == "pc" and not character.is_set_aside
        )
        chosen = {"all": None, "party": party}.get(self.who.currentData(), self.session.selection)
        return SheetChoices(
            chosen,
            self.reference.isChecked(),
            self.paper.currentData(),
            self.form.currentData(),
        )

    def view(self) -> CampaignView:
        return (players_view if self.players.isChecked() else gm_view)(self.session.world)

    def preview(self) -> None:
        printer = self._printer()
        dialog = QPrintPreviewDialog(printer, self)
        dialog.paintRequested.connect(self._paint)
        dialog.resize(theme.px(900), self.screen().availableGeometry().height() - 60)
        dialog.exec()

    def print(self) -> None:
        printer = self._printer()
        if QPrintDialog(printer, self).exec():
            self.finish(self._paint(printer))
        elif sys.platform != "linux" and not QPrinterInfo.availablePrinterNames():
            self.fault.say("No printer is installed. Export a PDF instead.")  # No dialog opened.

    def export(self) -> None:
        if path := ask_to_save(
            self, "Export PDF", self.control.files.offered(".pdf"), "PDF (*.pdf)"
        ):
            self.finish(
                self.control.exports.sheets(path, self.view(), self.choices(), self.fault.say)
            )

    def _printer(self) -> QPrinter:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self.session.name)
        prepare(printer, self.choices())
        return printer

    def _paint(self, printer: QPrinter) -> bool:
        try:
            if printer.outputFileName():
                refuse_a_campaign(Path(printer.outputFileName()))
            session, order = self.session, partial(_as_the_dialog_says, printer)
            with session.long_work("Drawing the sheets") as progress:
                paint_sheets(printer, session.name, self.view(), self.choices(), progress, order)
        except Refused as refusal:
            self.fault.say(str(refusal))
            return False
        return True


def _as_the_dialog_says(printer: QPrinter, count: int) -> list[int]:
    """The page numbers to print. Qt leaves the range, the order and most copies to the program."""
    ranges = printer.pageRanges()
    pages = [page for page in range(1, count + 1) if ranges.isEmpty() or ranges.contains(page)]
    if not pages:
        raise Refused(
            f"There is no page {ranges.firstPage()}: it is {count_with_noun(count, 'page')} long."
        )
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        return pages * copies
    return [page for page in pages for _ in range(copies)]

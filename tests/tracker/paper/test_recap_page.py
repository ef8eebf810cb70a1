"""The recap's printed page."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support import play
from tracker.paper.choices import SheetChoices
from tracker.paper.sheets import set_sheets
from tracker.recap import Recap
from tracker.recap.recap import Paragraph, RecapChapter
from tracker.rules.text import Refused
from tracker.views.gm import gm_view
from tracker.views.players import players_view


def pages(*chapters, view=gm_view, paper="a4"):
    choices = SheetChoices(status=False, recap=Recap("Dust", chapters), paper=paper)
    pdf = PdfReader(BytesIO(set_sheets("Dust", view(play("add Tavi d6")), choices).pdf))
    return ["".join(page.extract_text().split()) for page in pdf.pages]


def told(*paragraphs, title=""):
    return RecapChapter(title, "Day 1", paragraphs)


def test_each_chapter_has_its_title_dates_and_paragraphs_in_order():
    (page,) = pages(told(Paragraph("Dawn."), title="One"), told(Paragraph("Dusk."), title="Two"))
    assert page.endswith("DustOneDay1Dawn.TwoDay1Dusk.")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("secret", [False, True])
def test_a_paragraph_that_is_longer_than_a_page_flows_on(paper, secret):
    text = " ".join(f"step{number}," for number in range(1500))
    printed = pages(told(Paragraph(text, secret)), paper=paper)
    assert len(printed) > 2
    assert sum(page.count("step") for page in printed) == 1500


def test_a_note_is_never_read_as_markup():
    text = '#panic("x") *bold* $x$ <label> @ref // gone'
    assert text.replace(" ", "") in pages(told(Paragraph(text)))[0]


def test_the_gms_copy_marks_a_secret_and_the_players_copy_refuses_it():
    chapter = told(Paragraph("Open."), Paragraph("Plot.", secret=True))
    assert "Open.Secret:Plot." in pages(chapter)[0]
    with pytest.raises(Refused, match="secrets"):
        pages(chapter, view=players_view)

"""Puts the chosen kinds of page together."""

from tracker.paper.character import FullView, character_pages
from tracker.paper.choices import SheetChoices, chosen_members
from tracker.paper.recap import recap_page
from tracker.paper.reference import reference_pages
from tracker.paper.status import status_page
from tracker.paper.table import table_page
from tracker.paper.typesetter import Document, PagesOfAKind, typeset
from tracker.rules.model import Progress, ignore_progress
from tracker.rules.systems import SYSTEMS
from tracker.views.content import CampaignView

_SHARE_OF_READING = 0.5


def set_sheets(
    title: str, view: CampaignView, choices: SheetChoices, progress: Progress = ignore_progress
) -> Document:
    members = chosen_members(view, choices)
    characters, sheets = [], []
    for done, member in enumerate(members):
        progress(_SHARE_OF_READING * done / len(members))
        characters.append(member.details())
        if choices.full:
            sheets.append(FullView(characters[-1], member.particulars()))
    parts = []

    if choices.recap:
        parts.append(PagesOfAKind("recap", recap_page(choices.recap, for_players=view.for_players)))

    if choices.table:
        parts.append(PagesOfAKind("table", table_page(title, view, characters)))
    elif choices.status:
        parts.append(PagesOfAKind("status", status_page(title, view, characters)))
    if sheets:
        parts.append(PagesOfAKind("character", character_pages(title, view, sheets)))
    in_use = {each.system for each in members}
    if choices.reference and in_use:
        systems = (SYSTEMS[key] for key in SYSTEMS if key in in_use)
        parts.append(PagesOfAKind("reference", reference_pages(systems, view.options)))

    progress(_SHARE_OF_READING)
    return typeset(title, choices.paper, parts)

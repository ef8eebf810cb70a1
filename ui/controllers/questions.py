"""Asks the GM for a short text on a card, and turns the answer into a request."""

from collections.abc import Callable
from functools import partial

from tracker.amending import (
    Amend,
    PastRoll,
    Spend,
    TypedHit,
    can_spend_on,
    count_back_to,
    past_rolls,
    preview_amendment,
    typed_hits,
)
from tracker.rules.engine import Chapter, Group, Note, Prepare, SetDate, SetInitiative, names_of
from tracker.rules.model import Ids, Progress, limits
from tracker.rules.spec import Offer, Total, group_names, members_by_encounter, name_key, numbered
from tracker.rules.systems import SYSTEMS, rolls_are_typed
from tracker.rules.wording import describe_result, roll_title
from ui.session import Choices, Question, Sender, Session

_NEW_TOTAL = "Type a new total, or a change like +4, -2 or +1D."


class Questions:
    def __init__(self, session: Session) -> None:
        self._session, self._ask = session, session.asked.emit

    def note(self, *, secret: bool = False) -> None:
        answers = (("Add the note", Note), ("Add it as a secret", partial(Note, secret=True)))
        detail = "The players may read it, unless it is a secret."
        self._ask(Question("Write a note", answers[::-1] if secret else answers, detail=detail))

    def chapter(self, other_choices: Choices) -> None:
        title = f"Session {len(self._session.world.chapters) + 1}"
        answers = (("Begin the chapter", lambda text: Chapter(text or title)),)
        text, detail = "What is the new chapter called?", "A recap covers one chapter."
        self._ask(Question(text, answers, hint=title, detail=detail, other_choices=other_choices))

    def group(self) -> None:
        ids, groups = self._session.selection, group_names(self._session.world.characters)
        answers = (
            ("Add to the group", partial(Group, ids)),
            ("Take out of the group", partial(Group, ids, joining=False)),
        )
        text = f"Which group should {names_of(self._session.selected)} be in?"
        question = Question(text, answers, hint="like Scouts", offers=groups)
        self._ask(question._replace(still_applies=partial(self._session.are_present, ids)))

    def prepare(self, ids: Ids) -> None:
        world = self._session.world
        group = [self._session.characters[each] for each in ids]
        taken = set(map(name_key, members_by_encounter(world.characters)))
        text, detail = (
            "What is the encounter called?",
            f"{names_of(group)} will wait in it, unseen.",
        )
        answers = (("Prepare the encounter", lambda name: Prepare(name, ids)),)
        offers, name = list(members_by_encounter(world.characters)), numbered("Encounter", taken)
        are_present = partial(self._session.are_present, ids)
        self._ask(
            Question(text, answers, name, detail=detail, offers=offers, still_applies=are_present)
        )

    def initiative(self) -> None:
        ids = self._session.selection
        answers = (
            ("Set initiative", lambda text: SetInitiative(ids, Total(-limits.NUMBER).read(text))),
        )
        text = f"What is the initiative total for {names_of(self._session.selected)}?"
        self._ask(Question(text, answers, still_applies=partial(self._session.are_present, ids)))

    def date(self, other_choices: Choices) -> None:
        world = self._session.world
        # An Imperial date that is set again would go back to the start of its thousandth.
        today = f"{world.calendar.date(world.elapsed)} "
        self._ask(
            Question(
                "What are the date and hour now?",
                (("Set the date", lambda text: SetDate(text.removeprefix(today))),),
                typed=world.calendar.typed_moment(world.elapsed),
                detail="No time passes when you set them.",
                other_choices=other_choices,
            )
        )

    def change_roll(self, roll: PastRoll) -> None:
        def amendment(total: str) -> Amend:
            back = count_back_to(self._session.snapshot, roll)
            return Amend(roll.record.character_id, total, back)

        can_spend = can_spend_on(self._session.snapshot, roll)
        others = (("Spend a point on it", partial(self.spend_on, roll)),) if can_spend else ()
        self._ask_about(roll, _NEW_TOTAL, "Change the roll", amendment, others)

    def change_damage(self, character_id: int, hit: TypedHit) -> None:
        session = self._session

        def hits() -> list[TypedHit]:
            is_there = character_id in session.characters
            return list(typed_hits(session.snapshot, character_id)) if is_there else []

        def amendment(total: str) -> Amend:
            return Amend(character_id, total, hits().index(hit) + 1, is_damage=True)

        name = session.characters[character_id].name
        self._ask(
            Question(
                f"{name} was hit for {hit.damage}",
                (("Change the damage", amendment),),
                detail=_NEW_TOTAL,
                preview=lambda text, progress: preview_amendment(
                    session.snapshot, amendment(text), progress
                ),
                still_applies=lambda: hit in hits(),
            )
        )

    def offer(self, character_id: int, offer: Offer, sender: Sender) -> None:
        """Ask what the offer needs to know, and then send its order."""
        answers = ((offer.label.rstrip("…"), offer.order),)
        is_present = partial(self._session.are_present, (character_id,))
        self._ask(
            Question(offer.question, answers, offer.answer, still_applies=is_present, sender=sender)
        )

    def spend_on(self, roll: PastRoll) -> None:
        """Spend a point on the roll. If players roll their own dice, ask for the new one."""
        character = self._session.characters[roll.record.character_id]
        points = SYSTEMS[character.system].points

        def request(text: str) -> Spend:
            return Spend(character.id, text or None, count_back_to(self._session.snapshot, roll))

        options, held_ids = self._session.world.options, self._session.held_ids
        if points is None or not rolls_are_typed(options, character, held_ids):
            self._session.send(request(""))
            return
        asked = "What is the added die?" if points.extra_die else "What is the new roll?"
        self._ask_about(
            roll,
            f"{asked} Leave it empty to have it rolled for you.",
            f"Spend a {points.name}",
            request,
            spends=True,
        )

    def _ask_about(
        self,
        roll: PastRoll,
        asked: str,
        label: str,
        request: Callable[[str], Amend | Spend],
        other_choices: Choices = (),
        *,
        spends: bool = False,
    ) -> None:
        session, record = self._session, roll.record

        def still_applies() -> bool:
            """Play goes on meanwhile, and must not put another roll in this one's place."""
            if record.character_id not in session.characters:
                return False
            is_there = roll in past_rolls(session.snapshot, roll.entry)
            return is_there and (not spends or can_spend_on(session.snapshot, roll))

        def preview(text: str, progress: Progress) -> str:
            return preview_amendment(session.snapshot, request(text), progress)

        title = roll_title(record.roll, session.characters[record.character_id].name)
        detail = f"{record.roll.dice}: {describe_result(record)}. {asked}"
        answers = ((label, request),)
        self._ask(
            Question(
                title,
                answers,
                detail=detail,
                preview=preview,
                still_applies=still_applies,
                other_choices=other_choices,
            )
        )

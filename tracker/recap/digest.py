"""Makes the story's paragraphs: what happened, what it won and cost, and how things stand (L3)."""

from collections.abc import Iterable, Iterator

from tracker.recap.names import StoryNames
from tracker.recap.recap import Paragraph, RecapChapter
from tracker.recap.spoken import Voice
from tracker.recap.standing import party_sentences, store_sentences, subject_of, timer_sentences
from tracker.recap.story import story
from tracker.recap.telling import SentenceGroup, Teller
from tracker.views.content import CampaignView

_SHORT, _LONG = 120, 420
"""A paragraph goes on past a turn of the story while it is short, and ends once it is long."""


def digest(view: CampaignView, began: int, *, by_chapter: bool = False) -> tuple[RecapChapter, ...]:
    episodes = story(view, began, by_chapter=by_chapter)
    if len(episodes) > 1 and episodes[0].is_empty:
        del episodes[0]
    allies = {each.id: each.details() for each in view.members if each.role != "foe"}
    everyone = [subject_of(*each) for each in allies.items()]
    everyone += (subject for each in episodes for subject in each.cast())
    party_ids = {
        key for key, it in allies.items() if it.role == "pc" and not (it.dead or it.is_set_aside)
    }
    vehicle_ids = {key for key, it in allies.items() if it.is_vehicle}
    names = StoryNames(
        everyone, party_ids, counts_foes=not view.for_players, vehicle_ids=vehicle_ids
    )
    voice = Voice()
    teller, chapters = Teller(view, allies, names, voice), []
    ends = [*(each.began for each in episodes[1:]), view.elapsed]
    for episode, ended in zip(episodes, ends, strict=True):
        told = list(_paragraphs(teller.tell(episode)))
        told += _paragraph(episode.ledger.sentences(names, voice))
        told += _paragraph(episode.secret_ledger.sentences(names, voice), secret=True)
        if episode is episodes[-1]:
            ahead = timer_sentences(each for each in view.timers if not each.secret)
            now = (*party_sentences(allies, names), *store_sentences(view.stores), *ahead)
            told += _paragraph(now)
            told += _paragraph(timer_sentences(it for it in view.timers if it.secret), secret=True)
        told = told or [Paragraph(voice.say("nothing"))]
        first, last = map(view.calendar.date, (episode.began, ended))
        dates = first if first == last else f"{first} to {last}"
        chapters.append(RecapChapter(episode.title, dates, tuple(told)))
    return tuple(chapters)


def _paragraph(sentences: Iterable[str], *, secret: bool = False) -> list[Paragraph]:
    text = " ".join(sentences)
    return [Paragraph(text, secret)] if text else []


def _paragraphs(passages: Iterable[SentenceGroup]) -> Iterator[Paragraph]:
    """Join passages into paragraphs. A secret stands apart at its place, to be easily skipped."""
    text, is_secret = "", False
    for each in passages:
        changes_side = bool(each.text) and each.secret != is_secret
        if text and (changes_side or len(text) >= (_SHORT if each.is_a_turn else _LONG)):
            yield Paragraph(text, is_secret)
            text = ""
        if each.text:
            text, is_secret = f"{text} {each.text}".lstrip(), each.secret
    if text:
        yield Paragraph(text, is_secret)

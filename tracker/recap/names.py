"""Names the characters of a story, alone and in groups."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from tracker.recap.spoken import RECAP_WORDS, THE_PARTY, spoken_number, with_article
from tracker.rules.model import Subject
from tracker.rules.spec import without_number
from tracker.rules.text import join_words, plural

_MOST_NAMED = 6


class StoryNames:
    def __init__(
        self,
        everyone: Iterable[Subject],
        party_ids: set[int],
        *,
        counts_foes: bool,
        vehicle_ids: Collection[int] = (),
    ):
        """`party_ids` are the PCs who must be among a group for it to be called the party."""
        self._party_ids, self._counts_foes = party_ids, counts_foes
        known = set(everyone)
        self._pc_ids = {it.id for it in known if it.role == "pc" and it.id not in vehicle_ids}
        self._copies = Counter(name for _, name in {(each.id, each.name) for each in known})
        self._introduced: set[str] = set()

    def is_the_party(self, cast: Collection[Subject]) -> bool:
        pc_ids = {each.id for each in cast if each.role == "pc"}
        return len(pc_ids) > 1 and pc_ids >= self._party_ids

    def is_every_pc(self, cast: Collection[Subject]) -> bool:
        return len(self._pc_ids) > 2 and self._pc_ids <= {it.id for it in cast if it.role == "pc"}

    def in_turn(self, casts: Iterable[Collection[Subject]]) -> Iterator[str]:
        """Name the subjects of a run of clauses: `two Armsmen`, and then `three more`."""
        last_kinds: set[str] = set()
        for cast in casts:
            others = [each for each in cast if each.role != "pc" or each.id not in self._pc_ids]
            kinds = {without_number(it.name) if it.role != "pc" else it.name for it in cast}
            if len(kinds) == 1 and kinds == last_kinds:
                yield f"{spoken_number(len(cast))} more" if len(cast) > 1 else "another"
            elif self.is_every_pc(cast):
                yield " and ".join(filter(None, ("all the heroes", self.of(others))))
            else:
                yield self.of(cast)
            last_kinds = kinds

    def group(self, cast: Collection[Subject]) -> str:
        """Name those who did something together."""
        return THE_PARTY if self.is_the_party(cast) else self.of(cast)

    def of(self, cast: Iterable[Subject], *, some: str = "", with_counts: bool = True) -> str:
        """Name the PCs, and then the others. Numbered copies are one name: `seven Armsmen`.

        `some` stands in for a number that is not told.
        """
        copies: dict[str, list[Subject]] = {}
        for each in sorted(cast, key=lambda each: each.role != "pc"):
            stem = each.name if each.role == "pc" else without_number(each.name)
            copies.setdefault(stem, []).append(each)
        groups, others = list(copies.items()), []
        if len(groups) > _MOST_NAMED:
            groups, others = groups[: _MOST_NAMED - 1], ["others"]
        names = []
        for stem, same in groups:
            if len(same) == 1:
                names.append(self._one(same[0], stem))
            elif with_counts and (self._counts_foes or same[0].role != "foe"):
                names.append(f"{spoken_number(len(same))} {plural(stem)}")
            else:
                names.append(f"{some} {plural(stem)}".strip())
        return join_words(names + others)

    def _one(self, who: Subject, stem: str) -> str:
        words = who.name.split()
        if who.role != "pc" and (stem != who.name or self._copies[stem] > 1):
            return with_article(stem)
        is_known = who.name in self._introduced
        self._introduced.add(who.name)
        if who.role == "foe" and RECAP_WORDS.kinds.issuperset(map(str.casefold, words)):
            return f"the {who.name}" if is_known else with_article(who.name)
        is_a_kind = who.role == "foe" and len(words) == 2 and words[-1].islower()
        return f"the {who.name}" if is_a_kind else who.name

    def stands_out(self, who: Subject) -> bool:
        """Return whether someone has a name of their own, and is not one of several copies."""
        return without_number(who.name) == who.name and self._copies[who.name] <= 1

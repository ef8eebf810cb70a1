"""Giving a condition or an ability: a known one by a few letters, or a new one as a sentence."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.rules.engine import PARTS, Define, Undefine, describe_ability, merge_parts, names_of
from tracker.rules.model import Act, Parts
from tracker.rules.queries import (
    Ability,
    ActiveCondition,
    ability_orders,
    known_abilities,
    known_conditions,
    preview_action,
)
from tracker.rules.spec import Definition, name_and_remark
from tracker.rules.text import Refused, capitalized, keyword, unhyphenated, without_typography
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.definition_form import DefinitionForm
from ui.kit import (
    Background,
    Label,
    LineEdit,
    RichText,
    WrappingTable,
    column,
    marked_up,
    row,
    theme,
    tooltip,
)
from ui.models.previews import preview_text

_SIZE = (800, 700)
_NO_NAME = "Type a name, or choose one."


class ConditionPicker(Dialog):
    """Gives a condition to those who were selected when it opened, or changes a `held` one.

    Given an `ability`, it changes that instead. An ability with no name is a new one.
    """

    def __init__(
        self,
        window: QWidget,
        control: Controllers,
        held: ActiveCondition | None = None,
        ability: Ability | None = None,
    ) -> None:
        noun = "Ability" if ability else "Condition"
        super().__init__(window, control, noun)
        self._ids, self._group = self.session.selection, self.session.selected
        self._held, self._ability = held, ability
        self._shown: list[Definition] = []
        self._loaded: Parts = {}
        self._fixed: Definition | None = None
        """The definition of the ability that is being changed."""
        self.name = LineEdit(noun, "Search, or type a new name")
        self.remark = LineEdit("Kind or rating", "Kind or rating (optional)", 24)
        self.remark.setToolTip(tooltip("Such as Heat in Resistance (Heat), or 2 in Fear (2)."))
        listed = "Known abilities" if ability else "Known conditions"
        self.known = WrappingTable(listed, (noun, "What it does"), headed=False)
        self.known.setMinimumHeight(theme.px(88 if ability else 56))
        self.known.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.form = DefinitionForm(self.session.world, self._group, is_an_ability=bool(ability))
        self.parts, self.more = self.form.editors, self.form.more
        self.preview = RichText()
        self._previews = Background(self)
        self._arrange()
        self.name.textChanged.connect(self._list)
        self.remark.textChanged.connect(self._look_ahead)
        self.known.itemSelectionChanged.connect(self._load)
        self.known.steer_from(self.name)
        self.known.doubleClicked.connect(self._give)
        self.form.changed.connect(self._look_ahead)
        self.close_without(self._ids)
        self.session.watch(Changed.SETTINGS, self._follow_definitions)
        self._list()
        if held:
            self._hold(held.name, held.parts)
            self.form.open_out()
        elif ability and ability.name:
            name, remark = name_and_remark(ability.name)
            found = ability.definition or Definition(name, {}, "line")
            self.remark.setText("" if "(" in found.name else remark)
            self._hold(found.name, found.parts)
            self._fixed = found
            self.buttons["Delete saved"].setVisible(found.source == "campaign")
            self._look_ahead()
        else:
            self.name.setFocus()

    def _arrange(self) -> None:
        form, who, ability = self.form, names_of(self._group), self._ability
        what = "An ability" if ability else "A condition"
        title = Label(f"{what} for {who}", "headline", wrap=True)
        middle = ((self.known, 1), form.usual) if ability else (form.usual, (self.known, 1))
        head = row((self.name, 1), self.remark)
        body = column(title, head, *middle, form, self.preview)
        body.addStretch(0)
        self.remark.setVisible(bool(ability))
        choices = [
            ("Save for later", self._keep),
            ("Delete saved", self._forget),
            ("Change" if self._held else "Give", self._give),
        ]
        if ability and ability.name:
            choices = [("Take it away", self._take_away), choices[1], ("Save", self._give)]
        self.arrange(body, _SIZE, *choices)
        if keep := self.buttons.get("Save for later"):
            keep.setToolTip(tooltip("Save it in the campaign, to give it again by name."))

    def _hold(self, name: str, parts: Parts) -> None:
        self.name.setText(name)
        self.name.setEnabled(False)
        self.known.hide()
        self.form.fill(parts)
        self._loaded = self.form.parts()
        self._look_ahead()

    @property
    def _chosen(self) -> Definition | None:
        is_listed = 0 <= self.known.chosen < len(self._shown)
        return self._fixed or (self._shown[self.known.chosen] if is_listed else None)

    def _typed(self) -> tuple[str, Parts]:
        """Return the name and the parts in the name field, as in `poisoned, -10, 3 hours`."""
        if self._ability:
            return name_and_remark(self.name.text())[0], {}
        name, *more = (each.strip() for each in self.name.text().split(","))
        signed_first = (
            ("mod" if without_typography(each)[0] in "+-" else "lasts", each)
            for each in more
            if each
        )
        return name, dict(signed_first)

    def _order(self, chosen: Definition) -> Act:
        """Name only the parts that differ from the definition in each one's game."""
        if self._held:
            return Act("alter", self._ids, (self._held.name,), self._alteration())
        wanted = self.form.parts() | self._typed()[1]
        names = (name for name in PARTS if wanted.get(name) != chosen.parts.get(name))
        parts = {name: wanted.get(name, "") for name in names}
        parts = parts or ({"stacks": "no"} if chosen.source == "line" else {})
        return Act("afflict", self._ids, (chosen.name,), parts)

    def _alteration(self) -> Parts:
        """Return the parts that the GM has changed since the form was filled."""
        form = self.form.parts()
        return {
            name: form.get(name, "") for name in PARTS if form.get(name) != self._loaded.get(name)
        }

    def _wanted(self, chosen: Definition) -> Parts:
        return merge_parts(chosen.parts, self._alteration(), self._typed()[1])

    def _remark(self, chosen: Definition) -> str:
        typed = self.remark.text().strip(" ()") or name_and_remark(self.name.text())[1]
        return "" if "(" in chosen.name else typed

    def _follow_definitions(self) -> None:
        self.form.renew_choices(self.session.world)
        if self.name.isEnabled():
            self._list()

    def _list(self) -> None:
        name, listing = self._typed()[0], known_abilities if self._ability else known_conditions
        wanted, whole = keyword(name), keyword(self.name.text().strip())
        known = listing(self.session.world, self._group)
        rows = [each for each in known if f"-{wanted}" in f"-{keyword(each[0].name)}"]
        rows.sort(
            key=lambda each: (
                keyword(each[0].name) != whole,
                keyword(each[0].name) != wanted,
                not keyword(each[0].name).startswith(wanted),
            )
        )
        if name and not (rows and keyword(rows[0][0].name) in (wanted, whole)):
            new = Definition(name, {}, "line"), f"a new {self.windowTitle().lower()} with this name"
            rows.insert(0 if self._held or self._typed()[1] else len(rows), new)
        self._shown = [definition for definition, _ in rows]
        with QSignalBlocker(self.known):
            self.known.clearSelection()
            self.known.fill((capitalized(unhyphenated(each.name)), words) for each, words in rows)
            if name:
                self.known.choose(0)
        self._load()

    def _load(self) -> None:
        """Fill the form from the chosen definition, except where the GM has changed it."""
        chosen, own = self._chosen, self._alteration()
        parts = chosen.parts if chosen else {}
        with QSignalBlocker(self.form):
            self.form.fill(parts)
            self._loaded = self.form.parts()
            self.form.fill(merge_parts(parts, own))
        self.buttons["Delete saved"].setVisible(bool(chosen and chosen.source == "campaign"))
        if keep := self.buttons.get("Save for later"):
            keep.setEnabled(bool(chosen and chosen.source != "system"))
        self._look_ahead()

    def _look_ahead(self) -> None:
        self.fault.say("")
        self._previews.cancel()
        if (chosen := self._chosen) is None:
            self.preview.say(marked_up(_NO_NAME, "muted"))
        elif self._ability:
            self.preview.say(self._ability_in_words(chosen))
        elif self._held and not self._alteration():
            self.preview.say(marked_up("Whatever you leave alone goes on as it is.", "muted"))
        else:
            world, order = self.session.world, self._order(chosen)
            self._previews.run(
                lambda progress: preview_action(world, order, progress=progress),
                lambda found: self.preview.say(preview_text(found, named=True)),
                lambda refusal: self.preview.say(marked_up(refusal, "bad")),
            )

    def _ability_in_words(self, chosen: Definition) -> str:
        try:
            words = describe_ability(self._group[0], self._wanted(chosen), self._remark(chosen))
        except Refused as refusal:
            return marked_up(str(refusal), "bad")
        is_shared = self._alteration() and chosen.source != "line"
        shared = " This changes it for everyone who has it." if is_shared else ""
        words = words or "only a name, which the Attack tab lists"
        return marked_up(f"{chosen.name}: {words}.") + marked_up(shared, "warn")

    def _give(self) -> None:
        if (chosen := self._chosen) is None:
            self.fault.say(_NO_NAME)
        elif self._ability:
            remark = self._remark(chosen)
            name = f"{chosen.name} ({remark})" if remark else chosen.name
            define = Define(chosen.name, self._wanted(chosen)) if self._alteration() else None
            self._put_in_its_place(name, define)
        elif self._held and not self._alteration():
            self.accept()
        else:
            self.finish(self.control.play.act(self._order(chosen), self._refuse))

    def _take_away(self) -> None:
        self._put_in_its_place("", None)

    def _put_in_its_place(self, name: str, define: Define | None) -> None:
        assert self._ability
        group = (self.session.characters[each] for each in self._ids)
        orders = ability_orders(group, self._ability.name, name, define)
        label = f"ability {name or self._ability.name}"
        self.finish(self.control.bookkeeping.change_abilities(orders, label, self._refuse))

    def _keep(self) -> None:
        chosen = self._chosen
        define = chosen and Define(chosen.name, self._wanted(chosen))
        if define and self.control.play.act(define, self._refuse):
            self._loaded = self.form.parts()
            self.name.setText(define.name)
            self.name.setFocus()
            self.name.selectAll()

    def _forget(self) -> None:
        if self._chosen and self.control.play.act(Undefine(self._chosen.name), self._refuse):
            self.finish(self._fixed is not None)

    def _refuse(self, message: str) -> None:
        self.preview.say("")
        self.fault.say(message)

"""The Attack form: the weapon, how it is used, and on whom."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from tracker.results import short_names
from tracker.rules.engine import AttackAtRandom, MakeAttacks, actions_of
from tracker.rules.model import Progress, Request, World
from tracker.rules.queries import (
    AttackChoices,
    AttackPreview,
    RollAids,
    attack_aids,
    attack_choices,
    attack_odds,
    possible_targets,
    preview_attack,
)
from tracker.rules.spec import REACT, SPREAD, WITH, ZONE, Action, AttackRules, Weapon
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import join_words
from ui.controllers.bundle import Controllers
from ui.kit import GAP, Work, column
from ui.panels.character.attack_draft import Draft, selections_turn, turn_of
from ui.panels.character.attack_links import AttackLinks
from ui.panels.character.attack_notes import AttackNotes
from ui.panels.character.attack_options import AttackOptions
from ui.panels.character.attack_preview import ChancesOnPointing, attack_preview, spent_words
from ui.panels.character.attack_rows import RoundRow, scroll_to
from ui.panels.character.attack_targets import OUTSIDE, BlastZones, TargetRow
from ui.panels.character.panel_form import FormPreview, FormTitle, PanelForm
from ui.panels.character.point_links import PointLinks
from ui.panels.character.weapon_list import WeaponList

ATTACK = FormTitle("attack", "Attack", "Click an enemy's row to see the chance to hit.", "Attack")
_HOW_TO_AIM = "Click an enemy's row, or press its key. ← and → change the weapon, and Esc cancels."
_MOST_ZONES_WITH_THE_REST = 2


def round_verbs(game: str) -> dict[str, Action[Any]]:
    """Return what a fighter can declare beside an attack, such as a dodge."""
    return {verb: each for verb, each in actions_of(game).items() if each.tab == "Attack"}


class AttackForm(PanelForm):
    targets_wanted = Signal()
    weapons_wanted = Signal()

    def __init__(self, control: Controllers, rules: AttackRules[Any]) -> None:
        super().__init__(control.session, ATTACK)
        self._aiming, self._fighting, self._rules = control.aiming, control.fighting, rules
        self._choices: AttackChoices | None = None
        self._draft: Draft | None = None
        self.weapon: Weapon | None = None
        options = self._options = AttackOptions(rules)
        self.editors, self.by_name = options.editors, options.by_name
        self.folded, self.using = options.folded, options.using
        self.aside = AttackNotes(control)
        self.limits, self.notes, self.also = (
            self.aside.limits,
            self.aside.reminders,
            self.aside.also,
        )
        ChancesOnPointing(self, self._session, self.folded, self.order)
        game = next(key for key, each in SYSTEMS.items() if each.attacks is rules)
        declared = list(round_verbs(game).values())
        self.round = RoundRow(control, declared) if declared else None
        self.weapons, self.zones = WeaponList(), BlastZones()
        self._targets = TargetRow(options.by_targets)
        self.chips, self.how = self._targets.chips, self._targets.how
        self.may_react = self._targets.may_react
        defences = [self.round.defence_row] if self.round else []
        self.links = AttackLinks(
            control, rules, self.weapons, PointLinks(control, game), [*options.rare, *defences]
        )
        self._arrange()
        self._connect()

    def _arrange(self) -> None:
        self.setLayout(
            column(
                self.weapons,
                *([self.round] if self.round else []),
                *self._options.usual,
                self._targets,
                self._options.using_row,
                self.zones,
                self.links.row,
                self.links.rare,
                self.aside,
                spacing=GAP - 2,
            )
        )

    def _connect(self) -> None:
        self._watch(self.editors)
        self.weapons.clicked.connect(self._take_up)
        self.links.more_clicked.connect(self._toggle_more)
        self.links.weapons_wanted.connect(self.weapons_wanted)
        self.links.random_attack_wanted.connect(self.attack_at_random)
        self.links.friend_wanted.connect(self.aim)
        self.may_react.clicked.connect(self._allow_reactions)
        self.chips.removed.connect(self._aiming.remove)
        self.zones.changed.connect(self._tell_of_a_change)
        self._aiming.changed.connect(self._follow_targets)
        self._aiming.picked.connect(self._keep_a_draft)
        self._aiming.picked.connect(partial(scroll_to, self.zones))
        self._aiming.weapon_stepped.connect(self.step_weapon)
        self._session.acted.connect(self._drop_a_used_draft)

    @property
    def is_begun(self) -> bool:
        return self._aiming.is_on or self._aiming.has_chosen

    @property
    def is_crowded(self) -> bool:
        """Whether the GM has put so many in a blast that what is settled should make room."""
        return self._aiming.has_chosen and len(self.zones.rows) > _MOST_ZONES_WITH_THE_REST

    @property
    def last_of_the_targets(self) -> QWidget:
        return self._targets if self.zones.isHidden() else self.zones

    def scroll_to_the_targets(self) -> None:
        if not self.links.is_open:
            scroll_to(self.last_of_the_targets)

    @property
    def hint(self) -> str:
        if self._session.world.pending:
            return "Waiting for a roll."
        if crew := self._crew:
            return f"To fire its weapons, select {join_words(crew, 'or', most=4)}."
        if not self.weapon:
            return "They have no weapon yet."
        if self.zones.rows:
            return "Everyone is outside the blast."
        if self._aiming.is_on:
            return _HOW_TO_AIM
        return spent_words(self._session.world, self._session.selection) or self.title.help

    def begin(self) -> None:
        """Start choosing targets. If that has started, take up the next weapon."""
        if self._aiming.is_on:
            self.step_weapon(1)
        else:
            self.aim()

    def go_to(self, verb: str) -> bool:
        """Give the keyboard to a verb's control, and return whether the form shows one."""
        is_rare = self.round and (verb in self.round.defences or self.is_crowded)
        if is_rare and not self.links.is_open:
            self._toggle_more()
        if self.round is None or not (control := self.round.control_for(verb)).isVisible():
            return False
        control.setFocus()
        return True

    @property
    def can_aim(self) -> bool:
        return bool(self.weapon) and not (self._session.world.pending or self._crew)

    @property
    def _crew(self) -> tuple[str, ...]:
        selection = self._session.selection
        return self._session.summary(selection[0]).crew if len(selection) == 1 else ()

    def aim(self) -> None:
        if self.can_aim:
            self._aiming.start()
            self.targets_wanted.emit()

    def order(self) -> MakeAttacks | None:
        zones = {key: zone for key, zone in self.zones.zones().items() if zone != OUTSIDE}
        target_ids = tuple(zones) if self.zones.rows else self._aiming.target_ids
        if not (self.can_aim and target_ids):
            return None
        named = self._options.chosen(self.weapon)
        if zones and self._rules.has_zones:
            named[ZONE.name] = ",".join(zones.values())
        return MakeAttacks(self._session.selection, target_ids, named)

    def attack_at_random(self) -> None:
        if self._fighting.attack_at_random(self._options.chosen(self.weapon)):
            self.reset()

    def preview(self) -> Work[FormPreview]:
        world, order = self._session.world, self.order()
        assert order is not None
        describe = partial(attack_preview, spent=spent_words(world, order.character_ids))

        def in_full(preview: AttackPreview, progress: Progress) -> FormPreview:
            return describe(preview, attack_odds(world, order, progress))

        def work(progress: Progress) -> FormPreview:
            preview = preview_attack(world, order)
            return describe(preview, None)._replace(in_full=partial(in_full, preview))

        return work

    def reset(self) -> None:
        """Drop an attack that is begun. Otherwise show the form as it was left on this turn."""
        if self.is_begun and selections_turn(self._session):
            self._draft = None
        self._fill_in()

    def follow(self, *, is_new_selection: bool) -> None:
        choices = attack_choices(self._session.world, self._session.selected)
        if is_new_selection or choices != self._choices:
            self._fill_in()
        else:
            self._show_the_fighter()

    def take_order(self, order: MakeAttacks) -> None:
        """Fill in the weapon, the options and the targets of an attack that a player asks for."""
        with QSignalBlocker(self):
            self._choose_weapon(order.named.get(WITH.name, ""), order.named)
            self._aiming.aim_at(order.target_ids, is_chosen=True)
            self._allow_several_targets()
        self._follow_targets()
        self._keep_a_draft()

    def as_drafted(self, order: MakeAttacks) -> MakeAttacks:
        """Return a player's attack with the range and the like that the GM has set on this turn."""
        draft, turn = self._draft, turn_of(self._session.world, order.character_ids)
        if not (draft and (draft.turn, draft.weapon) == (turn, order.named.get(WITH.name))):
            return order
        rules, named = self._rules, dict(order.named)
        for each in rules.arguments:
            if each.name in rules.remembered and each is not rules.mode:
                named.pop(each.name, None)
                if (text := draft.texts[each.name]) not in ("", each.default):
                    named[each.name] = text
        return replace(order, named=named)

    def step_weapon(self, step: int) -> None:
        if self.isVisible() and self.weapon:
            names = list(self.weapons.rows)
            self._take_up(names[(names.index(self.weapon.name) + step) % len(names)])

    def _fill_in(self) -> None:
        """Show this turn's draft if there is one, and otherwise how they attacked last time."""
        super().reset()
        choices = self._choices = attack_choices(self._session.world, self._session.selected)
        draft = self._draft
        with QSignalBlocker(self):
            self._aiming.stop()
            self.weapons.show_weapons(choices.weapons if choices else ())
            if (
                draft
                and draft.turn == selections_turn(self._session)
                and draft.weapon in self.weapons.rows
            ):
                self._choose_weapon(draft.weapon, {})
                for name, text in draft.texts.items():
                    self._offer_abilities()
                    self.by_name[name].text = text
                self._allow_several_targets()
                self._aiming.aim_at(draft.target_ids, is_chosen=True)
                self.zones.chosen = dict(draft.zones)
            else:
                self._choose_weapon(*((choices.weapon, choices.arguments) if choices else ("", {})))
                last = choices.target_ids if choices else ()
                is_a_crowd = self.weapon and self.weapon.zones and last[_MOST_ZONES_WITH_THE_REST:]
                self._aiming.aim_at(() if is_a_crowd else last)
            self._follow_targets()

    def _keep_a_draft(self) -> None:
        if self.weapon and not self.isHidden() and (turn := selections_turn(self._session)):
            texts = {name: each.text for name, each in self.by_name.items()}
            target_ids, zones = self._aiming.target_ids, dict(self.zones.chosen)
            self._draft = Draft(turn, self.weapon.name, texts, target_ids, zones)

    def _drop_a_used_draft(self, request: Request, before: World) -> None:
        if isinstance(request, MakeAttacks | AttackAtRandom) and selections_turn(self._session):
            self._draft = None

    def _take_up(self, name: str) -> None:
        kept = {each: self.by_name[each].text for each in self._rules.remembered}
        with QSignalBlocker(self):
            self._choose_weapon(name, kept if self.weapon and self.weapon.name == name else {})
        self._follow_targets()
        self._keep_a_draft()
        scroll_to(self.zones)

    def _choose_weapon(self, name: str, arguments: Mapping[str, str]) -> None:
        weapon = self.weapon = self.weapons.rows[name].weapon if name in self.weapons.rows else None
        self.zones.chosen = {}
        self._options.fit_to(weapon, arguments)
        self._allow_several_targets()
        self._show_the_fighter()

    def _allow_several_targets(self) -> None:
        """Offer to spread a lone attacker's burst, and keep only the targets that they can have."""
        session, weapon, aiming = self._session, self.weapon, self._aiming
        are_several, chosen = len(session.selection) > 1, self._options.chosen(weapon)
        can_spread = bool(weapon and weapon.can_spread(chosen)) and not are_several
        others = possible_targets(session.world, session.selected) if can_spread else ()
        self._options.offer_spread(
            is_possible=can_spread, has_several_targets=len({*others, *aiming.target_ids}) > 1
        )
        takes_several = bool(weapon and weapon.takes_several(self._options.chosen(weapon)))
        aiming.takes_several = takes_several or are_several
        if not aiming.takes_several and aiming.target_ids[1:]:
            aiming.aim_at(aiming.target_ids[:1], is_chosen=aiming.has_chosen)

    def _show_the_fighter(self) -> None:
        """Say what the attacker may not do, and what of the weapon is left to the GM."""
        weapon = self.weapon
        self.aside.show_the_fighter()
        self._targets.setVisible(bool(weapon) and not self._crew)
        if self.round:
            self.round.follow()
        self.links.show_for(weapon)
        self._offer_abilities()
        self._fold()

    def _offer_abilities(self) -> None:
        """Show the optional clauses and the reminders that fit the attack as it is filled in."""
        world, group, aids = self._session.world, self._session.selected, RollAids({}, [], [])
        if self.weapon and group:
            aids = attack_aids(world, group, self.weapon, self._options.chosen(self.weapon))
        self._options.offer_clauses(aids.optional)
        self.aside.remind(aids.reminders)

    def _fold(self) -> None:
        """While the form is crowded, the other weapons and the actions join the rare options."""
        is_open = self.links.is_open
        is_folded = self.is_crowded and not is_open
        self.weapons.mark(
            self.weapon.name if self.weapon else "", shows_all=is_open, is_alone=is_folded
        )
        if self.round:
            self.round.setVisible(self.round.applies and not is_folded)
        self.links.label_more(hides_weapons=is_folded)

    def _follow_targets(self) -> None:
        if self.isHidden():
            return
        targets = [self._session.characters[each] for each in self._aiming.target_ids]
        self.zones.show_targets(targets, self.weapon.zones if self.weapon else 0)
        self._targets.show_targets(
            targets, short_names(self._session.world), self._aiming, len(self.zones.rows)
        )
        self._fold()
        self._show_whether_targets_react()
        super()._tell_of_a_change()

    def _show_whether_targets_react(self) -> None:
        self.may_react.setChecked(REACT.name not in self._options.chosen(self.weapon))
        is_by_the_target = bool(self.round) and len(self.chips.chips) == 1
        self.may_react.setVisible(is_by_the_target)
        self.by_name[REACT.name].widget.setVisible(bool(self.weapon) and not is_by_the_target)

    def _allow_reactions(self, is_allowed: bool) -> None:
        self.by_name[REACT.name].text = "yes" if is_allowed else "no"

    def _tell_of_a_change(self) -> None:
        if not self.signalsBlocked():
            took_several = self._aiming.takes_several
            self._allow_several_targets()
            if not took_several and SPREAD.name in self._options.chosen(self.weapon):
                self._aiming.add_squad_mates()
            self._offer_abilities()
            self._keep_a_draft()
            self._show_whether_targets_react()
        super()._tell_of_a_change()

    def _toggle_more(self) -> None:
        self.links.rare.setVisible(not self.links.is_open)
        scroll_to(self.links.rare)
        self._show_the_fighter()

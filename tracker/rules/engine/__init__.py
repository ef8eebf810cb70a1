"""Applies commands to a world: its clock, characters and settings."""

from tracker.rules.engine.campaign.chapters import Chapter, Note
from tracker.rules.engine.campaign.options import SetOptions
from tracker.rules.engine.campaign.plain_dice import RollDice, read_dice
from tracker.rules.engine.core.action_table import action_for, actions_of, all_actions, step_actions
from tracker.rules.engine.core.action_verbs import action_verb
from tracker.rules.engine.core.actions import action_steps, possible_verbs
from tracker.rules.engine.core.adjustments import named_adjustments, usual_adjustments
from tracker.rules.engine.core.agenda import Command, Outcome, apply, dice_seed, new_world, rehearse
from tracker.rules.engine.core.arguments import match_arguments
from tracker.rules.engine.core.eligibility import names_of, out_of_play
from tracker.rules.engine.core.handlers import read_step, take_step
from tracker.rules.engine.core.replay import PastAction, Replay, Replayed, Revision, past_actions
from tracker.rules.engine.core.steps import action_and_values
from tracker.rules.engine.core.transaction import AwaitingRoll, Fall, Transaction
from tracker.rules.engine.core.writing import write_line
from tracker.rules.engine.effects.clause_words import (
    AMOUNT_WORDS,
    THE_REMARK,
    describe_amount,
    describe_clause,
    describe_grant,
    describe_moment,
    describe_rolls,
)
from tracker.rules.engine.effects.definitions import Define, Undefine
from tracker.rules.engine.effects.describing import describe_ability, describe_effect
from tracker.rules.engine.effects.lookup import known_for
from tracker.rules.engine.effects.parsing import (
    DRAW_MOD,
    PARTS,
    PARTS_WITH_LINES,
    merge_parts,
    parse_effect,
    read_line,
)
from tracker.rules.engine.effects.running import is_harmed_every_round, schedule_of
from tracker.rules.engine.fights.attacks import (
    MakeAttacks,
    could_strike,
    has_fallen,
    places_to_strike,
    plan_attacks,
)
from tracker.rules.engine.fights.initiative import JoinFight, PlaceInFight, SetInitiative
from tracker.rules.engine.fights.playing_out import PlayOut
from tracker.rules.engine.fights.random_attacks import AttackAtRandom
from tracker.rules.engine.fights.surprise import SURPRISED, Surprise
from tracker.rules.engine.fights.tactics import Sides, is_fit
from tracker.rules.engine.fights.turns import (
    NextTurn,
    Peace,
    Withdraw,
    can_act,
    is_spent,
    squad_mates,
)
from tracker.rules.engine.fights.weapons import (
    UsableWeapon,
    attack_rules,
    find_weapon,
    is_a_blast,
    usable_weapons,
)
from tracker.rules.engine.party.crews import GoAboard, cannot_board
from tracker.rules.engine.party.editing import draft_sheet
from tracker.rules.engine.party.encounters import Begin, Prepare
from tracker.rules.engine.party.portraits import SetPortrait
from tracker.rules.engine.party.roster import (
    Add,
    Duplicate,
    Group,
    ImportCharacters,
    Remove,
    Reorder,
    SetAside,
    free_names,
    import_order,
)
from tracker.rules.engine.supplies.counter_upkeep import SetPartyCounter
from tracker.rules.engine.supplies.counters import (
    COUNTER,
    all_counters,
    counter_title,
    pool_named,
    stands_still,
)
from tracker.rules.engine.supplies.stores import SetStores, next_draw
from tracker.rules.engine.supplies.using_up import source_of
from tracker.rules.engine.tables.drawing import Draw, without_awaited_aside
from tracker.rules.engine.tables.keeping import PER_DEGREE, RemoveTable, SetTable, read_table
from tracker.rules.engine.time.days import can_forage, can_read_effort
from tracker.rules.engine.time.resting import Recover, SetActivity
from tracker.rules.engine.time.resuming import Abandon, ResumeTrip, is_a_trip, seconds_left
from tracker.rules.engine.time.timers import (
    TIMER_NAME,
    TIMER_PARTS,
    TIMER_TIME,
    CancelTimer,
    SetDate,
    SetTimer,
)
from tracker.rules.engine.time.travel import Camp, Downtime, March, Travel, nights
from tracker.rules.engine.time.waiting import NextEvent, Wait
from tracker.rules.engine.time.watches import SHIFTS, usual_camp

"""Builds summaries, previews and the JSON report. It never changes a world."""

from tracker.rules.queries.core.group_rolls import (
    MOST_OWED,
    early_result,
    rolls_owed,
    step_of_owed_roll,
)
from tracker.rules.queries.core.latest_world import once_per_world
from tracker.rules.queries.core.preview import (
    ActionPreview,
    TargetPreview,
    after_orders,
    awaited_odds,
    brings_a_roll,
    move_length,
    odds_words,
    preview_action,
    preview_command,
)
from tracker.rules.queries.core.report import report, report_identity
from tracker.rules.queries.core.shortcuts import damage_verb, fatigue_verb
from tracker.rules.queries.effects.abilities import (
    Ability,
    ClauseChoices,
    RollAids,
    abilities_of,
    ability_orders,
    attack_aids,
    clause_choices,
    known_abilities,
    roll_aids,
)
from tracker.rules.queries.effects.conditions import (
    ActiveCondition,
    held_conditions,
    known_conditions,
    line_choices,
    outcome_choices,
    row_choices,
)
from tracker.rules.queries.effects.reminders import (
    DueNote,
    reminders_of_entries,
    reminders_of_rolls,
)
from tracker.rules.queries.effects.table_choices import has_critical_tables, table_names_to_offer
from tracker.rules.queries.fights.attack_choices import (
    AttackChoices,
    AttackPreview,
    attack_choices,
    chance_to_hit,
    declared_actions,
    enemy_ids,
    is_armed,
    possible_targets,
    preview_attack,
    reaction_advice,
    weapons_as_read,
)
from tracker.rules.queries.fights.attack_odds import attack_odds
from tracker.rules.queries.fights.turns import (
    TACTICS,
    acting_ids,
    beaten_foes,
    defences_to_declare,
    done_ids,
    fallen_foes,
    fight_report,
    fighters_by_side,
    hindrances,
    is_time_for_surprise,
    is_turn_spent,
    latecomers,
    opening_orders,
    round_heading,
    sharer_ids,
    sleeping_fighters,
    squads_share_turns,
    switches_left_on,
    turn_words,
    turns_in_order,
)
from tracker.rules.queries.party.activity import (
    ACTIVITY_LABELS,
    WORKING,
    Doing,
    RunningCountdown,
    doing_now,
    what_they_are_doing,
)
from tracker.rules.queries.party.badges import badges
from tracker.rules.queries.party.differences import (
    amendment_differences,
    differences,
    healed_names,
    tired_names,
)
from tracker.rules.queries.party.groups import (
    GroupSummary,
    MemberState,
    meal_for_everyone,
    summarize_group,
)
from tracker.rules.queries.party.helpers import (
    allies_to_help,
    has_had_turn,
    help_label,
    help_needed,
    help_order,
    helpers_for,
)
from tracker.rules.queries.party.summary import CharacterSummary, describe_fields, summarize
from tracker.rules.queries.party.traits import trait_groups
from tracker.rules.queries.supplies.ammunition import Ammunition, ammunition_of
from tracker.rules.queries.supplies.counters import (
    AWARD_NOTE,
    SpentPoints,
    UsualCounter,
    award_names,
    counter_changes,
    counters_of,
    history_line,
    points_to_give_back,
    usual_counters,
)
from tracker.rules.queries.supplies.rations import (
    describe_stores,
    present_servings,
    ration_orders,
    serving_orders,
)
from tracker.rules.queries.supplies.stores import (
    Supply,
    counted_stores,
    have_same_draws,
    supply_notes,
)
from tracker.rules.queries.time.perils import death_warning, in_peril, risks
from tracker.rules.queries.time.trip_outlook import Shift, TripOutlook, trip_outlook
from tracker.rules.queries.time.unfinished_trip import UnfinishedTrip, on_watch, unfinished_trip
from tracker.rules.queries.time.upcoming import (
    UpcomingEvent,
    coming_up,
    encounters_due,
    have_same_upcoming_events,
    most_pressing,
    night_left,
    timers_ahead,
)

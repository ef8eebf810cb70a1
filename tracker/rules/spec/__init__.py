"""Defines how a rule system describes itself, and what its rules may use."""

from tracker.rules.spec.abilities import (
    AGAINST,
    USING,
    AbilityNames,
    ability_definition,
    called_occasion,
    definitions_needed,
    name_and_remark,
)
from tracker.rules.spec.actions import (
    GET_UP,
    Action,
    Offer,
    Signature,
    TargetRules,
    attack_step,
    needs_consciousness,
    needs_unconsciousness,
)
from tracker.rules.spec.adjusting import ADJUSTABLE, optional_influences
from tracker.rules.spec.attacks import (
    REACT,
    SPREAD,
    WITH,
    ZONE,
    Advice,
    AttackRules,
    HitChance,
    attack_occasion,
    attack_reason,
    can_react,
    damage_reason,
    damage_total,
    is_spread,
    offer_reaction,
    read_arguments,
    record_attack,
    with_defence,
)
from tracker.rules.spec.clauses import (
    ANY_PART_OF_THE_REMARK,
    BEING_HIT,
    INABILITIES,
    OTHER_MOMENTS,
    ROLL_MOMENTS,
    Bonus,
    Clause,
    ClauseRules,
    ClauseText,
    RollWord,
    hazard_key,
    is_a_moment,
    read_clauses,
    split_clauses,
)
from tracker.rules.spec.conditions import (
    end_effects,
    end_knockouts,
    get_up,
    with_effect,
    without_effects,
    without_rest,
)
from tracker.rules.spec.context import ReadContext, Rule, RuleContext
from tracker.rules.spec.counters import (
    COUNTER_AMOUNT,
    COUNTER_NAME,
    COUNTER_NOTE,
    COUNTER_PARTS,
    COUNTER_SETTINGS,
    COUNTER_VALUE,
    COUNTERS,
    NewValue,
    settings_of,
    with_days_running,
    with_settings,
)
from tracker.rules.spec.definitions import Definition, book_for, defined_as, find_definition
from tracker.rules.spec.durations import (
    THIS_ROUND,
    Duration,
    Interval,
    Length,
    RolledTime,
    is_in_rounds,
    is_this_round,
    length_words,
    seconds_of,
)
from tracker.rules.spec.effect_lines import HEAL_LINES, HIT_LINES, TIRE_LINES, EffectUse, LineChoice
from tracker.rules.spec.events import Due, Event, always
from tracker.rules.spec.exertion import (
    EASE,
    EVERY,
    LASTS,
    Exertion,
    effort_end_time,
    exertion_dues,
    lasts_without_every,
    pace,
    pace_words,
    stop_effort,
    stop_for_a_new_effort,
    stop_if_resting,
    time_is_up,
    trip_effort,
    with_effort_changed,
)
from tracker.rules.spec.fields import (
    EXTRA,
    PATIENT,
    Argument,
    Field,
    Option,
    direct_argument,
    find_field,
)
from tracker.rules.spec.influences import CLAUSE_RULES, Influence, is_yes, read_influence
from tracker.rules.spec.kinds import (
    Amount,
    CalendarKind,
    Choice,
    Damage,
    Kind,
    MonthList,
    Multiplier,
    Pairs,
    People,
    TableRow,
    Text,
    Time,
    Total,
    Whole,
    YesNo,
    read_total,
)
from tracker.rules.spec.names import (
    EVERYONE,
    SIDES,
    GroupNames,
    Name,
    SquadName,
    allies,
    copy_names,
    counted_names,
    find,
    find_encounter,
    group_names,
    join_names,
    members_by_encounter,
    name_key,
    number_of,
    numbered,
    short_name,
    side_of,
    squad_key,
    squad_of_copies,
    without_number,
)
from tracker.rules.spec.recorder import Recorder
from tracker.rules.spec.recovering import (
    LONGEST_WAIT_TO_RECOVER,
    is_unable_to_recover_for_long,
    once_able_to_recover,
    outlook_without_recovery,
    record_no_recovery,
)
from tracker.rules.spec.resource_files import house_rules, read_resource, skill_list
from tracker.rules.spec.roller import Adjustments, Roller, RollNeeded
from tracker.rules.spec.skills import TraitName, name_and_value
from tracker.rules.spec.status import (
    Badge,
    Detail,
    Expectation,
    Gauge,
    ReferenceTable,
    Reminder,
    Rest,
    RestStep,
    Shape,
    Status,
    Tally,
    Tone,
    TraitGroup,
    TraitValue,
    Trouble,
    pool_tone,
)
from tracker.rules.spec.system import (
    ExertionRules,
    FatigueRules,
    GrowthRules,
    PointPool,
    PointRules,
    RuleSystem,
    SupplyRules,
    SystemCondition,
    TraitRules,
)
from tracker.rules.spec.tokens import token_colour, token_icon
from tracker.rules.spec.usual_actions import (
    FATIGUE_LEVELS,
    first_aid_action,
    heal_action,
    hit_action,
    tire_action,
    wake_action,
)
from tracker.rules.spec.verbs import (
    ONE_CHARACTER,
    OPTIONAL_TIME,
    TIME,
    VERBS_BY_REQUEST,
    WHO,
    Part,
    TypedSoFar,
    Verb,
    Verbatim,
    declare_verbs,
    named_part,
    other_parts,
)
from tracker.rules.spec.weapons import (
    REACTS,
    UNARMED,
    Weapon,
    WeaponParts,
    Weapons,
    match_parts,
    name_and_parts,
    weapons_field,
)

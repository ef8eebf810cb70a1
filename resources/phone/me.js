// Describes Me: one character's gauges, countdown and sheet.

import { activityChoices, attackChoices, canAskToRoll } from "./asking.js";
import { h } from "./dom.js";
import { characterChoices, shortCode } from "./joining.js";
import { bar, button, fold, gauge, icon, lineParts, lines, text, view } from "./parts.js";
import { change, draftOf, idOf, state } from "./state.js";

const ACTIVITY_ICONS = { working: "pickaxe", resting: "bed", sleeping: "moon" };

export function meView(seat) {
  const { standing, countdown, conditions, attributes, counters, sections } = seat.sheet;
  const row = (line) => rollable(".row", seat, line, lineParts(line));
  return view(
    `me ${idOf(seat)}`,
    "",
    h("section.gauges", standing.gauges.map(gauge), penalty(seat.sheet)),
    attackChoices(seat),
    countdown && countdownCard(countdown),
    conditions.length > 0 && h("section.conditions", conditions.map(condition)),
    attributes.length > 0 && attributeGrid(seat),
    h(
      ".sheet",
      lines(counters, row),
      lastRoll(seat),
      sections.map((each) => fold(each.title, lines(each.lines, row))),
    ),
    activityChoices(seat),
    anotherCharacter(state.shown),
  );
}

/** The whole penalty, unless a gauge already gives that very number. */
function penalty({ standing, penalty_sum }) {
  const isOnAGauge = standing.gauges.some(({ note }) => note.split(" ").includes(standing.penalty));
  return (
    standing.penalty &&
    !isOnAGauge &&
    h(
      ".reading",
      h("span.muted", "Penalty"),
      h("strong.toned.tone-warn", standing.penalty),
      text("span.small.muted.note", penalty_sum),
    )
  );
}

function countdownCard({ activity, label, left, goal, progress }) {
  return h(
    "section.card.countdown",
    h("h2.with-icon", icon(ACTIVITY_ICONS[activity] ?? "footprints"), label),
    (left || goal) && h("p.verdict", text("strong.big", left), text("span.muted", goal)),
    left && bar(progress),
  );
}

function condition({ label, value, detail, tone }) {
  return h(
    "p.condition",
    { key: label, class: `tone-${tone}` },
    h("strong.toned", label),
    text("span.small.muted", [value, detail].filter(Boolean).join(" · ")),
  );
}

function attributeGrid(seat) {
  const { attributes } = seat.sheet;
  const mostColumns = attributes.some((each) => each.label.length > 5) ? 3 : 5;
  const columns = Math.ceil(attributes.length / Math.ceil(attributes.length / mostColumns));
  const cell = (line) =>
    rollable(".attribute", seat, line, [
      h("span.small.muted", line.label),
      h("strong", line.value),
    ]);
  return h("section.attributes", { "--columns": columns }, attributes.map(cell));
}

/** A tap on something that can be rolled chooses it. The button that asks is at the foot. */
function rollable(selector, seat, { label, trait }, inside) {
  if (!seat.view.traits.includes(trait)) return h(selector, { key: label }, inside);
  const draft = draftOf(seat);
  const isChosen = draft.trait === trait && canAskToRoll(seat, trait);
  const onclick = () => change({ trait: isChosen ? "" : trait, traitLabel: label }, draft);
  const settings = {
    key: label,
    "aria-pressed": isChosen,
    disabled: Boolean(seat.request),
    onclick,
  };
  return button(`${selector}.rollable`, settings, inside);
}

/** Brings back a result that was put away, so that a point can still be spent on it. */
function lastRoll(seat) {
  const draft = draftOf(seat);
  if (!(draft.hasSeenResult && seat.tickets.spend)) return null;
  const { title, total } = seat.view.last_roll;
  const onclick = () => change({ hasSeenResult: false }, draft);
  const line = { label: "Last roll", detail: title, value: total };
  return button(".row", { onclick }, lineParts(line), icon("chevron-right"));
}

function anotherCharacter({ pcs, code }) {
  if (!pcs.length && !code) return null;
  return fold("Play another character too", code ? shortCode(code) : characterChoices(pcs));
}

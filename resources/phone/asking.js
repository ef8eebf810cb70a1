// Describes what a player can ask the GM for, and the buttons that stay at the foot of Me.

import { h } from "./dom.js";
import { button, icon, message, refusal, text } from "./parts.js";
import { results } from "./roll.js";
import { canSend, change, draftOf, sendFor } from "./state.js";

/** A choice that is no longer on offer is never swapped for another, which might go unnoticed. */
function chosenAttack(seat) {
  const { weapons, targets } = seat.view.attack;
  const draft = draftOf(seat);
  draft.weapon ??= weapons[0]?.name;
  if (targets.length === 1) draft.target ??= targets[0].key;
  const weapon = weapons.find((each) => each.name === draft.weapon);
  const mode = draft.mode ? weapon?.modes.find((it) => it.key === draft.mode) : weapon?.modes[0];
  return { weapon, mode, target: targets.find((each) => each.key === draft.target) };
}

function options(selector, name, list, chosen, choose) {
  const option = (each) =>
    button(
      "",
      { key: each.key ?? each.name, "aria-pressed": each === chosen, onclick: () => choose(each) },
      h("span.label", each.label ?? each.name),
      text("span.small.muted", each.note),
    );
  return list?.length > 0 && h(selector, { role: "group", "aria-label": name }, list.map(option));
}

export function attackChoices(seat) {
  if (!seat.view.attack || seat.request) return null;
  const { weapons, targets } = seat.view.attack;
  const { weapon, mode, target } = chosenAttack(seat);
  const choose = (values) => change(values, draftOf(seat));
  return h(
    "section.stack.attack",
    options(".weapons", "Weapon", weapons, weapon, (it) => choose({ weapon: it.name, mode: "" })),
    options(".modes", "Mode", weapon?.modes, mode, (it) => choose({ mode: it.key })),
    h("h2.caption", "At"),
    weapon?.is_a_blast && h("p.small.muted", "Choose one. The GM adds whoever else is caught."),
    options(".targets", "Target", targets, target, (it) => choose({ target: it.key })),
  );
}

function sendButton(selector, label, seat, ticketKind, request) {
  const disabled = !canSend(seat, ticketKind);
  const onclick = () => sendFor(seat, ticketKind, request);
  return button(
    selector,
    { key: `${label} ${seat.tickets[ticketKind]}`, disabled, onclick },
    label,
  );
}

export function activityChoices(seat) {
  const choice = ({ key, label }) =>
    sendButton(".plain", `Ask to ${label.toLowerCase()}`, seat, "ask", {
      type: "ask-rest",
      activity: key,
    });
  const { activities } = seat.view;
  return activities.length > 0 && h("section.pair", activities.map(choice));
}

export function foot(seat) {
  const draft = draftOf(seat);
  const notice = !draft.hasSeenNotice && seat.notice;
  return h(
    "footer.stack",
    results(),
    message(".doubt", notice, () => change({ hasSeenNotice: true }, draft)),
    refusal(),
    seat.request && waitingRequest(seat),
    canAskToRoll(seat, draft.trait) ? rollButtons(seat) : turnButtons(seat),
  );
}

export const canAskToRoll = (seat, trait) => !seat.request && seat.view.traits.includes(trait);

function waitingRequest(seat) {
  return h(
    ".card.beside",
    h(
      ".label",
      h("p.small.muted.with-icon", icon("hourglass"), "Waiting for the GM"),
      h("strong", seat.request),
    ),
    sendButton(".plain", "Take back", seat, "request", { type: "take-back" }),
  );
}

function rollButtons(seat) {
  const draft = draftOf(seat);
  const { trait, traitLabel } = draft;
  return h(
    ".pair.uneven",
    button(".plain", { onclick: () => change({ trait: "" }, draft) }, "Cancel"),
    sendButton(".primary.wide", `Ask to roll ${traitLabel}`, seat, "ask", {
      type: "ask-roll",
      trait,
    }),
  );
}

function turnButtons(seat) {
  const endTurn =
    seat.view.has_the_turn && sendButton(".plain", "End turn", seat, "turn", { type: "end-turn" });
  if (!seat.view.attack || seat.request) return endTurn;
  const { weapon, mode, target } = chosenAttack(seat);
  const missing = !weapon ? "weapon" : weapon.modes.length && !mode ? "mode" : !target && "target";
  const request = !missing && {
    type: "ask-attack",
    weapon: weapon.name,
    mode: mode?.key ?? "",
    target: target.key,
  };
  const showChoices = () => document.querySelector(".attack").scrollIntoView({ block: "nearest" });
  const next = missing
    ? button(".plain.wide", { onclick: showChoices }, `Choose a ${missing}`)
    : sendButton(".primary.wide", "Ask to attack", seat, "ask", request);
  return [
    h("p.small.muted", "The GM says go, and then you roll."),
    h(".pair.uneven", endTurn, next),
  ];
}

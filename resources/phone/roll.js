// Describes the roll that a player owes, how the last one went, and spending a point on it.

import { h } from "./dom.js";
import { button, gauge, icon, text, view } from "./parts.js";
import {
  canSend,
  change,
  draftOf,
  faceOf,
  idOf,
  owesRoll,
  seats,
  sendFor,
  state,
} from "./state.js";

export const isRolling = (seat) => owesRoll(seat) || draftOf(seat).isSpending;

export function rollView(seat) {
  const { isSpending } = draftOf(seat);
  return view(
    "roll",
    ".rolling",
    h("section.gauges", seat.sheet.standing.gauges.map(gauge)),
    h(".stack.bottom", !isSpending && results(), isSpending ? spendForm(seat) : rollForm(seat)),
  );
}

function rollForm(seat) {
  const { roll } = seat.view;
  const onclick = () => sendFor(seat, "roll", { type: "decline" });
  const settings = { key: seat.tickets.roll, disabled: !canSend(seat, "roll"), onclick };
  const decline = roll.decline && button(".plain.decline", settings, roll.decline);
  return totalForm(seat, "roll", "answer", roll, decline);
}

function spendForm(seat) {
  const last = seat.view.last_roll;
  const why = [`${last.title}: ${last.total}`, last.outcome].filter(Boolean).join(" · ");
  const onclick = () => change({ isSpending: false }, draftOf(seat));
  const keep = button(".plain.keep", { onclick }, "Keep the point");
  const roll = { why, title: last.spend, needed: last.spend_needed, dice: last.spend_dice };
  return totalForm(seat, "spend", "spend", roll, keep);
}

/** The field is kept from roll to roll, so the keyboard stays up. The buttons are new each time. */
function totalForm(seat, ticketKind, type, { why, title, needed, dice, working }, wayOut) {
  const { totals } = draftOf(seat);
  const total = totals[ticketKind].trim();
  const [key, disabled] = [seat.tickets[ticketKind], !canSend(seat, ticketKind)];
  const onsubmit = (event) => {
    event.preventDefault();
    if (total) sendFor(seat, ticketKind, { type, total });
    else if (dice) event.target.querySelector("input").focus();
    else sendFor(seat, ticketKind, { type });
  };
  const keepKeyboard = (event) => event.target.closest("input") || event.preventDefault();
  const field = h("input", {
    value: totals[ticketKind],
    oninput: (event) => change({ [ticketKind]: event.target.value }, totals),
    placeholder: `Your ${dice}`,
    "aria-label": `Your total on ${dice}`,
    "aria-describedby": "what-to-roll",
    inputmode: "numeric",
    enterkeyhint: "send",
    autocomplete: "off",
    maxlength: 20,
  });
  const withoutDice = ticketKind === "roll" ? "Roll for me" : "Spend it";
  const rollForMe = () => sendFor(seat, ticketKind, { type });
  return h(
    "form.card.roll",
    { onsubmit, onmousedown: keepKeyboard },
    h(
      ".stack",
      { id: "what-to-roll" },
      text("p.muted", why),
      h("h2", title),
      needed
        ? h("p.verdict", h("span.big", needed), dice && h("span.muted", `on ${dice}`))
        : dice && h("p.big", `Roll ${dice}`),
      working !== dice && text("p.small.muted", working),
    ),
    text("p.refusal", state.refusal),
    h(
      ".pair",
      dice && field,
      button(".primary", { key, disabled, type: "submit" }, dice ? "Send" : withoutDice),
      !dice && wayOut,
    ),
    dice &&
      h(".pair", button(".plain", { key, disabled, onclick: rollForMe }, "Roll for me"), wayOut),
  );
}

/** A card for each of the phone's characters that has just rolled. */
export function results() {
  return seats().map((seat) => {
    if (seat.view.roll?.given) return waitingForOthers(seat);
    return seat.view.last_roll && !draftOf(seat).hasSeenResult && result(seat);
  });
}

const titled = (seat, title) => (seats().length > 1 ? `${faceOf(seat).name} · ${title}` : title);

function waitingForOthers(seat) {
  const { title, given } = seat.view.roll;
  return h(
    ".card.result",
    { key: idOf(seat) },
    h("p.small.muted", titled(seat, title)),
    h(
      ".verdict",
      h("strong.total", given),
      h("span.muted", "Waiting for the others"),
      icon("hourglass"),
    ),
  );
}

function result(seat) {
  const { title, total, outcome, spend } = seat.view.last_roll;
  const draft = draftOf(seat);
  const startSpending = () => {
    draft.isSpending = true;
    change({ character: idOf(seat), refusal: "" });
  };
  const putAway = () => change({ hasSeenResult: true }, draft);
  const key = seat.tickets.spend;
  return h(
    ".card.result",
    { key: idOf(seat) },
    h(
      ".beside",
      h(
        ".label",
        h("p.small.muted", titled(seat, title)),
        h(".verdict", text("strong.total", total), text("strong", outcome)),
      ),
      button(".quiet", { onclick: putAway }, "OK"),
    ),
    spend && key && button(".plain", { key, onclick: startSpending }, spend),
  );
}

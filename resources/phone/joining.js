// Describes the screens of a phone that has no seat yet, or has lost it.

import { h } from "./dom.js";
import { button, icon, refusal, text, view } from "./parts.js";
import { askForSeat, change, reconnect, state } from "./state.js";

export function connecting() {
  const advice = "Check that this phone is on the same Wi-Fi as the GM’s computer.";
  return view(
    "connecting",
    ".centred",
    h("h1", "Connecting…"),
    state.isCutOff && h("p.muted", state.refusal || advice),
  );
}

export function shutOut({ reason }) {
  return view(
    "shut-out",
    ".centred",
    h(".emblem", icon("qr-code")),
    h("h1", "Not joined"),
    h("p.muted", reason),
    button(".plain", { onclick: reconnect }, "Try again"),
  );
}

export function lobby({ pcs, code, asked_for, notice }) {
  if (code && !state.isChoosingAgain) {
    const name = pcs.find((each) => each.id === asked_for)?.name;
    const onclick = () => change({ isChoosingAgain: true });
    const chooseAgain = button(".quiet", { onclick }, "Choose someone else");
    return view("waiting", ".centred", h("h1", name ?? "Joining"), shortCode(code), chooseAgain);
  }
  return view(
    "lobby",
    ".lobby",
    h("img.logo", { src: "/winded.svg", alt: "Winded" }),
    h("h1", "Who do you play?"),
    text("p.message.doubt", notice),
    refusal(),
    pcs.length ? characterChoices(pcs) : h("p.muted", "The GM has not added any PCs yet."),
  );
}

export function shortCode(code) {
  return h(
    ".short-code",
    h("p.code", code),
    h("p.muted", "Tell the GM this code, and wait to be let in."),
  );
}

export function characterChoices(pcs) {
  const choice = ({ id, name }) =>
    button(
      ".row.choice",
      { key: id, disabled: state.isCutOff, onclick: () => askForSeat(id) },
      h("span.label", name),
      icon("chevron-right"),
    );
  return h(".stack", pcs.map(choice));
}

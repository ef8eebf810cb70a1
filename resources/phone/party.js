// Describes Party: the turn order, how everyone is doing, the supplies and the timers.

import { h } from "./dom.js";
import { gauge, icon, lines, section, text, token, view } from "./parts.js";

const TURN_WORDS = { done: "has acted", acting: "is acting", waiting: "", out: "is out" };

export function partyView({ turn_heading, turns, members, supplies, timers }) {
  return view(
    "party",
    "",
    section(turn_heading || "Turn order", turns.length > 0 && h("ol.turns", turns.map(turn))),
    h("ul.members", { "aria-label": "The party" }, members.map(member)),
    section("Supplies", lines(supplies)),
    section("Timers", lines(timers)),
  );
}

function turn({ name, is_foe, state }) {
  return h(
    "li",
    { key: name, class: `${state} ${is_foe ? "foe" : ""}` },
    state === "done" && icon("check"),
    name,
    text("span.unseen", [is_foe && "a foe", TURN_WORDS[state]].filter(Boolean).join(", ")),
  );
}

function member({ face, state, gauges, penalty }) {
  return h(
    "li.card",
    { key: face.id },
    h(
      ".beside",
      token(face),
      h(".label", h("h2", face.name), text("p.small.muted", state)),
      text("strong.toned.tone-warn", penalty),
    ),
    gauges.length > 0 &&
      h(
        ".pair",
        gauges.map((each) => gauge({ ...each, note: "" })),
      ),
  );
}

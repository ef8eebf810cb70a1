// Starts the page, and draws it again whenever Winded or the player changes something.

import { foot } from "./asking.js";
import { fill, h } from "./dom.js";
import { connecting, lobby, shutOut } from "./joining.js";
import { meView } from "./me.js";
import { button, icon, token } from "./parts.js";
import { partyView } from "./party.js";
import { isRolling, rollView } from "./roll.js";
import { takeLinkFromAddress } from "./secrets.js";
import {
  change,
  faceOf,
  idOf,
  owesRoll,
  reconnect,
  seatInFront,
  seats,
  start,
  state,
} from "./state.js";
import { changeSteadily } from "./steady.js";
import { storyView } from "./story.js";

const CUT_OFF = "Cut off. Trying again…";
const TABS = [
  ["me", "Me", "user"],
  ["party", "Party", "users"],
  ["story", "Story", "scroll-text"],
];

function wholePage() {
  const { shown } = state;
  if (!shown) return connecting();
  if (shown.type === "shut-out") return shutOut(shown);
  const banner = state.isCutOff && h("p.cut-off.with-icon", icon("wifi-off"), CUT_OFF);
  if (shown.type === "lobby") return [banner, lobby(shown)];
  const seat = seatInFront();
  return [banner, seat && header(seat), tabContent(seat, shown.party), tabs()];
}

function tabContent(seat, party) {
  if (state.tab === "story") return storyView(party);
  if (state.tab === "party" || !seat) return partyView(party);
  return isRolling(seat) ? rollView(seat) : [meView(seat), foot(seat)];
}

const isWanted = (seat) => owesRoll(seat) || seat.view.has_the_turn;
const dot = (seat) => h("span.dot", h("span.unseen", owesRoll(seat) ? "Your roll" : "Your turn"));

function header(seat) {
  const heading = seat.view.heading || state.shown.party.moment;
  const switchTo = (other) =>
    button(
      ".switch",
      {
        key: idOf(other),
        "aria-label": `Switch to ${faceOf(other).name}`,
        onclick: () => change({ character: idOf(other), tab: "me", refusal: "" }),
      },
      token(faceOf(other)),
      isWanted(other) && dot(other),
    );
  const others = seats().filter((each) => each !== seat);
  return h(
    "header.beside",
    token(faceOf(seat)),
    h(
      ".label",
      h("h1", faceOf(seat).name),
      h("p.small", { class: seat.view.has_the_turn ? "your-turn" : "muted" }, heading),
    ),
    others.length > 0 && h(".others", others.map(switchTo)),
  );
}

function tabs() {
  const wanted = state.tab !== "me" && seats().find(isWanted);
  const tab = ([name, label, iconName]) =>
    button(
      "",
      {
        key: name,
        "aria-current": state.tab === name && "page",
        onclick: () => change({ tab: name }),
      },
      icon(iconName),
      label,
      name === "me" && wanted && dot(wanted),
    );
  return h("nav", TABS.map(tab));
}

/** What a screen reader should say. It speaks only the sentences that are new. */
function announcements() {
  const { shown, isCutOff, refusal } = state;
  const aboutSeat = ({ view: { roll, last_roll: last, has_the_turn }, request, notice, sheet }) =>
    [
      last && `${last.title} ${last.total} ${last.outcome}`,
      roll && (roll.given ? "Waiting for the others" : `${roll.why} ${roll.title} ${roll.needed}`),
      has_the_turn && "Your turn",
      request && `Waiting for the GM. ${request}`,
      notice,
    ].map((words) => words && `${sheet.standing.face.name}: ${words}`);
  return [
    isCutOff && CUT_OFF,
    refusal,
    shown?.reason,
    shown?.notice,
    shown?.code && `Tell the GM this code: ${shown.code}`,
    ...seats().flatMap(aboutSeat),
  ].filter(Boolean);
}

function draw() {
  const page = document.getElementById("page");
  changeSteadily(() => fill(page, h("", wholePage()).children));
  const sentences = announcements().map((words) => h("p", { key: words }, words));
  fill(document.getElementById("announcer"), sentences);
}

// A phone that scans a new code may keep this page, and change only the address.
window.addEventListener("hashchange", () => {
  takeLinkFromAddress();
  reconnect();
});
takeLinkFromAddress();
start(draw);

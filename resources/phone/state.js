// Holds what Winded last sent, and what the player has typed and chosen since.

import { Connection } from "./connection.js";
import { keepPhoneSecret, noteSeat } from "./secrets.js";

export const state = {
  /** The last `Lobby`, `Screen` or `ShutOut`. */
  shown: null,
  isCutOff: false,
  /** The message that Winded has not yet answered. */
  sent: null,
  refusal: "",
  isChoosingAgain: false,
  recap: null,
  portraits: {},
  tab: "me",
  character: null,
  openFolds: new Set(),
};

const drafts = new Map();
const connection = new Connection(receive, () => change({ isCutOff: true, sent: null }));
let redraw;

export function start(onChange) {
  redraw = onChange;
  reconnect();
}

export function reconnect() {
  connection.open();
  change({ shown: null, isCutOff: false, sent: null, refusal: "", recap: null });
}

export function change(values, target = state) {
  Object.assign(target, values);
  redraw();
}

export const seats = () => state.shown?.seats ?? [];
export const faceOf = (seat) => seat.sheet.standing.face;
export const idOf = (seat) => faceOf(seat).id;
export const seatInFront = () => seats().find((it) => idOf(it) === state.character) ?? seats()[0];
export const owesRoll = (seat) => Boolean(seat.view.roll && !seat.view.roll.given);

/** Return what the player has typed and chosen for one character. */
export function draftOf(seat) {
  if (!drafts.has(idOf(seat))) drafts.set(idOf(seat), { totals: { roll: "", spend: "" } });
  return drafts.get(idOf(seat));
}

export const isFree = () => !state.isCutOff && !state.sent;

export const canSend = (seat, ticketKind) => isFree() && ticketKind in seat.tickets;

export function sendFor(seat, ticketKind, message) {
  if (!canSend(seat, ticketKind)) return;
  const ticket = seat.tickets[ticketKind];
  draftOf(seat).sentTicket = ticket;
  send({ ...message, character: idOf(seat), ticket });
}

export function send(message) {
  if (connection.send(message)) change({ sent: message, refusal: "" });
}

export function askForSeat(character) {
  if (connection.send({ type: "join", character })) change({ refusal: "", isChoosingAgain: false });
}

function receive(message) {
  switch (message.type) {
    case "secret":
      return keepPhoneSecret(message.phone);
    case "portraits":
      return change(message.pictures, state.portraits);
    case "recap":
      return change({ recap: message, sent: null });
    case "reply":
      return takeReply(message);
    case "screen":
      noteSeat();
      return takeScreen(message);
    case "lobby":
    case "shut-out":
      drafts.clear();
      return change({ shown: message, isCutOff: false, sent: null, refusal: "", recap: null });
  }
}

function takeReply({ ticket, refusal }) {
  const draft = [...drafts.values()].find((each) => each.sentTicket === ticket);
  if (draft && refusal) draft.sentTicket = null;
  change({ sent: null, refusal });
}

function takeScreen(screen) {
  const before = new Map(seats().map((seat) => [idOf(seat), seat]));
  const owedBefore = seats().filter(owesRoll).length;
  const wasInFront = seatInFront();
  if (state.isCutOff) state.refusal = "";
  state.shown = screen;
  const newlyOwing = screen.seats.filter((seat) => followSeat(before.get(idOf(seat)), seat));
  const owing = screen.seats.filter(owesRoll);
  const newTurn = screen.seats.find(
    (seat) => seat.view.has_the_turn && !before.get(idOf(seat))?.view.has_the_turn,
  );
  if (newlyOwing.length || (owing.length && owing.length < owedBefore)) {
    bringForward(newlyOwing[0] ?? owing[0], wasInFront);
  } else if (newTurn && !isBusy(seatInFront())) {
    state.character = idOf(newTurn);
  }
  change({ isCutOff: false });
}

const isBusy = (seat) => owesRoll(seat) || draftOf(seat).isSpending;

/** Show an owed roll, unless the player is in the middle of another. */
function bringForward(seat, wasInFront) {
  if (!wasInFront || !isBusy(seatInFront())) {
    Object.assign(state, { character: idOf(seat), refusal: "" });
  }
  state.tab = "me";
}

const differ = (one, other, ...names) => names.some((name) => one?.[name] !== other?.[name]);

/** Forget what was typed or chosen for things that are over. Return whether a new roll is owed. */
function followSeat(before, seat) {
  const draft = draftOf(seat);
  const [was, now] = [before?.view ?? {}, seat.view];
  const hasNewResult = now.last_roll && differ(was.last_roll, now.last_roll, "title", "total");
  const wasUsed = (kind) =>
    differ(before?.tickets, seat.tickets, kind) &&
    Boolean(draft.sentTicket) &&
    draft.sentTicket === before?.tickets[kind];

  // A restart or an undo gives the same roll a new ticket, so a new ticket alone proves nothing.
  const looksNew = !before?.tickets.roll || differ(was.roll, now.roll, "title", "dice");
  const isNewlyOwed = owesRoll(seat) && (looksNew || wasUsed("roll") || Boolean(hasNewResult));
  if (isNewlyOwed && seat.tickets.roll !== draft.rollTicket) draft.totals.roll = "";
  if (isNewlyOwed && seat === seatInFront()) state.refusal = "";
  if (owesRoll(seat)) draft.rollTicket = seat.tickets.roll;

  if (hasNewResult || wasUsed("spend") || !seat.tickets.spend) {
    draft.totals.spend = "";
    draft.isSpending = false;
  }
  const hasNewTask = isNewlyOwed || (now.has_the_turn && !was.has_the_turn);
  const givesWay = hasNewTask && !seat.tickets.spend && !wasUsed("spend");
  if (!before || givesWay) draft.hasSeenResult = true;
  else if (hasNewResult || wasUsed("roll")) draft.hasSeenResult = false;

  if (differ(before, seat, "request", "notice")) draft.hasSeenNotice = false;
  if (wasUsed("ask")) draft.trait = "";
  return isNewlyOwed;
}

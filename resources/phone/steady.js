// Keeps the page steady under the player's eyes and fingers while it changes.

/** How long a button that has just appeared or moved ignores taps, in milliseconds. */
const SETTLING = 500;
/** A button that moves by fewer pixels than this is still under the same finger. */
const NUDGE = 12;

const page = document.getElementById("page");
const settledAt = new WeakMap();
const scrolls = new Map();
let pressedAt = null;
let settlingTimer;

/** Change the page, keep what is being read in its place, and guard the buttons that moved. */
export function changeSteadily(change) {
  const places = new Map(buttons().map((each) => [each, each.getBoundingClientRect()]));
  const restoreScroll = rememberScroll();
  change();
  restoreScroll();
  const moved = buttons().filter((each) => hasMoved(places.get(each), each));
  if (moved.length) guard(moved);
}

const buttons = () => [...page.querySelectorAll("button")];
const topOf = (element) => element.getBoundingClientRect().top;

function hasMoved(before, button) {
  const now = button.getBoundingClientRect();
  return !before || Math.hypot(now.left - before.left, now.top - before.top) > NUDGE;
}

function guard(moved) {
  moved.forEach((each) => settledAt.set(each, performance.now() + SETTLING));
  page.toggleAttribute("data-settling", true);
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => page.removeAttribute("data-settling"), SETTLING);
}

/** Return a function that puts the scroll back. Safari does not do so by itself. */
function rememberScroll() {
  const before = page.querySelector("main");
  if (before) scrolls.set(before.dataset.view, Math.max(0, before.scrollTop));
  const parts = before?.scrollTop > 0 ? [...before.querySelectorAll("section, li")] : [];
  const isInView = (each) => topOf(each) >= topOf(before);
  const marks = [...parts.filter(isInView), ...parts.reverse()].map((each) => [each, topOf(each)]);
  return () => {
    const main = page.querySelector("main");
    const [mark, top] = marks.find(([each]) => each.isConnected) ?? [];
    if (main !== before) main.scrollTop = scrolls.get(main.dataset.view) ?? 0;
    else if (mark && topOf(mark) !== top) main.scrollTop += topOf(mark) - top;
  };
}

function ignoreEarlyTap(event) {
  const button = event.target.closest("button");
  const isEarly = pressedAt !== null && pressedAt < settledAt.get(button);
  pressedAt = null;
  if (isEarly) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Fit the page above the on-screen keyboard, which on an iPhone only covers it. */
function fitAboveKeyboard() {
  const { height, offsetTop, scale } = window.visualViewport;
  if (Math.abs(scale - 1) > 0.01) return;
  page.style.setProperty("--height", `${height}px`);
  page.style.setProperty("--top", `${offsetTop}px`);
  page.classList.toggle("low", height < 480);
}

page.addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
page.addEventListener("pointercancel", () => (pressedAt = null), true);
page.addEventListener("keydown", () => (pressedAt = null), true);
page.addEventListener("click", ignoreEarlyTap, true);
window.visualViewport.addEventListener("resize", fitAboveKeyboard);
window.visualViewport.addEventListener("scroll", fitAboveKeyboard);
fitAboveKeyboard();

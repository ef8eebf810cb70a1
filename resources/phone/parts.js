// Describes the small parts that several screens share.

import { h } from "./dom.js";
import { change, state } from "./state.js";

/** A level with more boxes than this is drawn as a bar. */
const MOST_BOXES = 14;

export const icon = (name) => h("span.icon", { class: `icon-${name}`, "aria-hidden": true });
export const text = (selector, words) => words && h(selector, words);

export function button(selector, settings, ...children) {
  return h(`button${selector}`, { type: "button", ...settings }, children);
}

export function token(face) {
  const src = state.portraits[face.portrait];
  const inside = src ? h("img", { src, alt: "" }) : face.icon ? icon(face.icon) : face.initials;
  return h("span.token", { class: `colour-${face.colour}`, "aria-hidden": true }, inside);
}

export function bar(share) {
  return h(".bar", h(".filled", { "--share": Math.max(0, Math.min(1, share)) }));
}

export function gauge({ label, text: reading, note, value, top, is_pool, permanent, tone }) {
  const box = (_, place) =>
    h(".bar", place < value && h(".filled", { class: place < permanent && "hatched" }));
  const isBar = is_pool || top > MOST_BOXES;
  return h(
    ".gauge",
    { key: label, class: `tone-${tone}` },
    h(
      ".reading",
      h("span.muted", label),
      h("strong", { class: (!is_pool || tone === "bad") && "toned" }, reading),
      text("span.small.muted.note", note),
    ),
    h(
      ".boxes",
      { "aria-hidden": true },
      isBar ? bar(value / Math.max(1, top)) : Array.from({ length: Math.max(1, top) }, box),
    ),
  );
}

/** The inside of a row: a label with its detail under it, and a value on the right. */
export function lineParts({ label, value, detail, tone }) {
  return [
    h("span.label", label, text("span.small.muted.detail", detail)),
    value && h("strong.value", { class: tone && `toned tone-${tone}` }, value),
  ];
}

export function lines(list, row = (line) => h(".row", lineParts(line))) {
  return (
    list.length > 0 &&
    h(
      "ul.lines",
      list.map((it) => h("li", { key: it.label }, row(it))),
    )
  );
}

export function section(title, content) {
  return content && h("section", { key: title }, h("h2.caption", title), content);
}

/** A row that opens to show more. */
export function fold(title, content, onOpen) {
  const isOpen = state.openFolds.has(title);
  const onclick = () => {
    state.openFolds[isOpen ? "delete" : "add"](title);
    if (!isOpen) onOpen?.();
    change({});
  };
  const settings = { "aria-expanded": isOpen, onclick };
  return h(
    "section.fold",
    { key: title },
    h("h2", button(".row", settings, h("span.label", title), icon("chevron-right"))),
    isOpen && content,
  );
}

/** Something to read, with a button that puts it away. */
export function message(selector, words, onclick) {
  return words && h(`.message${selector}`, h("p", words), button(".quiet", { onclick }, "OK"));
}

export const refusal = () => message(".alarm", state.refusal, () => change({ refusal: "" }));

/** The part of the page that scrolls. Each view remembers how far. */
export function view(name, selector, ...children) {
  return h(`main${selector}`, { key: name, "data-view": name }, h(".content", children));
}

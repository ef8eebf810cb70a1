// Describes Story: the recap, and the latest results.

import { h } from "./dom.js";
import { fold, refusal, text, view } from "./parts.js";
import { isFree, send, state } from "./state.js";

export function storyView({ cards }) {
  return view(
    "story",
    "",
    refusal(),
    fold("Recap", recap(), () => isFree() && send({ type: "recap" })),
    cards.length ? cards.map(card) : h("p.muted", "Nothing has happened yet."),
  );
}

function recap() {
  if (state.sent?.type === "recap") return h("p.muted", "Fetching the recap…");
  if (!state.recap) return h("p.muted", "The recap did not come. Close this and open it again.");
  const { title, paragraphs } = state.recap;
  return h(
    ".stack.recap",
    text("h3", title),
    paragraphs.map((each) => text("p", each)),
  );
}

function card(content) {
  const { headline, caption, is_alarm, columns, rows, notes } = content;
  return h(
    "section.card.told",
    { key: JSON.stringify(content), class: is_alarm && "alarm" },
    h("div", h("h2", headline), text("p.small.muted", caption)),
    rows.length > 0 && table(columns, rows),
    notes.map((each) => text("p.small", each)),
  );
}

/** A phone is too narrow for a column of outcomes, so each goes under its name. */
function table(columns, rows) {
  const harm = (cell) => ({ class: cell.is_harm && "toned tone-bad" });
  const row = ([name, ...cells]) => {
    const outcome = cells[columns.length];
    return h(
      "tr",
      h(
        "th",
        { scope: "row" },
        name.text,
        outcome?.text && h("span.small.muted.detail", harm(outcome), outcome.text),
      ),
      cells.slice(0, columns.length).map((cell) => h("td", harm(cell), cell.text)),
    );
  };
  const heading = (each) => h("th.small.muted", { scope: "col" }, each);
  return h(
    ".table",
    h(
      "table",
      columns.length > 0 && h("thead", h("tr", h("td"), columns.map(heading))),
      h("tbody", rows.map(row)),
    ),
  );
}

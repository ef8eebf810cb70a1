// Describes elements, and brings the page into line with a description.
// An element that is still wanted is kept, and with it the focus and the keyboard.

/** Describe an element, as in h("p.small", {key: "why"}, text). Empty children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasSettings = rest[0]?.constructor === Object && !rest[0].tag;
  const { key = "", class: more, ...settings } = hasSettings ? rest.shift() : {};
  return {
    tag: tag || "div",
    key: `${selector} ${key}`,
    settings: { ...settings, class: [...classes, more].filter(Boolean).join(" ") || null },
    children: rest.flat(Infinity).filter(Boolean),
  };
}

const descriptions = new WeakMap();

/** Make an element's children match these descriptions and strings. */
export function fill(parent, children) {
  const unused = [...parent.childNodes];
  const nodes = children.map((child) => {
    const place = unused.findIndex((node) => descriptions.get(node)?.key === child.key);
    if (place >= 0) return unused.splice(place, 1)[0];
    return child.tag ? document.createElement(child.tag) : document.createTextNode("");
  });
  unused.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    const child = children[place];
    if (child.tag) update(node, child);
    else if (node.textContent !== child) node.textContent = child;
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place]);
  });
}

function update(element, description) {
  const before = descriptions.get(element)?.settings ?? {};
  for (const name of Object.keys({ ...before, ...description.settings })) {
    const value = description.settings[name] ?? null;
    if (name === "value" || name.startsWith("on")) {
      if (element[name] !== value) element[name] = value;
    } else if (value === before[name]) {
      continue;
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, value);
    } else if (value === null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value);
    }
  }
  descriptions.set(element, description);
  fill(element, description.children);
}

// Texts are only ever appended as text, so names and notes are never read as markup.
const RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]";
const RUNS = new RegExp(
  `(^Note: (?=[^]*${RIGHT_TO_LEFT})[^]*|${RIGHT_TO_LEFT}+(?:[ \u200c'"-]${RIGHT_TO_LEFT}+)*)`,
);

export const byId = (id) => document.getElementById(id);

// A property with a dash is an attribute. Children that are false or null are left out.
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  const shown = children.flat(2).filter((child) => child || child === 0);
  element.replaceChildren(...shown.flatMap((child) => (child instanceof Node ? child : isolated(`${child}`))));
}

// Keeps a Hebrew or Arabic name from changing the order of what stands beside it.
function isolated(text) {
  return text.split(RUNS).flatMap((part, place) => {
    if (place % 2 === 0) return part;
    const label = part.startsWith("Note: ") ? "Note: " : "";
    const run = document.createElement("bdi");
    run.append(part.slice(label.length));
    return [label, run];
  });
}

// Only for markup that Primero has built itself, with every text in it escaped.
export function built(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

export const address = () => new URLSearchParams(location.hash.slice(1));

// Steps replace the address, so that Back leaves the hand and does not rewind it.
export function replaceAddress(parameters) {
  try {
    history.replaceState(null, "", `#${new URLSearchParams(parameters)}`);
  } catch {
    // Some previewers forbid this. Stepping works without the link.
  }
}

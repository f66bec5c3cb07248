// Texts are only ever appended as text, so names and notes are never read as markup.
const RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]";
const RUN = `^Note: (?=[^]*${RIGHT_TO_LEFT})[^]*|${RIGHT_TO_LEFT}+(?:[ \u200c'"-]${RIGHT_TO_LEFT}+)*`;
let runs = new RegExp(`(${RUN})`);

// A name such as "ד. לוי" is more than one run, and has to be kept whole.
export function knowNames(names) {
  const whole = names.filter((name) => new RegExp(RIGHT_TO_LEFT).test(name)).sort((one, other) => other.length - one.length);
  runs = new RegExp(`(${[...whole.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")), RUN].join("|")})`);
}

export const byId = (id) => document.getElementById(id);

// A property with a dash is an attribute. Children that are false or null are left out.
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...shown.flatMap((child) => (child instanceof Node ? child : isolated(`${child}`))));
}

// Keeps a Hebrew or Arabic name from changing the order of what stands beside it.
function isolated(text) {
  return text.split(runs).flatMap((part, place) => {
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

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  finding: "M6 21V4h12l-3 4.5 3 4.5H6",
  menu: "M4 7h16M4 12h16M4 17h16",
  previous: "M20 12H5M11 6l-6 6 6 6",
  next: "M4 12h15M13 6l6 6-6 6",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  table: "M9 4h10v15H9zM9 7H5v14h10v-2",
  hands: "M8 6h12M8 12h12M8 18h12M4 6h.01M4 12h.01M4 18h.01",
  club: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4v1a4 4 0 0 0 3.5 4M17 6h3v1a4 4 0 0 1-3.5 4M12 14v6M8 20h8",
  learn: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5zM12 6v14",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9M12 16.8h.01",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
  close: "M6 6l12 12M18 6L6 18",
};

export const icon = (name) => shape("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, shape("path", { d: ICONS[name] }));

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

// A preference of this reader's. Some previewers have no storage, and then it is only forgotten.
export function remembered(name, value = undefined) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value ?? null;
  }
}

// The clipboard's own interface is missing from a page that comes over plain HTTP.
export function copied(text) {
  const holder = make("textarea", { value: text, className: "unseen", readOnly: true });
  const focused = document.activeElement;
  document.body.append(holder);
  holder.select();
  const done = document.execCommand("copy");
  holder.remove();
  focused?.focus({ preventScroll: true });
  return done;
}

export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

// Whether this page's address would mean anything on someone else's device.
export const isOpenToOthers = () => location.protocol.startsWith("http") && !/^(localhost|127\.|\[::1\])/.test(location.hostname);

export const address = () => new URLSearchParams(location.hash.slice(1));

// Steps replace the address, so that Back leaves the hand and does not rewind it.
export function replaceAddress(parameters) {
  try {
    history.replaceState(null, "", `#${new URLSearchParams(parameters)}`);
  } catch {
    // Some previewers forbid this. Stepping works without the link.
  }
}

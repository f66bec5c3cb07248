// The pieces that the screens are built from.
import { built, button, byId, fill, icon, make } from "./dom.js";
import { setBar } from "./frame.js";

/** @import { Content } from "./dom.js" */
/** @import { Bar, BarLink } from "./frame.js" */

/** @typedef {() => HTMLElement} Drawing What draws a view, once all that it needs has come. */
/** @typedef {(wanted: URLSearchParams) => Promise<Drawing>} View */

/** @type {(...children: Content[]) => HTMLElement} */
export const view = (...children) => make("div", { className: "view" }, children);

/** @type {(title: string, bar: Bar, ...content: Content[]) => Drawing} */
export const titled =
  (title, bar, ...content) =>
  () => {
    setBar(title, bar);
    return view(content);
  };

/** @type {(label: string, address: string) => { up: BarLink }} */
export const under = (label, address) => ({ up: [label, "back", address] });

/** @type {(title: string, ...children: Content[]) => HTMLElement} */
export const panel = (title, ...children) =>
  make("section", { className: "panel stack" }, title && make("h2", {}, title), children);

/** @type {(label: Content, href: string, className?: string) => HTMLAnchorElement} */
export const link = (label, href, className = "") =>
  make("a", { className: `button ${className}`, href }, label);

/** @type {(...children: Content[]) => HTMLElement} */
export const grid = (...children) => make("div", { className: "grid" }, children);

/** @type {(...children: Content[]) => HTMLElement} */
export const rows = (...children) => make("div", { className: "list" }, children);

/**
 * A line of a list, which leads to an address or does something.
 * @param {string} label
 * @param {Content} about
 * @param {string | (() => unknown)} target
 * @param {Content} [mark]
 */
export function row(label, about, target, mark) {
  const words = make("span", {}, make("span", {}, label), about && make("small", {}, about));
  const content = [words, mark, icon("forward")];
  return typeof target === "string"
    ? make("a", { className: "row", href: target }, content)
    : button(content, target, { className: "row" });
}

/**
 * A button that shows only an icon.
 * @type {(name: string, label: string, onTap: () => unknown) => HTMLButtonElement}
 */
export const tool = (name, label, onTap) =>
  button(icon(name), onTap, { className: "bare", title: label, "aria-label": label });

/** @type {(file: Blob, name: string) => void} */
export const download = (file, name) =>
  make("a", { href: URL.createObjectURL(file), download: name }).click();

/** @type {(words: string) => HTMLElement} */
export const badge = (words) => make("span", { className: "mark" }, words);

/**
 * Links of which one is the present view.
 * @param {string} label
 * @param {Array<[label: string, href: string, isCurrent: boolean]>} links
 */
export function tabs(label, links) {
  const each = links.map(([words, href, isCurrent]) =>
    make("a", { href, ...(isCurrent && { "aria-current": "true" }) }, words),
  );
  return make("nav", { className: "tabs wide", "aria-label": label }, each);
}

/** @type {(list: string[] | undefined, className?: string) => HTMLElement[]} */
export const sentences = (list, className = "") =>
  (list ?? []).map((text) => make("p", { className }, text));

/** @type {(text: string) => HTMLElement} */
export const trouble = (text) => make("p", { className: "error", role: "alert" }, text);

/** @type {(answer: { said: string | string[], html?: string | null }) => Content} */
export const told = (answer) =>
  answer.html ? built(answer.html) : sentences([answer.said].flat());

/** @type {(values: Record<string, string | number>) => string} */
export const addressOf = (values) =>
  `#${new URLSearchParams(Object.entries(values).map(([name, value]) => [name, `${value}`]))}`;

/**
 * Says at the top of every screen that something is wrong, or with no content takes that away.
 * @param {Content} content
 */
export function setBanner(content) {
  fill(byId("banner"), content);
  byId("banner").hidden = !content;
}

/**
 * Keeps a value through a reload of this tab, where the browser allows that.
 * @template Value
 * @param {string} name
 */
export function keptInTheTab(name) {
  const key = `${name} ${location.pathname}`;
  return {
    /** @returns {Value | null} */
    read() {
      try {
        return JSON.parse(sessionStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {Value | null} value */
    write(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // With no storage, only a reload is not covered.
      }
    },
  };
}

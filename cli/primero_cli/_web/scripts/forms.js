// Fields and forms. An error stands in its form, and what was typed stays there.
import { inWords } from "./api.js";
import { fill, make } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** @typedef {Record<string, string>} Values */
/** @typedef {string | [value: string, words: string]} Choice */

export const LOOSE = { autocapitalize: "off", spellcheck: false };
export const NUMERIC = {
  inputMode: "numeric",
  pattern: "[0-9]{1,9}",
  title: "A whole number, such as 10",
};

/** @type {(choice: Choice) => HTMLOptionElement} */
const option = (choice) =>
  Array.isArray(choice) ? new Option(choice[1], choice[0]) : new Option(choice || "Any", choice);

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, unknown>} properties
 * @param {Choice[]} [choices]
 */
export function field(label, name, properties = {}, choices) {
  const input = make(
    choices ? "select" : "input",
    { name, autocomplete: "off" },
    choices?.map(option),
  );
  Object.assign(input, properties);
  return make("label", { className: "entry" }, make("span", {}, label), input);
}

/** @type {(...fields: Content[]) => HTMLElement} */
export const pair = (...fields) => make("div", { className: "pair" }, fields);

/** @type {(element: HTMLFormElement) => Values} */
export const valuesOf = (element) =>
  Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`]));

/**
 * A form that cannot be sent again until it has been answered.
 * @param {string} className
 * @param {(values: Values) => unknown} onDone It may throw, or give an error's words.
 * @param {Content[]} children
 */
export function form(className, onDone, ...children) {
  const trouble = make("p", { className: "trouble error", role: "alert" });
  const element = make("form", { className }, children, trouble);
  let isWaiting = false;
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    fill(trouble);
    try {
      const why = await onDone(valuesOf(element));
      if (typeof why === "string") fill(trouble, why);
    } catch (error) {
      fill(trouble, inWords(error));
    }
    isWaiting = false;
    if (trouble.hasChildNodes()) trouble.scrollIntoView({ block: "center" });
  };
  return element;
}

/**
 * One field with its button.
 * @param {string} label
 * @param {(text: string) => unknown} onDone
 */
export function typed(label, onDone, properties = {}, words = "OK") {
  const input = make("input", {
    required: true,
    autocomplete: "off",
    "aria-label": label,
    placeholder: label,
    ...properties,
  });
  return form("inline", () => onDone(input.value.trim()), input, make("button", {}, words));
}

/** @type {(label: string) => HTMLButtonElement} */
export const submit = (label) => make("button", { className: "main" }, label);

/**
 * A button whose work may fail, and then says why.
 * @type {(label: Content, onTap: () => unknown, className?: string) => HTMLFormElement}
 */
export const action = (label, onTap, className = "") =>
  form("stack", onTap, make("button", { className }, label));

/**
 * A button that opens a file.
 * @param {string} label
 * @param {(file: File) => unknown} onFile
 */
export function fileChooser(label, onFile) {
  const input = make("input", { type: "file", "aria-label": label });
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) onFile(file);
    input.value = ""; // So that the same file can be chosen again.
  };
  return make("label", { className: "button chooser" }, label, input);
}

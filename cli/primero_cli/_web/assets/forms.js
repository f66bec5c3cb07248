// Fields and forms. An error stands beside its field, and what was typed stays there.
import { inWords } from "./answers.js";
import { built, button, fill, make } from "./dom.js";

export const LOOSE = { autocapitalize: "off", spellcheck: false };
export const NUMERIC = { inputMode: "numeric", pattern: "[0-9]+" };

// Each choice is a value, or a value and its words.
export function field(label, name, properties = {}, choices = null) {
  const options = choices?.map((choice) => (Array.isArray(choice) ? new Option(choice[1], choice[0]) : new Option(choice || "any", choice)));
  const input = make(choices ? "select" : "input", { name, autocomplete: "off" }, options);
  return make("label", { className: "field" }, make("span", {}, label), Object.assign(input, properties));
}

export const valuesOf = (element) => Object.fromEntries(new FormData(element));

// `onDone` may throw, or give an error's words.
export function form(className, onDone, ...children) {
  const trouble = make("p", { className: "trouble error", role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    fill(trouble);
    try {
      const why = await onDone(valuesOf(event.target));
      if (typeof why === "string") fill(trouble, why);
    } catch (error) {
      fill(trouble, inWords(error));
    }
    if (trouble.hasChildNodes()) trouble.scrollIntoView({ block: "nearest" });
  };
  return make("form", { className, onsubmit }, children, trouble);
}

export function typed(label, onDone, properties = {}, action = "OK") {
  const input = make("input", { required: true, autocomplete: "off", "aria-label": label, placeholder: label, ...properties });
  return form("field", () => onDone(input.value.trim()), input, make("button", {}, action));
}

export const submit = (label) => make("button", { className: "main" }, label);
export const sentences = (list, className = "") => (list ?? []).map((text) => make("p", { className }, text));
export const told = (answer) => (answer.html ? built(answer.html) : sentences([answer.said].flat()));

// Shows what a change would do, in `area`, and makes it only on a second tap.
export function confirm(area, preview, label, onYes, onNo = () => fill(area)) {
  const no = button("Leave it", onNo);
  fill(area, form("preview", onYes, make("strong", {}, "Nothing is changed yet."), preview, make("div", { className: "grid" }, submit(label), no)));
  area.scrollIntoView({ block: "center" });
}

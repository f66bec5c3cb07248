// Typed-up hands: paste or upload them, see their errors in place, and import them.
import { inWords } from "./answers.js";
import { ask } from "./api.js";
import { built, button, fill, make } from "./dom.js";
import { sentences } from "./forms.js";

const typedUp = make("textarea", { rows: 12, spellcheck: false, autocapitalize: "off", "aria-label": "Hands" });

// A column counts characters, of which some take two places in a string.
const upTo = ({ text, column }) => [...text].slice(0, column - 1).join("");

function goToLine(problem) {
  const { line } = problem;
  const lines = typedUp.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
  typedUp.focus();
  typedUp.setSelectionRange(start + upTo(problem).length, start + (lines[line - 1] ?? "").length);
  typedUp.scrollTop = ((line - 2) / lines.length) * typedUp.scrollHeight;
}

function problemInPlace(problem) {
  const [before, rest] = [upTo(problem), problem.text.slice(upTo(problem).length)];
  const quote = make("span", {}, `Line ${problem.line}: ${before}`, make("mark", {}, rest));
  return make("li", { className: "flag error" }, button(quote, () => goToLine(problem)), make("p", {}, problem.message));
}

// `forABackup` gives the view that takes such a file in.
export function importView(invitation, forABackup) {
  const report = make("div", { "aria-live": "polite" });
  const choices = (html) => [built(html), make("div", { className: "grid" },
    button("They are further hands", () => send("import", { as: "more" }), { className: "main" }),
    button("They correct those", () => send("import", { as: "correction" })))];
  const send = async (path, parameters = {}, file = null) => {
    fill(report, "Reading…");
    try {
      const sent = file ?? new Blob([typedUp.value]);
      const answer = await ask(path, parameters, sent);
      if (answer.backup && path === "check") return fill(report, forABackup(sent));
      if (file) typedUp.value = answer.text;
      fill(report, make("ul", {}, answer.problems.map(problemInPlace)), sentences(answer.warnings, "note"), sentences(answer.said), answer.clash && choices(answer.clash));
    } catch (error) {
      fill(report, make("p", { className: "error" }, inWords(error)));
    }
    report.scrollIntoView({ block: "nearest" });
  };
  const upload = make("input", { type: "file", "aria-label": "Upload a file", onchange: () => upload.files[0] && send("check", {}, upload.files[0]) });
  const actions = make("div", { className: "grid" }, button("Check", () => send("check")), button("Import", () => send("import"), { className: "main" }));
  return make("section", { className: "panel form wide" }, make("p", {}, invitation), upload, typedUp, actions, report);
}

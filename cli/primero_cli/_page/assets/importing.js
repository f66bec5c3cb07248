// Typed-up hands: paste or upload them, see their errors in place, and import them.
import { ask, inWords } from "./api.js";
import { button, fill, make } from "./dom.js";

const typedUp = make("textarea", { rows: 12, spellcheck: false, autocapitalize: "off", "aria-label": "Hands" });

function goToLine({ line, column }) {
  const lines = typedUp.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
  typedUp.focus();
  typedUp.setSelectionRange(start + column - 1, start + (lines[line - 1] ?? "").length);
  typedUp.scrollTop = ((line - 2) / lines.length) * typedUp.scrollHeight;
}

function problemInPlace(problem) {
  const [before, rest] = [problem.text.slice(0, problem.column - 1), problem.text.slice(problem.column - 1)];
  const quote = make("span", {}, `Line ${problem.line}: ${before}`, make("mark", {}, rest));
  return make("li", { className: "flag error" }, button(quote, () => goToLine(problem)), make("p", {}, problem.message));
}

export function importView() {
  const report = make("div", { "aria-live": "polite" });
  const send = async (path, file) => {
    fill(report, "Reading…");
    try {
      const answer = await ask(path, {}, file ?? new Blob([typedUp.value]));
      if (file) typedUp.value = answer.text;
      fill(
        report,
        make("ul", {}, answer.problems.map(problemInPlace)),
        answer.warnings.map((warning) => make("p", { className: "note" }, warning)),
        answer.said.map((sentence) => make("p", {}, sentence)),
      );
    } catch (error) {
      fill(report, make("p", { className: "error" }, inWords(error)));
    }
  };
  const upload = make("input", { type: "file", "aria-label": "Upload a file", onchange: () => upload.files[0] && send("check", upload.files[0]) });
  const actions = make("div", { className: "grid" }, button("Check", () => send("check")), button("Import", () => send("import"), { className: "main" }));
  return make("section", { className: "panel form wide" }, make("p", {}, "Paste hands here, or upload a text, CSV or Word file."), upload, typedUp, actions, report);
}

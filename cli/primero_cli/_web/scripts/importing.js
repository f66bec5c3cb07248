// Typed-up hands: paste them or choose a file, see their errors in place, and add them.
import { ask, inWords } from "./api.js";
import { built, button, fill, make } from "./dom.js";
import { LOOSE, fileChooser } from "./forms.js";
import { takeIn } from "./merging.js";
import { grid, panel, sentences, titled, trouble, under } from "./parts.js";

/** @import { Drawing } from "./parts.js" */
/** @import { Importing, Problem, Taken } from "./routes.js" */

const EXAMPLE = "Players: Anna, Bruno\nAnna bids 5 on numerus 40\nBruno stakes\nAnna collects";
// It outlives the view, so that nothing is lost by a look at another screen.
const typedUp = make("textarea", {
  rows: 9,
  ...LOOSE,
  placeholder: EXAMPLE,
  "aria-label": "Hands",
});

/**
 * Gives the text before a problem. Its column counts characters, and not UTF-16 units.
 * @type {(problem: Problem) => string}
 */
const upTo = ({ text, column }) => [...text].slice(0, column - 1).join("");

/** @param {Problem} problem */
function goToLine(problem) {
  const lines = typedUp.value.split("\n");
  const start = lines.slice(0, problem.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  typedUp.focus();
  typedUp.setSelectionRange(
    start + upTo(problem).length,
    start + (lines[problem.line - 1] ?? "").length,
  );
  typedUp.scrollTop = ((problem.line - 2) / lines.length) * typedUp.scrollHeight;
}

/** @param {Problem} problem */
function problemInPlace(problem) {
  const rest = make("mark", {}, problem.text.slice(upTo(problem).length));
  const quote = make("span", {}, `Line ${problem.line}: ${upTo(problem)}`, rest);
  return make(
    "li",
    { className: "flag error" },
    button(quote, () => goToLine(problem), { className: "bare" }),
    make("p", {}, problem.message),
  );
}

/** @type {(kinds: string) => Promise<Drawing>} */
export async function importView(kinds) {
  const report = make("div", { className: "stack", "aria-live": "polite" });
  /** @param {() => Promise<Taken | undefined>} reading */
  const tell = async (reading) => {
    fill(report, "Reading…");
    try {
      const answer = await reading();
      if (!answer) return;
      const choices = answer.clash && [
        built(answer.clash),
        button("Add them as new hands", () => add("more"), { className: "main" }),
        button("Correct the earlier hands", () => add("correction")),
      ];
      const problems =
        answer.problems.length > 0 && make("ul", {}, answer.problems.map(problemInPlace));
      fill(report, problems, sentences(answer.warnings, "note"), sentences(answer.said), choices);
    } catch (error) {
      fill(report, trouble(inWords(error)));
    }
    report.scrollIntoView({ block: "nearest" });
  };
  /** @param {Blob} file */
  const check = (file) =>
    tell(async () => {
      const answer = await ask("check", {}, file);
      if (answer.backup) return void takeIn(report, file);
      if (file instanceof File) typedUp.value = answer.text;
      return answer;
    });
  /** @param {NonNullable<Importing["as"]>} purpose */
  const add = (purpose) => tell(() => ask("import", { as: purpose }, new Blob([typedUp.value])));
  const content = panel(
    "",
    make("p", {}, `Paste notes or a chat, with one thing to a line. Or choose ${kinds}.`),
    typedUp,
    grid(
      fileChooser("Choose a file", check),
      button("Check", () => check(new Blob([typedUp.value]))),
      button("Add the hands", () => add("add"), { className: "main" }),
    ),
    report,
  );
  content.classList.add("wide");
  return titled("Add typed-up hands", under("The evenings", "#evenings"), content);
}

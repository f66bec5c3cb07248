// What the scorer can do with a logged hand: try another line, or put it right.
import { ask, inWords } from "./api.js";
import { button, fill, make } from "./dom.js";
import { askFor, typed } from "./pickers.js";

function tryForm(hand, wanted, stepNow) {
  const go = (line) => {
    const from = wanted.has("try") ? Math.min(Number(wanted.get("from")), stepNow()) : stepNow();
    const earlier = hand.lines.slice(from, stepNow());
    const lines = [...earlier, line].map((one) => ["try", one]);
    location.hash = `#${new URLSearchParams([["hand", hand.ref], ["step", Number.MAX_SAFE_INTEGER], ["from", from], ...lines])}`;
  };
  const back = make("a", { className: "button", href: `#hand=${hand.ref}&step=${wanted.get("from")}` }, "Back to the real hand");
  return [typed("What if this came next?", go, { autocapitalize: "off" }, "Try"), wanted.has("try") && back];
}

function corrections(hand, stepNow, onCorrected) {
  const trouble = make("p", { className: "error", role: "alert" });
  const controls = make("fieldset", { className: "form", "aria-label": "Corrections" });
  const correct = async (change) => {
    controls.disabled = true;
    try {
      onCorrected((await ask("correct", {}, { ref: hand.ref, revision: hand.revision, change })).said);
    } catch (error) {
      fill(trouble, inWords(error));
      controls.disabled = false;
    }
  };
  const loose = { autocapitalize: "off" };
  const accept = (_, place) => button(`Accept mend ${place + 1}`, () => correct(`mend ${place + 1}`), { className: "main" });
  const picker = make("div");
  const missed = button(hand.totals.label, () => askFor(hand.totals, picker, correct, () => fill(picker)), { className: hand.firm ? "" : "main" });
  fill(
    controls,
    missed,
    picker,
    make("div", { className: "grid" }, Array.from({ length: hand.mends }, accept), hand.owing && button("The debts are paid", () => correct("settle"))),
    typed("What this step should be", (line) => correct(`${stepNow()} ${line}`), loose, "Change"),
    typed("A line lost after this step", (line) => correct(`after ${stepNow()} ${line}`), loose, "Add"),
    typed("A payment: Bruno pays Anna 1", (line) => correct(`after ${hand.lines.length} ${line}`), loose, "Record"),
    typed("The table's ruling", (text) => correct(`after ${hand.lines.length} Ruling: ${text}`), {}, "Rule"),
    button("Strike out this step", () => correct(`${stepNow()} drop`)),
    trouble,
  );
  return make("details", { id: "mending", open: hand.owing || !hand.firm || hand.mends > 0 }, make("summary", {}, "Put it right"), controls);
}

export function handTools(hand, wanted, stepNow, onCorrected) {
  return make("div", { className: "form" }, tryForm(hand, wanted, stepNow), !wanted.has("try") && corrections(hand, stepNow, onCorrected));
}

// Takes in a backup: shows what it would change, and asks where the two copies disagree.
import { ask, inWords } from "./api.js";
import { changed } from "./app.js";
import { UNDER_MORE } from "./chores.js";
import { built, fill, make } from "./dom.js";
import { field, fileChooser, form, submit } from "./forms.js";
import { panel, sentences, titled, trouble } from "./parts.js";
import { confirm } from "./sheet.js";

/** @import { Choice, Values } from "./forms.js" */
/** @import { View } from "./parts.js" */
/** @import { ForkData, Merging } from "./routes.js" */

/** @param {ForkData} fork */
function forkChoice(fork) {
  /** @type {Choice[]} */
  const sides = [
    ["", "Choose…"],
    ["ours", "Ours, as it is here"],
    ["theirs", "Theirs, from the backup"],
    ["apart", "Each apart: theirs is another table"],
  ];
  if (fork.can_keep_both) sides.splice(3, 0, ["both", "Both corrections"]);
  return make("div", {}, built(fork.html), field("Keep", fork.key, { required: true }, sides));
}

/**
 * @param {HTMLElement} area
 * @param {Blob} file
 * @param {Array<[keyof Merging, string]>} choices
 */
async function plan(area, file, choices) {
  const planned = await ask("merge", [["preview", ""], ...choices], file);
  const said = [sentences(planned.said), sentences(planned.warnings, "note")];
  if (!planned.forks) {
    fill(area);
    return confirm(said, "Take it in", async () => {
      const done = await ask("merge", choices, file);
      changed({ said: [...done.said, ...done.warnings] }, "#evenings");
    });
  }
  /** @param {Values} values */
  const goOn = ({ table, ...sides }) => {
    const further = [...choices];
    for (const [key, side] of Object.entries(sides)) {
      if (side === "ours" || side === "theirs" || side === "both") further.push([side, key]);
      else if (!table) return "Give their table a name.";
    }
    if (table) further.push(["table", table]);
    return plan(area, file, further);
  };
  const table = field("Their table", "table", {
    required: planned.needs_a_table,
    placeholder: "if theirs was another, such as B",
  });
  fill(
    area,
    form(
      "stack",
      goOn,
      said,
      planned.forks.map(forkChoice),
      built(planned.clashes ?? ""),
      table,
      submit("Go on"),
    ),
  );
}

/** @type {(area: HTMLElement, file: Blob) => void} */
export function takeIn(area, file) {
  fill(area, "Reading…");
  plan(area, file, []).catch((error) => fill(area, trouble(inWords(error))));
}

/** @type {View} */
export async function mergeView() {
  const area = make("div", { className: "stack", "aria-live": "polite" });
  const words = [
    "A backup's new hands, corrections and payments join those that are here. Nothing comes in twice, and you see it all first.",
    "Use this to gather two tables on one phone, or to fill a new phone.",
  ];
  const chooser = fileChooser("Choose the backup", (file) => takeIn(area, file));
  chooser.classList.add("main");
  return titled("Take in a backup", UNDER_MORE, panel("", sentences(words), chooser, area));
}

// Learning the game: how to play, the ranking, and the points.
import { ask, inWords } from "./api.js";
import { withCards } from "./cards.js";
import { built, make } from "./dom.js";
import { field } from "./forms.js";
import { addressOf, panel, row, rows, titled, trouble } from "./parts.js";
import { openSheet } from "./sheet.js";

/** @import { Choice } from "./forms.js" */
/** @import { View } from "./parts.js" */

/** Shows how to play by these rules, over the table. */
export async function showGuide(rules = "default") {
  try {
    const guide = await ask("guide", { rules });
    openSheet(
      "How to play",
      make("p", { className: "quiet" }, guide.in_words),
      withCards(built(guide.html)),
    );
  } catch (error) {
    openSheet("How to play", trouble(inWords(error)));
  }
}

/** @type {View} */
export async function learnView(wanted) {
  const rules = wanted.get("learn") || "default";
  const [guide, { set, sets }] = await Promise.all([
    ask("guide", { rules }),
    ask("rules", { rules }),
  ]);
  /** @type {Choice[]} */
  const choices = sets.map(({ name, title }) => [name, title]);
  /** @param {Event} event */
  const onchange = (event) =>
    location.replace(addressOf({ learn: /** @type {HTMLSelectElement} */ (event.target).value }));
  const parts = built(guide.html);
  for (const part of parts.children) part.classList.add("panel");
  return titled(
    "Learn",
    {},
    panel(
      "",
      rows(
        row("Practise", "Play against the computer, with hints", "#practice"),
        row("Watch a hand", "Alberto, Domenico and two friends, step by step", "#sample"),
      ),
    ),
    panel(
      "",
      field("The rules of", "set", { value: set.name, onchange }, choices),
      make("small", {}, set.sentence),
    ),
    parts,
  );
}

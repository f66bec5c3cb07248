// Learning the game: how to play, the ranking, the points, and a hand played through.
import { ask, inWords } from "./api.js";
import { withCards } from "./cards.js";
import { built, make } from "./dom.js";
import { field } from "./forms.js";
import { openHand, setBar } from "./frame.js";
import { addressOf, panel, row, rows, titled, trouble, under } from "./parts.js";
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
async function learnView(wanted) {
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
      rows(row("Watch a hand", "Alberto, Domenico and two friends, step by step", "#sample")),
    ),
    panel(
      "",
      field("The rules of", "set", { value: set.name, onchange }, choices),
      make("small", {}, set.sentence),
    ),
    parts,
  );
}

/** @type {View} */
async function sampleView(wanted) {
  const hand = await ask("sample");
  return () => {
    const shown = openHand({ ...hand, evening: null }, wanted, {}, [["sample", ""]]);
    setBar("Alberto and Domenico", under("Learn", "#learn"));
    return shown.element;
  };
}

export const LEARNING = { learn: learnView, sample: sampleView };

// Sharing hands as a file. If they hold more than everyone saw, it asks how much to give.
import { ask, handOver } from "./api.js";
import { make } from "./dom.js";
import { action, field, form } from "./forms.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @import { Address, PageWanted } from "./routes.js" */

/** @typedef {Exclude<Address<PageWanted>, unknown[]>} Wanted */

/** @param {Wanted} wanted */
async function share(wanted) {
  const { secrets, players, decide_a_verdict: matter } = await ask("page-contents", wanted);
  if (!secrets) return handOver("page", wanted);
  /** @param {string} viewer */
  const give = (viewer) => handOver("page", { ...wanted, seen_by: viewer }).then(closeSheet);
  openSheet(
    "How much should it show?",
    make("p", {}, `The record also holds ${secrets}.`),
    matter &&
      make(
        "p",
        { className: "question" },
        "Hidden cards decide a verdict here. Without them, that hand's replay cannot show who owes what.",
      ),
    action("Only what everyone saw", () => give("the table"), "main"),
    form(
      "stack",
      ({ viewer }) => give(viewer),
      field("Or one player's view", "viewer", {}, players),
      make("button", {}, "What that player saw"),
    ),
    action("Everything in the record", () => give("")),
  );
}

/** @type {(label: string, wanted: Wanted) => HTMLElement} */
export const shareButton = (label, wanted) => action(label, () => share(wanted));

// Looking after the club's records: the list of chores, a new name, and the check of a receipt.
import { ask } from "./api.js";
import { changed } from "./app.js";
import { clubTab } from "./club.js";
import { fill, make } from "./dom.js";
import { LOOSE, field, form, submit } from "./forms.js";
import { panel, row, rows, sentences, titled, told, under } from "./parts.js";
import { confirm } from "./sheet.js";

/** @import { News } from "./app.js" */
/** @import { Values } from "./forms.js" */
/** @import { Drawing, View } from "./parts.js" */
/** @import { Device } from "./places.js" */
/** @import { NewName } from "./routes.js" */

export const UNDER_MORE = under("The club", "#more");

/** @type {(device: Device) => Promise<Drawing>} */
export async function moreView(device) {
  const chores = rows(
    row("Take in a backup", "Another table's hands, or all of them on a new phone", "#merge"),
    row("Rename a player", "In every hand and payment", "#rename"),
    row("Check a receipt", "See that nothing was altered", "#verify"),
  );
  const [first, last] = await device.more();
  return clubTab("more", first, panel("Look after the records", chores), last);
}

/** @type {(request: NewName) => Promise<News>} */
async function rename(request) {
  const { said, undo } = await ask("rename", {}, request);
  if (!undo) return { said };
  return {
    said,
    offers: [{ label: "Undo", act: async () => ({ said: (await rename(undo)).said }) }],
  };
}

/** @type {View} */
export async function renameView() {
  const { players } = await ask("known");
  /** @param {Values} values */
  const preview = async (values) => {
    const request = { old: values.old, new: values.new };
    const planned = await ask("rename", {}, { ...request, preview: true });
    confirm(told(planned), "Rename", async () => changed(await rename(request)));
  };
  const fields = [
    field("Player", "old", {}, players),
    field("New name", "new", { required: true }),
  ];
  const content = players.length
    ? form("stack", preview, fields, submit("Rename…"))
    : make("p", {}, "Nobody has played yet.");
  return titled("Rename a player", UNDER_MORE, panel("", content));
}

/** @type {View} */
export async function receiptView() {
  const area = make("div", { "aria-live": "polite" });
  /** @param {Values} values */
  const check = async ({ receipt }) => {
    fill(area);
    const answer = await ask("verify", { receipt });
    const now = make(
      "p",
      {},
      "The receipt for all the records as they are now: ",
      make("strong", {}, answer.receipt),
    );
    fill(area, sentences(answer.said, answer.ok ? "" : "error"), answer.receipt && now);
  };
  const receipt = field("Receipt", "receipt", { ...LOOSE, placeholder: "if you kept one" });
  const why = make(
    "p",
    {},
    "Each evening's page has a receipt. With one, this shows whether that evening's record was altered since.",
  );
  return titled(
    "Check a receipt",
    UNDER_MORE,
    panel("", why, form("stack", check, receipt, submit("Check")), area),
  );
}

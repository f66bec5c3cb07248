// The club's chores: the accounts, a new name, a merge, and the check of a receipt.
import { inWords } from "./answers.js";
import { ask } from "./api.js";
import { changed, link } from "./app.js";
import { built, fill, make } from "./dom.js";
import { LOOSE, NUMERIC, confirm, field, form, sentences, submit, told } from "./forms.js";

/** @import { AccountsScreen, ForkData, Merging, NewName } from "./routes.js" */
/** @import { News } from "./app.js" */
/** @import { Content } from "./dom.js" */
/** @import { Choice, Values } from "./forms.js" */

/** @type {(title: string, ...children: Content[]) => HTMLElement} */
export const panel = (title, ...children) =>
  make("section", { className: "panel form" }, make("h2", {}, title), children);

/** @param {URLSearchParams} wanted */
export async function accountsView(wanted) {
  const game = wanted.get("game") ?? "";
  /** @type {Values} */
  const chosen = wanted.has("all_payments") ? { game, all_payments: "yes" } : { game };
  const [books, { games }] = await Promise.all([ask("accounts", chosen), ask("known")]);
  /** @param {Values} values */
  const address = (values) => `#${new URLSearchParams({ accounts: "", ...values })}`;
  const whichGame = field("Players of", "game", { value: game }, ["", ...games]);
  return [
    built(books.html),
    books.players.length > 0 && panel("Another payment", paymentForm(books)),
    built(books.payments_html),
    books.has_more_payments && link("All payments", address({ game, all_payments: "yes" })),
    games.length > 1 &&
      form(
        "panel form wide",
        (values) => void (location.hash = address(values)),
        whichGame,
        submit("Show"),
      ),
  ];
}

/** @param {AccountsScreen} books */
function paymentForm({ players, payments, currencies, today, seen }) {
  const [owed] = payments;
  /** @type {Choice[]} */
  const parties = [...players, ["", "the table"]];
  /** @type {Choice[]} */
  const coins = [["", "the one that is owed"], ...currencies.map((name) => name || "none")];
  const coin = field("Coin", "currency", {}, coins);
  coin.hidden = currencies.length < 2;
  /** @param {Values} values */
  const pay = async ({ payer, payee, amount, currency, date, note }) =>
    changed(
      await ask(
        "pay",
        {},
        { payer, payee, amount: Number(amount), currency: currency || null, date, note, seen },
      ),
    );
  return form(
    "form",
    pay,
    field("From", "payer", { value: owed?.from ?? players[0] }, parties),
    field("To", "payee", { value: owed?.to ?? players[1] ?? "" }, parties),
    field("Amount", "amount", { ...NUMERIC, required: true }),
    coin,
    field("Paid on", "date", { type: "date", value: today }),
    field("Note", "note", { placeholder: "if any" }),
    submit("Log the payment"),
  );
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

export async function renameView() {
  const { players } = await ask("known");
  const area = make("div");
  /** @param {Values} values */
  const preview = async (values) => {
    const request = { old: values.old, new: values.new };
    const planned = await ask("rename", {}, { ...request, preview: true });
    confirm(area, told(planned), "Rename", async () => changed(await rename(request)));
  };
  const fields = [
    field("Player", "old", {}, players),
    field("New name", "new", { required: true }),
  ];
  return panel(
    "Give all of a player's hands to another name",
    form("form", preview, fields, submit("Rename…")),
    area,
  );
}

/** @param {ForkData} fork */
function forkChoice(fork) {
  /** @type {Choice[]} */
  const sides = [
    ["", "choose…"],
    ["ours", "this log's"],
    ["theirs", "the backup's"],
    ["apart", "each apart: theirs is another table"],
  ];
  if (fork.can_keep_both) sides.splice(3, 0, ["both", "both corrections"]);
  return make("div", {}, built(fork.html), field("Keep", fork.key, { required: true }, sides));
}

/**
 * Shows what a merge would do, after asking for any choices that it needs.
 * @param {HTMLElement} area
 * @param {Blob} file
 * @param {Array<[keyof Merging, string]>} choices
 */
async function planMerge(area, file, choices) {
  const plan = await ask("merge", [["preview", ""], ...choices], file);
  const said = [sentences(plan.said), sentences(plan.warnings, "note")];
  if (!plan.forks) {
    return confirm(area, said, "Merge", async () => {
      const done = await ask("merge", choices, file);
      changed({ said: [...done.said, ...done.warnings] });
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
    return planMerge(area, file, further);
  };
  const table = field("Their table", "table", {
    required: plan.needs_a_table,
    placeholder: "if theirs was another, such as B",
  });
  fill(
    area,
    form(
      "form",
      goOn,
      said,
      plan.forks.map(forkChoice),
      built(plan.clashes ?? ""),
      table,
      submit("Go on"),
    ),
  );
}

/** @param {Blob | null} chosen A file that has been chosen already. */
export function mergeView(chosen = null) {
  const area = make("div", { className: "form", "aria-live": "polite" });
  /** @param {Blob} file */
  const begin = (file) => {
    fill(area, "Reading…");
    planMerge(area, file, []).catch((error) =>
      fill(area, make("p", { className: "error", role: "alert" }, inWords(error))),
    );
  };
  if (chosen) {
    begin(chosen);
    return area;
  }
  const upload = make("input", { type: "file", "aria-label": "A backup or a log" });
  upload.onchange = () => upload.files?.[0] && begin(upload.files[0]);
  return panel(
    "Take in a backup",
    make("p", {}, "Its new hands, corrections and voids come into this log. You see them first."),
    upload,
    area,
  );
}

export function receiptView() {
  const area = make("div", { "aria-live": "polite" });
  /** @param {Values} values */
  const check = async ({ receipt }) => {
    const answer = await ask("verify", { receipt });
    const now = make(
      "p",
      {},
      "The receipt for the log as it is now: ",
      make("strong", {}, answer.receipt),
    );
    fill(area, sentences(answer.said, answer.ok ? "" : "error"), answer.receipt && now);
  };
  const receipt = field("Receipt", "receipt", { ...LOOSE, placeholder: "if you kept one" });
  return panel(
    "Is the log still as it was written?",
    form("form", check, receipt, submit("Check")),
    area,
  );
}

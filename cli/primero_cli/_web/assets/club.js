// The club's chores: the accounts, a new name, a merge, and the check of a receipt.
import { inWords } from "./answers.js";
import { ask } from "./api.js";
import { changed, link } from "./app.js";
import { built, fill, make } from "./dom.js";
import { LOOSE, NUMERIC, confirm, field, form, sentences, submit, told } from "./forms.js";

const panel = (title, ...children) => make("section", { className: "panel form" }, make("h2", {}, title), children);

export async function accountsView(wanted) {
  const [game, money] = ["game", "money"].map((name) => wanted.get(name) ?? "");
  const [books, { games }] = await Promise.all([ask("accounts", { game, money }), ask("known")]);
  const show = (values) => void (location.hash = `#${new URLSearchParams({ accounts: "", ...values })}`);
  const chooser = (books.undeclared || games.length > 1) && form("panel form wide", show,
    games.length > 1 && field("Game", "game", { value: game }, ["", ...games]),
    books.undeclared && [make("p", {}, "How were the evenings played that do not say?"), field("Played with", "money", { value: money }, [["", "choose…"], "counters", "coins"])],
    submit("Show"));
  if (!books.payments) return [built(books.html), chooser];
  const pay = async ({ payer, payee, amount, currency }) =>
    changed(await ask("pay", {}, { payer: payer || null, payee: payee || null, amount: Number(amount), currency, game: game || null, seen: books.seen }));
  const due = (one) => form("field", () => pay(one), make("strong", { className: "grow" }, one.text), make("button", { "aria-label": `Paid: ${one.text}` }, "Paid"));
  const parties = [...books.players, ["", "the table"]];
  const another = form("form", pay,
    field("From", "payer", {}, parties), field("To", "payee", {}, parties), field("Amount", "amount", { ...NUMERIC, required: true }),
    Object.assign(field("Coin", "currency", {}, books.currencies.map((one) => [one, one || "none"])), { hidden: books.currencies.length < 2 }), submit("Log the payment"));
  return [
    panel("To square the accounts", books.payments.length ? books.payments.map(due) : make("p", {}, "Everyone is square.")),
    built(books.html),
    panel("Another payment", another),
    books.made.length > 0 && panel("The latest payments", books.made.map((one) => link(one.text, `#hand=${one.ref}&step=1`))),
    chooser,
  ];
}

export async function renameView() {
  const { players } = await ask("known");
  const area = make("div");
  const rename = async (request) => {
    const { said, undo } = await ask("rename", {}, request);
    return { said, offers: undo ? [{ label: "Undo", act: async () => ({ said: (await rename(undo)).said }) }] : [] };
  };
  const preview = async (values) =>
    confirm(area, told(await ask("rename", {}, { ...values, preview: true })), "Rename", async () => changed(await rename(values)));
  return panel("Give all of a player's hands to another name", form("form", preview, field("Player", "old", {}, players), field("New name", "new", { required: true }), submit("Rename…")), area);
}

// `given` is a file that has been chosen already.
export function mergeView(given = null) {
  const area = make("div", { className: "form", "aria-live": "polite" });
  const choose = (fork) => make("div", {}, built(fork.html), field("Keep", fork.key, { required: true }, [["", "choose…"], ["ours", "this log's"], ["theirs", "the backup's"], ["apart", "both: theirs is another table"]]));
  async function attempt(file, choices) {
    const answer = await ask("merge", [["preview", ""], ...choices], file);
    const said = [sentences(answer.said), sentences(answer.warnings, "note")];
    if (!answer.forks) return confirm(area, said, "Merge", async () => (await ask("merge", choices, file).then((done) => changed({ said: [...done.said, ...done.warnings] }))));
    const goOn = ({ table, ...sides }) => {
      const decided = Object.entries(sides).filter(([, side]) => side !== "apart");
      if (!table && decided.length < Object.keys(sides).length) return "Give their table a name.";
      return attempt(file, [...choices, ...decided.map(([key, side]) => [side, key]), ...(table ? [["table", table]] : [])]);
    };
    const table = field("Their table", "table", { required: answer.needs_a_table, placeholder: "if theirs was another, such as B" });
    fill(area, form("form", goOn, said, answer.forks.map(choose), built(answer.clashes), table, submit("Go on")));
  }
  const begin = (file) => (fill(area, "Reading…"), attempt(file, []).catch((error) => fill(area, make("p", { className: "error", role: "alert" }, inWords(error)))));
  const upload = make("input", { type: "file", "aria-label": "A backup or a log", onchange: () => upload.files[0] && begin(upload.files[0]) });
  if (given) begin(given);
  return given ? area : panel("Take in a backup", make("p", {}, "Its new hands and corrections are added to this log. Nothing is taken away."), upload, area);
}

export function receiptView() {
  const area = make("div", { "aria-live": "polite" });
  const check = async ({ receipt }) => {
    const answer = await ask("verify", { receipt });
    fill(area, sentences(answer.said, answer.ok ? "" : "error"), answer.receipt && make("p", {}, "The receipt for the log as it is now: ", make("strong", {}, answer.receipt)));
  };
  return panel("Is the log still as it was written?", form("form", check, field("Receipt", "receipt", { ...LOOSE, placeholder: "if you kept one" }), submit("Check")), area);
}

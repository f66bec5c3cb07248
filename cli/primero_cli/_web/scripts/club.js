// The club: its league, its accounts and its payments.
import { ask } from "./api.js";
import { changed } from "./app.js";
import { built, button, make } from "./dom.js";
import { filterForm, filtersOf, periods } from "./filters.js";
import { NUMERIC, field, form, pair, submit } from "./forms.js";
import { addressOf, link, panel, tabs, titled, under } from "./parts.js";
import { shareButton } from "./sharing.js";
import { openSheet } from "./sheet.js";

/** @import { Content } from "./dom.js" */
/** @import { Choice, Values } from "./forms.js" */
/** @import { Drawing, View } from "./parts.js" */
/** @import { AccountsScreen } from "./routes.js" */

const TABS = { season: "League", accounts: "Accounts", payments: "Payments", more: "More" };
const KEPT_FOR_A_PLAYER = ["game", "since", "until"];

/** @type {(tab: keyof TABS, ...content: Content[]) => Drawing} */
export const clubTab = (tab, ...content) =>
  titled(
    "The club",
    {},
    tabs(
      "The club",
      Object.entries(TABS).map(([name, label]) => [label, `#${name}`, name === tab]),
    ),
    content,
  );

/** @type {View} */
async function leagueView(wanted) {
  const chosen = filtersOf(wanted);
  const answer = await ask("season", chosen);
  if (!answer.players.length)
    return clubTab(
      "season",
      panel(
        "No league yet",
        make("p", {}, "It adds up every evening, from the first that you score."),
      ),
    );
  const shown = built(answer.html);
  const period = new URLSearchParams(
    Object.entries(chosen).filter(([name]) => KEPT_FOR_A_PLAYER.includes(name)),
  );
  for (const player of `${period}` ? shown.querySelectorAll("a[href^='#who=']") : []) {
    player.setAttribute("href", `${player.getAttribute("href")}&${period}`);
  }
  const page = shareButton("Share this season as a page", chosen);
  return clubTab(
    "season",
    periods("season", "", chosen),
    shown,
    filterForm("season", chosen, answer),
    page,
  );
}

/** @type {View} */
async function playerView(wanted) {
  const [name, chosen] = [wanted.get("who") ?? "", filtersOf(wanted)];
  const { html } = await ask("player", { ...chosen, name });
  return titled(
    name,
    under("The league", addressOf({ season: "", ...chosen })),
    periods("who", name, chosen),
    built(html),
  );
}

/** @param {AccountsScreen} books */
function askForAPayment({ players, payments, currencies, today, seen }) {
  const [owed] = payments;
  /** @type {Choice[]} */
  const parties = [...players, ["", "the table"]];
  /** @type {Choice[]} */
  const coins = [["", "The one that is owed"], ...currencies.map((name) => name || "none")];
  /** @param {Values} values */
  const pay = async ({ payer, payee, amount, currency, date, note }) =>
    changed(
      await ask(
        "pay",
        {},
        { payer, payee, amount: Number(amount), currency: currency || null, date, note, seen },
      ),
    );
  openSheet(
    "Who paid whom?",
    form(
      "stack",
      pay,
      pair(
        field("From", "payer", { value: owed?.from ?? players[0] }, parties),
        field("To", "payee", { value: owed?.to ?? players[1] ?? "" }, parties),
      ),
      pair(
        field("Amount", "amount", { ...NUMERIC, required: true }),
        field("Paid on", "date", { type: "date", value: today }),
      ),
      currencies.length > 1 && field("Coin", "currency", {}, coins),
      field("Note", "note", { placeholder: "if any" }),
      submit("Record the payment"),
    ),
  );
}

/** @type {(books: AccountsScreen, label: string, className?: string) => Content} */
const paymentButton = (books, label, className = "") =>
  books.players.length > 0 &&
  button(label, () => askForAPayment(books), { className: `wide ${className}` });

/** @type {View} */
async function accountsView(wanted) {
  const game = wanted.get("game") ?? "";
  const [books, { games }] = await Promise.all([ask("accounts", { game }), ask("known")]);
  /** @param {Event} event */
  const onchange = (event) =>
    location.replace(
      addressOf({ accounts: "", game: /** @type {HTMLSelectElement} */ (event.target).value }),
    );
  const whichClub =
    games.length > 1 &&
    panel("", field("Only the players of", "game", { value: game, onchange }, ["", ...games]));
  return clubTab(
    "accounts",
    built(books.html),
    paymentButton(books, "Record another payment…"),
    whichClub,
  );
}

/** @type {View} */
async function paymentsView(wanted) {
  const books = await ask("accounts", wanted.has("all") ? { all_payments: "yes" } : {});
  const none = panel(
    "No payments yet",
    make("p", {}, "When someone pays up, tap Paid in the accounts."),
  );
  return clubTab(
    "payments",
    paymentButton(books, "Record a payment…", "main"),
    books.payments_html ? built(books.payments_html) : none,
    books.has_more_payments && link("Show all the payments", "#payments&all"),
  );
}

export const CLUB = {
  season: leagueView,
  who: playerView,
  accounts: accountsView,
  payments: paymentsView,
};

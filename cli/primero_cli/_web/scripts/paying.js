// The buttons beside money: "Paid", "All paid", "Take back", and how an evening was played.
// Python marks their places in its markup, which a shared page shows without them.
import { Refusal, ask, inWords } from "./api.js";
import { changed } from "./app.js";
import { address, make } from "./dom.js";
import { form } from "./forms.js";
import { confirm } from "./sheet.js";

/** @import { Debt, LinesPaid, MoneySaid } from "./routes.js" */

// The next line slides under the finger, so the second tap of a double tap must find it asleep.
const MILLISECONDS_ASLEEP = 700;
let paidAt = 0;

/**
 * @param {string} label
 * @param {string} meaning What a screen reader says.
 * @param {() => unknown} onTap
 */
function moneyButton(label, meaning, onTap) {
  const button = make("button", { "aria-label": meaning }, label);
  const asleep = paidAt + MILLISECONDS_ASLEEP - Date.now();
  if (asleep > 0) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), asleep);
  }
  const once = async () => {
    button.disabled = true;
    try {
      await onTap();
    } finally {
      button.disabled = false;
    }
  };
  return form("action", once, button);
}

/** @param {HTMLElement} list */
function offerToPay(list) {
  /** @type {Omit<LinesPaid, "lines">} */
  const askedBy = JSON.parse(list.dataset.askedBy ?? "{}");
  if (askedBy.hand === 0) return; // It is no logged hand.
  /** @param {Debt[]} lines */
  const pay = async (lines) => {
    // A refusal means that this screen is out of date, so it is drawn again either way.
    const told = await ask("paid", {}, { ...askedBy, lines }).catch((error) => {
      if (error instanceof Refusal) return { said: inWords(error) };
      throw error;
    });
    paidAt = Date.now();
    changed(told);
  };
  const lines = [...list.querySelectorAll("li")].map((row) => {
    /** @type {Debt} */
    const line = JSON.parse(row.dataset.line ?? "");
    const words = make("span", {}, [...row.childNodes]);
    row.replaceChildren(
      words,
      moneyButton("Paid", `Paid: ${words.textContent}`, () => pay([line])),
    );
    return line;
  });
  const endsTheEvening = address().has("ended");
  if (!askedBy.hand && (lines.length > 1 || endsTheEvening)) {
    const all = moneyButton("All paid", "All paid", () => pay(lines));
    all.classList.add("all");
    list.after(all);
  }
}

/** @param {HTMLElement} row */
function offerToTakeBack(row) {
  const words = make("span", {}, [...row.childNodes]);
  const takeBack = async () =>
    changed(await ask("take-back", {}, { ids: [row.dataset.payment ?? ""] }));
  const askFirst = () =>
    confirm(
      make("p", {}, `${words.textContent} That payment will count no longer.`),
      "Take it back",
      takeBack,
    );
  row.replaceChildren(
    words,
    moneyButton("Take back…", `Take back: ${words.textContent}`, askFirst),
  );
}

/** @param {HTMLElement} place */
function offerMoney(place) {
  const { evening = "", title } = place.dataset;
  /** @type {(money: MoneySaid["money"]) => Promise<{ said: string }>} */
  const say = (money) => ask("money", {}, { evening, money });
  /** @param {"counters" | "coins"} money */
  const choice = (money) =>
    moneyButton(`With ${money}`, `${title}: with ${money}`, async () => {
      const told = await say(money);
      paidAt = Date.now();
      changed({ ...told, offers: [{ label: "Undo", act: () => say(null) }] });
    });
  place.replaceChildren(make("p", {}, `${title} was played:`), choice("counters"), choice("coins"));
}

/** @type {Array<[string, (place: HTMLElement) => void]>} */
const PLACES = [
  ["ul[data-asked-by]", offerToPay],
  ["li[data-payment]", offerToTakeBack],
  [".money-choice", offerMoney],
];

/**
 * Gives the buttons to whatever is shown in this element, now or later.
 * @param {HTMLElement} view
 */
export function addPayingButtons(view) {
  const look = () => {
    if (address().has("try") || address().has("sample")) return; // Nobody owes that money.
    for (const [selector, offer] of PLACES) {
      for (const place of view.querySelectorAll(`${selector}:not(.has-buttons)`)) {
        place.classList.add("has-buttons");
        offer(/** @type {HTMLElement} */ (place));
      }
    }
  };
  new MutationObserver(look).observe(view, { childList: true, subtree: true });
}

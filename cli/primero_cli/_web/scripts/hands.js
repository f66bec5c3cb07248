// The hands that have been played: the evenings, one evening, one hand, and a search.
import { ask } from "./api.js";
import { built, button, byId, copied, isOpenToOthers, make } from "./dom.js";
import { filterForm, filtersOf } from "./filters.js";
import { openHand } from "./frame.js";
import { handTools } from "./mending.js";
import { badge, grid, link, panel, row, rows, titled, under } from "./parts.js";
import { shareButton } from "./sharing.js";
import { tryAgain } from "./practice.js";

/** @import { Content } from "./dom.js" */
/** @import { Drawing, View } from "./parts.js" */
/** @import { Device } from "./places.js" */
/** @import { EveningListed, HandScreen, HandWanted, ScorerScreen } from "./routes.js" */

const { role, shared } = byId("view").dataset;
const keepsScore = role !== "watcher";
const UP = under("The evenings", "#evenings");

/** @type {(evenings: EveningListed[]) => HTMLElement} */
export const eveningRows = (evenings) =>
  rows(
    evenings.map((one) =>
      row(one.title, one.about, `#evening=${one.ref}`, one.only_here && badge("Not sent")),
    ),
  );

/** @type {View} */
export async function eveningsView() {
  const { evenings } = await ask("evenings");
  const tools = grid(
    evenings.length > 0 && link("Find a hand", "#hands"),
    link("Add typed-up hands", "#import"),
  );
  tools.classList.add("wide");
  const list = evenings.length
    ? panel("The evenings", eveningRows(evenings))
    : panel(
        "No hands yet",
        make("p", {}, "The evenings that you score or type up are listed here."),
        link("Keep score", "#begin", "main"),
      );
  list.classList.add("wide");
  return titled("Hands", {}, tools, list);
}

/** @type {View} */
export async function searchView(wanted) {
  const chosen = filtersOf(wanted);
  const answer = await ask("hands", chosen);
  const page = shareButton("Share these as a page", chosen);
  return titled(
    "Find a hand",
    UP,
    filterForm("hands", chosen, answer, true),
    built(answer.html),
    page,
  );
}

/** @type {(label: string, text: () => string) => HTMLElement} */
function copying(label, text) {
  const control = button(label, () => {
    control.textContent = copied(text()) ? "Copied" : "Select the text, and copy it";
  });
  return control;
}

/** @type {(ref: string, receipt: string | null) => Content} */
function sharing(ref, receipt) {
  const results = () =>
    [...document.querySelectorAll(".for-chat")].map((one) => one.textContent).join("\n\n");
  const share = () => navigator.share({ text: results() }).catch(() => null);
  return [
    panel(
      "Share the evening",
      "share" in navigator
        ? button("Send the results to a chat", share)
        : copying("Copy the results, for a chat", results),
      shareButton("Share it as a page", { evening: ref }),
      make("small", {}, "The page replays every hand, and suits a newsletter."),
    ),
    receipt &&
      panel(
        "The receipt",
        make("p", { id: "receipt" }, receipt),
        make(
          "small",
          {},
          "A player who keeps it can later check that this record was not altered.",
        ),
        copying("Copy the receipt", () => receipt),
      ),
  ];
}

/** @type {(wanted: URLSearchParams, device?: Device) => Promise<Drawing>} */
export async function eveningView(wanted, device) {
  const ref = wanted.get("evening") ?? "";
  const { title, html, receipt, only_here: onlyHere } = await ask("evening", { ref });
  if (!keepsScore) return titled(title, {}, built(html));
  const parts = built(html);
  if (onlyHere && device?.sending)
    (parts.children[1] ?? parts.children[0]).after(device.sending("This evening"));
  return titled(title, UP, parts, sharing(ref, receipt));
}

/**
 * Gives a way to make the link to a step, if that link would open for someone else.
 * A watcher's link needs a network, and shows only the finished hands of the table's evening.
 * @type {(hand: HandScreen, table?: ScorerScreen) => (() => string) | undefined}
 */
function watchersLink(hand, table) {
  const isOver = table?.hand?.ref !== hand.ref || Boolean(table.outcome);
  const isTonights = !table || (table.hand?.occasion ?? null) === (hand.occasion ?? null);
  if (shared && isOver && isTonights && isOpenToOthers())
    return () => new URL(shared + location.hash, location.href).href;
}

/** @type {(wanted: URLSearchParams, table?: ScorerScreen) => Promise<Drawing>} */
export async function handView(wanted, table) {
  const kept = [...wanted].filter(([name]) => name === "from" || name === "try");
  const asked = /** @type {Array<[keyof HandWanted, string]>} */ ([
    ["ref", wanted.get("hand")],
    ...kept,
  ]);
  const hand = await ask("hand", asked);
  return () => {
    const files = grid(
      shareButton("Share as a page", { hand: hand.ref }),
      shareButton("Share as text", { hand: hand.ref, as_text: "yes" }),
    );
    const extra = keepsScore && [
      handTools(hand, wanted, () => shown.step),
      !kept.length && panel("Share this hand", files),
    ];
    const toShare = kept.length ? undefined : watchersLink(hand, table);
    const review = () => ask("hand", [...asked, ["review", "yes"]]);
    /** @param {number} step */
    const again = (step) => tryAgain({ do: "try a logged hand", ref: hand.ref, step });
    const studying = { review, tryAgain: keepsScore && !kept.length ? again : undefined };
    const shown = openHand(hand, wanted, { extra, link: toShare, ...studying }, kept);
    return shown.element;
  };
}

/** @type {View} */
export async function sampleView(wanted) {
  const hand = await ask("sample", {});
  return () => {
    const review = () => ask("sample", { review: "yes" });
    /** @param {number} step */
    const again = (step) => tryAgain({ do: "try a logged hand", step });
    const shown = openHand(
      { ...hand, title: "Alberto and Domenico", occasion: null },
      wanted,
      { review, tryAgain: again, bar: under("Learn", "#learn") },
      [["sample", ""]],
    );
    return shown.element;
  };
}

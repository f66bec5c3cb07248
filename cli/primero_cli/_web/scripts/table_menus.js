// What the table asks or offers beside the moves: other lines, totals, and the evening's business.
import { changed, goTo } from "./app.js";
import { button, make } from "./dom.js";
import { LOOSE, action, typed } from "./forms.js";
import { grid, row, rows } from "./parts.js";
import { withShortNames } from "./pickers.js";
import { openSheet } from "./sheet.js";

/** @import { Scorer } from "./table.js" */

/** @param {Scorer} scorer */
function giveTotals(scorer) {
  if (scorer.screen.totals) scorer.choose(scorer.screen.totals);
}

/** @param {Scorer} scorer */
export function askForTotals(scorer) {
  if (!scorer.screen.outcome) return giveTotals(scorer);
  const forTheNext = async () => {
    const answer = await scorer.send({ line: "next" });
    if (answer && !answer.error && !answer.held) giveTotals(scorer);
  };
  openSheet(
    "Of which hand did you miss some?",
    button("The next hand", forTheNext, { className: "main" }),
    button("This hand, which is paid out", () => giveTotals(scorer)),
  );
}

/** @type {(scorer: Scorer, anyway: string, goOn: () => unknown) => void} */
export function askAboutThePot(scorer, anyway, goOn) {
  openSheet(
    "The pot is not paid out",
    make("p", {}, "Nobody has taken this hand's pot, so it would count in no result."),
    button("Say what each put in, and who won", () => giveTotals(scorer), { className: "main" }),
    action(anyway, goOn),
  );
}

/**
 * Lets whatever really happened be entered, legal or not.
 * @param {Scorer} scorer
 */
export function otherLines(scorer) {
  const { hand, any_line: anyLine, table_lines: tableLines } = scorer.screen;
  /** @param {string} name */
  const verbsOf = (name) =>
    openSheet(
      withShortNames(`${name}…`),
      scorer.offers(anyLine.map((offer) => ({ ...offer, line: `${name} ${offer.line}` }))),
    );
  openSheet(
    "Something else happened",
    make("h3", {}, "A player did something, in turn or not"),
    grid(hand?.seats.map(({ name, short }) => button(short, () => verbsOf(name)))),
    make("h3", {}, "Or, for the whole table"),
    scorer.offers(tableLines),
    typed("Or type a line", (line) => scorer.sendLine(line), LOOSE),
  );
}

/** @param {Scorer} scorer */
async function endTheEvening(scorer) {
  const answer = await scorer.send({ end: true });
  if (!answer || answer.error) return answer?.error;
  const { evening } = scorer.screen;
  if (evening) changed({ said: "The evening is over." }, `#evening=${evening}&ended`);
  else goTo("#");
}

/** @param {Scorer} scorer */
export function eveningMenu(scorer) {
  const { evening, hand, findings, unpaid, between_hands: betweenHands } = scorer.screen;
  const end = () => endTheEvening(scorer);
  const step = findings.length ? "" : `&step=${Number.MAX_SAFE_INTEGER}`;
  openSheet(
    "The evening",
    scorer.offers(betweenHands),
    rows(
      row("The rules", hand?.rules_in_words, "#rules"),
      Boolean(hand?.ref) && row("Correct this hand", "", `#hand=${hand?.ref}${step}`),
      Boolean(evening) && row("Results and earlier hands", "", `#evening=${evening}`),
      row("Begin another evening", "", "#begin"),
    ),
    action(
      "End the evening",
      unpaid ? () => askAboutThePot(scorer, "End without it", end) : end,
      "main",
    ),
  );
}

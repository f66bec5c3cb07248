// SQL, with the club's usual questions a tap away.
import { ask, inWords } from "./api.js";
import { UNDER_MORE } from "./chores.js";
import { built, button, fill, make, replaceAddress } from "./dom.js";
import { LOOSE } from "./forms.js";
import { addressOf, panel, row, rows, titled, trouble } from "./parts.js";

/** @import { View } from "./parts.js" */

/** @type {View} */
export async function sqlView(wanted) {
  const { questions } = await ask("questions");
  const csv = make("a", { className: "button", download: "query.csv" }, "Download as CSV");
  const keepLink = () => (csv.href = `api/sql.csv?${new URLSearchParams({ q: text.value })}`);
  /** @type {HTMLTextAreaElement} */
  const text = make("textarea", {
    value: wanted.get("q") ?? "",
    rows: 5,
    "aria-label": "Query",
    oninput: keepLink,
    ...LOOSE,
  });
  const result = make("section", {
    className: "panel stack wide",
    hidden: true,
    "aria-live": "polite",
  });
  const run = async () => {
    replaceAddress({ sql: "", q: text.value });
    keepLink();
    result.hidden = false;
    fill(result, "Running…");
    try {
      fill(result, built((await ask("sql", {}, { query: text.value })).html), csv);
    } catch (error) {
      fill(result, trouble(inWords(error)));
    }
  };
  if (text.value) run();
  const query = panel("", text, button("Run", run, { className: "main" }));
  const usual = panel(
    "A club's questions",
    rows(questions.map(([title, q]) => row(title, "", addressOf({ sql: "", q })))),
  );
  for (const part of [query, usual]) part.classList.add("wide");
  return titled("Ask in SQL", UNDER_MORE, query, result, usual);
}

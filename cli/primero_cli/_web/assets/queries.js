// SQL, with the club's usual questions a tap away.
import { inWords } from "./answers.js";
import { ask } from "./api.js";
import { built, button, fill, make, replaceAddress } from "./dom.js";
import { LOOSE } from "./forms.js";

export async function sqlView(wanted) {
  const { questions } = await ask("questions");
  const csv = make("a", { className: "button", download: "query.csv" }, "Download as CSV");
  const keepLink = () => (csv.href = `api/sql.csv?${new URLSearchParams({ q: text.value })}`);
  const text = make("textarea", { value: wanted.get("q") ?? "", rows: 5, "aria-label": "Query", oninput: keepLink, ...LOOSE });
  const result = make("section", { className: "panel wide", hidden: true, "aria-live": "polite" });
  const run = async () => {
    replaceAddress({ sql: "", q: text.value });
    keepLink();
    result.hidden = false;
    fill(result, "Running…");
    try {
      fill(result, built((await ask("sql", {}, { query: text.value })).html), csv);
    } catch (error) {
      fill(result, make("p", { className: "error" }, inWords(error)));
    }
  };
  if (text.value) run();
  const links = questions.map(([title, q]) => make("li", {}, make("a", { href: `#${new URLSearchParams({ sql: "", q })}` }, title)));
  return [
    make("section", { className: "panel form wide" }, text, button("Run", run, { className: "main" })),
    result,
    make("section", { className: "panel wide" }, make("h2", {}, "A club's questions"), make("ul", {}, links)),
  ];
}

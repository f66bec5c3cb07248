// SQL, with the manual's questions a tap away.
import { ask, inWords } from "./api.js";
import { built, button, fill, make } from "./dom.js";

export async function sqlView(wanted) {
  const { questions } = await ask("questions");
  const query = wanted.get("q") ?? "";
  const text = make("textarea", { value: query, rows: 5, spellcheck: false, autocapitalize: "off", "aria-label": "Query" });
  const result = make("section", { className: "panel wide", hidden: !query, "aria-live": "polite" }, "Running…");
  const linkTo = (q) => `#${new URLSearchParams({ sql: "", q })}`;
  const csv = make("a", { className: "button", href: `api/sql.csv?${new URLSearchParams({ q: query })}`, download: "query.csv" }, "Download as CSV");
  if (query) {
    ask("sql", {}, { query }).then(
      (answer) => fill(result, built(answer.html), csv),
      (error) => fill(result, make("p", { className: "error" }, inWords(error))),
    );
  }
  const links = questions.map(([title, q]) => make("li", {}, make("a", { href: linkTo(q) }, title)));
  return [
    make("section", { className: "panel form wide" }, text, button("Run", () => (location.hash = linkTo(text.value)), { className: "main" })),
    result,
    make("section", { className: "panel wide" }, make("h2", {}, "A club's questions"), make("ul", {}, links)),
  ];
}

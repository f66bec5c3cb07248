// What the evening and the season do beyond their markup: sorting, copying, and picking out a player.
import { withCards } from "./cards.js";
import { button, copied, make } from "./dom.js";

const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const rising = heading.getAttribute("aria-sort") ? heading.getAttribute("aria-sort") === "descending" : heading.dataset.sort === "rising";
  const body = heading.closest("table").tBodies[0];
  const key = (row) => row.cells[heading.cellIndex].dataset.key ?? row.cells[heading.cellIndex].textContent;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  body.append(...[...body.rows].sort((one, other) => collator.compare(key(one), key(other)) * (rising ? 1 : -1)));
}

function playerPicker(chart) {
  const lines = [...chart.querySelectorAll(".line")];
  const pick = (name) => {
    select.value = name;
    for (const line of lines) line.classList.toggle("faint", name !== "" && line.dataset.name !== name);
  };
  const names = lines.map((line) => new Option(line.dataset.name, line.dataset.name));
  const select = make("select", { onchange: () => pick(select.value) }, new Option("everyone", ""), names);
  for (const line of lines) line.addEventListener("click", () => pick(select.value === line.dataset.name ? "" : line.dataset.name));
  return lines.length > 2 ? make("label", { className: "field picker" }, "Pick out", select) : "";
}

export function enliven(view) {
  if (view.dataset.alive) return;
  view.dataset.alive = "yes";
  withCards(view);
  for (const heading of view.querySelectorAll("th[data-sort]")) {
    heading.replaceChildren(button(heading.textContent, () => sortBy(heading)));
  }
  for (const text of view.querySelectorAll("pre.for-chat")) {
    text.after(button("Copy", ({ target }) => (target.textContent = copied(text.textContent) ? "Copied" : "Select the text, and copy it")));
  }
  for (const chart of view.querySelectorAll(".balances")) chart.after(playerPicker(chart));
}

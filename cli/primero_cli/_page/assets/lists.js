// What the evening and the season do beyond their markup: sorting a table, and copying a text.
import { button } from "./dom.js";

const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const rising = heading.getAttribute("aria-sort") ? heading.getAttribute("aria-sort") === "descending" : heading.dataset.sort === "rising";
  const body = heading.closest("table").tBodies[0];
  const key = (row) => row.cells[heading.cellIndex].dataset.key ?? row.cells[heading.cellIndex].textContent;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  body.append(...[...body.rows].sort((one, other) => collator.compare(key(one), key(other)) * (rising ? 1 : -1)));
}

// The clipboard's own interface is missing from a page that comes over plain HTTP.
function copy(text, control) {
  getSelection().selectAllChildren(text);
  control.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
}

export function enliven(view) {
  for (const heading of view.querySelectorAll("th[data-sort]:not(:has(button))")) {
    heading.replaceChildren(button(heading.textContent, () => sortBy(heading)));
  }
  for (const text of view.querySelectorAll("pre.for-chat:last-child")) {
    text.after(button("Copy", (event) => copy(text, event.target)));
  }
}

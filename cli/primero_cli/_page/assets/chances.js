// Each player's chance of the best hand, step by step, as stacked bands.
import { make } from "./dom.js";

const CHART_WIDTH = 600;
const CHART_HEIGHT = 100;

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// It stops at this step, so that it does not give the result away.
export function chancesChart(hand, steps, number) {
  const shown = steps.slice(0, number + 1);
  if (!shown.some((step) => step.shares)) return null;
  const x = (at) => (at / steps.length) * CHART_WIDTH;
  const edge = (seats) =>
    shown.flatMap((step, at) => {
      const y = (step.shares ?? []).slice(0, seats).reduce((sum, share) => sum + share, 0) * CHART_HEIGHT;
      return [`${x(at)},${y}`, `${x(at + 1)},${y}`];
    });
  const bands = hand.players.map((_, place) =>
    shape("polygon", { class: `p${place}`, points: [...edge(place), ...edge(place + 1).reverse()].join(" ") }),
  );
  const label = "Each player's chance at each step so far. The table gives the figures.";
  const frame = { viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, preserveAspectRatio: "none" };
  const legend = hand.players.map((player, place) => make("li", { className: `p${place}` }, player.name));
  return make(
    "section",
    { className: "panel" },
    make("h2", {}, "Chance of holding the best hand"),
    shape("svg", { ...frame, id: "chart", class: "chart", role: "img", "aria-label": label }, ...bands),
    make("ul", { className: "legend" }, legend),
  );
}

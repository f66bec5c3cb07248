// Each player's chance of the best hand, step by step, as stacked bands.
import { make, shape } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM, LINE_OF_TEXT] = [38, 290, 8, 128, 13];

// It stops at this step, so that it does not give the result away. A tap on it goes to that step.
export function chancesChart(hand, steps, number, onStep) {
  const shown = steps.slice(0, number + 1);
  if (!shown.some((step) => step.shares)) return null;
  const x = (at) => LEFT + (at / steps.length) * (RIGHT - LEFT);
  const y = (step, seats) => TOP + (step.shares ?? []).slice(0, seats).reduce((sum, share) => sum + share, 0) * (BOTTOM - TOP);
  const edge = (seats) => shown.flatMap((step, at) => [`${x(at)},${y(step, seats)}`, `${x(at + 1)},${y(step, seats)}`]);
  const text = (words, at, height, anchor) => shape("text", { x: at, y: height, "text-anchor": anchor }, words);
  const now = steps[number];
  const bands = hand.players.map((player, place) =>
    shape("g", { class: `p${place}` },
      shape("polygon", { points: [...edge(place), ...edge(place + 1).reverse()].join(" ") }),
      shape("rect", { x: RIGHT + 6, y: TOP + place * LINE_OF_TEXT + 1, width: 7, height: 9 }),
      text(`\u2068${player.short}\u2069 ${now.chances?.[place].split("\n")[0] ?? ""}`, RIGHT + 17, TOP + place * LINE_OF_TEXT + 10, "start")));
  const axes = [[TOP, "100%"], [(TOP + BOTTOM) / 2, "50%"], [BOTTOM, "0"]].flatMap(([height, words]) =>
    [shape("line", { x1: LEFT, x2: RIGHT, y1: height, y2: height }), text(words, LEFT - 5, height + 4, "end")]);
  const cursor = [shape("line", { class: "zero", x1: x(number + 1), x2: x(number + 1), y1: TOP, y2: BOTTOM + 5 }), text(`step ${number}`, x(number + 1), BOTTOM + 17, "middle")];
  const label = "Each player's chance at each step so far. The table gives the figures.";
  const chart = shape("svg", { viewBox: "0 0 420 150", id: "chart", class: "chart", role: "img", "aria-label": label }, axes, bands, cursor);
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect();
    onStep(((((event.clientX - box.left) / box.width) * 420 - LEFT) / (RIGHT - LEFT)) * steps.length);
  });
  return make("section", { className: "panel" }, make("h2", {}, "Chance of holding the best hand"), chart);
}

"use strict";

// Every text is set with textContent or append, so names and notes are never read as markup.
const { hands, evening } = JSON.parse(document.getElementById("data").textContent);
const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"], "?": ["?", "some suit"] };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king", "?": "some card" };
const moneyOf = (view) =>
  `paid ${view.paid}${view.allIn ? ", all in" : view.purse === null ? "" : `, has ${view.purse}`}`;
const FIGURES = ["paid", "due", "collected", "entitled", "net", "owed"];
const CHART = { width: 600, height: 120 };
const MILLISECONDS_A_STEP = 1500;

const byId = (id) => document.getElementById(id);
let place = -1;
let step = 0;
let autoplay = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function shape(tag, attributes) {
  const element = document.createElementNS(byId("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const linkTo = (hand, number) => `#hand=${hand + 1}&step=${number}`;
const lastStep = () => hands[place].steps.length - 1;
const chartX = (number) => (number / (lastStep() + 1)) * CHART.width;

function card([[rank, suit], inferred]) {
  const hidden = rank === "?" && suit === "?";
  const element = hidden
    ? make("span", "card back")
    : make("span", "card", make("span", "", rank), make("span", "", SUITS[suit][0] + "\ufe0e"));
  element.classList.toggle("red", "dh".includes(suit));
  element.classList.toggle("inferred", inferred);
  const name = hidden ? "unknown card" : `${RANKS[rank] ?? rank} of ${SUITS[suit][1]}`;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", inferred ? `${name}, inferred` : name);
  return element;
}

function seat(view, index) {
  const name = make("span", "name", hands[place].ledger[index].name);
  name.title = name.textContent;
  const element = make(
    "li",
    `seat p${index}`,
    make("div", "row", name, make("span", "", moneyOf(view))),
    make("div", "cards", ...view.cards.map(card)),
    make("div", "row", make("span", "", view.holds ?? ""), make("span", "", view.folded ? "" : view.percent ?? "")),
  );
  element.classList.toggle("turn", view.turn);
  element.classList.toggle("folded", view.folded);
  if (view.turn) element.setAttribute("aria-current", "true");
  return element;
}

function flag(finding, ...before) {
  return make("p", `flag ${finding.severity}`, ...before, make("strong", "", `${finding.code}: `), finding.message);
}

function link(number, text, className = "") {
  const element = make("a", className, text);
  element.href = linkTo(place, number);
  return element;
}

function row(heading, cells, tag = "td") {
  return make("tr", "", make("th", "", heading), ...cells.map((cell) => make(tag, "", cell ?? "–")));
}

function listPayments(id, payments, otherwise) {
  byId(id).replaceChildren(...(payments.length ? payments : [otherwise]).map((text) => make("li", "", text)));
}

function drawChart(hand) {
  byId("chances").hidden = hand.steps.every((view) => view.seats[0].chance === null);
  const edge = (seats) =>
    hand.steps.flatMap((view, number) => {
      const y = view.seats.slice(0, seats).reduce((sum, one) => sum + one.chance, 0) * CHART.height;
      return [`${chartX(number)},${y}`, `${chartX(number + 1)},${y}`];
    });
  const bands = hand.ledger.map((_, index) =>
    shape("polygon", { class: `p${index}`, points: [...edge(index), ...edge(index + 1).reverse()].join(" ") }),
  );
  byId("chart").replaceChildren(...bands, shape("line", { id: "cursor", y1: 0, y2: CHART.height }));
  const sampled = hand.steps.some((view) => view.estimated) ? [make("span", "quiet", "≈ marks an estimate")] : [];
  byId("legend").replaceChildren(...hand.ledger.map((one, index) => make("li", `p${index}`, one.name)), ...sampled);
}

function showHand(hand) {
  byId("title").textContent = hand.id;
  byId("about").textContent = hand.about;
  byId("hands").value = place;
  byId("verdict").textContent = byId("verdict").className = hand.verdict;
  byId("result").textContent = hand.result;
  byId("findings").replaceChildren(...hand.findings.map((one) => flag(one, link(one.step, `Step ${one.step}`), ", ")));
  byId("ledger").replaceChildren(
    make("thead", "", row("player", FIGURES, "th")),
    make("tbody", "", ...hand.ledger.map((one) => row(one.name, FIGURES.map((figure) => one[figure])))),
  );
  listPayments("payments", hand.payments, hand.ledger[0].owed === null ? "" : "Nothing is owed.");
  const severity = (number) => hand.findings.find((one) => one.step === number)?.severity;
  byId("steps").replaceChildren(...hand.steps.map((view, n) => make("li", "", link(n, view.text, severity(n)))));
  drawChart(hand);
}

function showStep(hand) {
  const view = hand.steps[step];
  byId("pot").textContent = `Pot ${view.pot}`;
  byId("standing").textContent = view.standing ?? "";
  byId("seats").replaceChildren(...view.seats.map(seat));
  byId("inferred").style.visibility = document.querySelector(".card.inferred") ? "" : "hidden";
  byId("position").textContent = `${step} / ${lastStep()}`;
  byId("text").textContent = view.text;
  byId("flags").replaceChildren(...hand.findings.filter((one) => one.step === step).map((one) => flag(one)));
  byId("comment").textContent = view.comment;
  byId("draw").textContent = view.draw ?? "";
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, chartX(step + 0.5));
  const idle = { first: !step, back: !step, forward: step === lastStep(), last: step === lastStep() };
  for (const [id, off] of Object.entries(idle)) byId(id).setAttribute("aria-disabled", off);
  const list = byId("steps");
  const item = list.children[step];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.firstChild.setAttribute("aria-current", "step");
  list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

function go(hand, number) {
  const within = (value, last) => Math.max(0, Math.min(Math.trunc(value) || 0, last));
  if (within(hand, hands.length - 1) !== place) {
    place = within(hand, hands.length - 1);
    showHand(hands[place]);
  }
  step = within(number, lastStep());
  showStep(hands[place]);
  try {
    history.replaceState(null, "", linkTo(place, step));
  } catch {
    // Some previewers forbid this. Stepping works without the link.
  }
}

function followLink() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  go(Number(wanted.get("hand") ?? 1) - 1, Number(wanted.get("step")));
}

const allFindings = hands.flatMap((hand, index) => hand.findings.map((one) => [index, one.step]));

function nextFinding() {
  const later = allFindings.find(([hand, number]) => hand > place || (hand === place && number > step));
  if (allFindings.length) go(...(later ?? allFindings[0]));
}

function toggleAutoplay() {
  const advance = () => (step < lastStep() ? go(place, step + 1) : toggleAutoplay());
  if (!autoplay) go(place, step < lastStep() ? step + 1 : 0);
  autoplay = autoplay ? clearInterval(autoplay) : setInterval(advance, MILLISECONDS_A_STEP);
  byId("play").textContent = autoplay ? "Pause" : "Play";
}

const actions = {
  first: () => go(place, 0),
  back: () => go(place, step - 1),
  forward: () => go(place, step + 1),
  last: () => go(place, lastStep()),
  play: toggleAutoplay,
  finding: nextFinding,
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions.last,
  a: toggleAutoplay,
  f: nextFinding,
  n: () => place + 1 < hands.length && go(place + 1, 0),
  p: () => place > 0 && go(place - 1, 0),
};

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (modified || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
byId("chart").addEventListener("click", (event) => {
  const box = byId("chart").getBoundingClientRect();
  go(place, ((event.clientX - box.left) / box.width) * (lastStep() + 1));
});
byId("hands").addEventListener("change", (event) => go(Number(event.target.value), 0));
window.addEventListener("hashchange", followLink);

hands.forEach((hand, index) => byId("hands").append(new Option(`${hand.id} (${hand.verdict})`, index)));
byId("hands").hidden = byId("evening").hidden = hands.length === 1;
byId("finding").hidden = !allFindings.length;
byId("balance").append(...evening.balance.map(([name, net]) => row(name, [net])));
listPayments("debts", evening.payments, "");
followLink();

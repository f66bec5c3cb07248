// Draws the cards, with French or Latin suits. Each suit has its own shape as well as a colour.
import { make, remembered, shape } from "./dom.js";

export const SUITS = { c: ["♣", "clubs", "batons"], d: ["♦", "diamonds", "coins"], h: ["♥", "hearts", "cups"], s: ["♠", "spades", "swords"] };
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king", "?": "some card" };
// Each is drawn in a square of 20.
const PIPS = {
  french: {
    c: "M10 1.2a4.1 4.1 0 0 0-3.4 6.4A4.1 4.1 0 1 0 9.2 13.6C9 16 8.3 17.6 7 19h6c-1.3-1.4-2-3-2.2-5.4A4.1 4.1 0 1 0 13.4 7.6 4.1 4.1 0 0 0 10 1.2z",
    d: "M10 .5Q13.5 6 17.5 10 13.5 14 10 19.5 6.5 14 2.5 10 6.5 6 10 .5z",
    h: "M10 19C6.5 14 1.2 11 1.2 6.2a4.5 4.5 0 0 1 8.8-1.2 4.5 4.5 0 0 1 8.8 1.2C18.8 11 13.5 14 10 19z",
    s: "M10 .6C7 5.5 1.6 8 1.6 12a3.9 3.9 0 0 0 7.5 1.5C9 16 8.3 17.6 7 19h6c-1.3-1.4-2-3-2.1-5.5A3.9 3.9 0 0 0 18.4 12C18.4 8 13 5.5 10 .6z",
  },
  latin: {
    c: "M2 17.5l6-8-2.8-2 1-1.2 2.8 1.6 2.5-4.7C13 .2 16.5 0 18 1.7s.5 4.3-1.8 5.8l-2.7 2 2.3 2-1 1.2-3-1.8L3.8 19.2z",
    d: "M10 1a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2a7 7 0 1 1 0 14 7 7 0 0 1 0-14zm0 1.2L8.2 8.2 4.2 10l4 1.8 1.8 4 1.8-4 4-1.8-4-1.8z",
    h: "M3 1.5h14v2c0 4.5-2.5 7-5.8 7.7v1.3l1.2 1-1.2 1v1.3L15.5 18v1h-11v-1l4.3-2.2v-1.3l-1.2-1 1.2-1v-1.3C5.5 10.5 3 8 3 3.5z",
    s: "M10 0l2.2 3.2-.5 9.3H16v2h-4.9v2.6a1.7 1.7 0 1 1-2.2 0v-2.6H4v-2h4.3l-.5-9.3z",
  },
};
const CROWNS = { K: "M0 7V0l4 4 4-4.5L12 4l4-4v7z", Q: "M1 7L0 2l3.5 2L5.5 .5 8 3.5 10.5 .5l2 3.5L16 2l-1 5z", J: "M1 7c0-5 7-6 11-3l4-4-2 7z" };
let pack = remembered("suits") === "latin" ? "latin" : "french";

export const suitsInUse = () => pack;

export function useSuits(chosen) {
  pack = remembered("suits", chosen);
  for (const drawn of document.querySelectorAll(".pip")) drawn.replaceWith(pip(drawn.dataset.suit, drawn.getAttribute("transform")));
}

function pip(suit, transform) {
  return shape("path", { class: `pip ${pack}-${suit}`, d: PIPS[pack][suit], "data-suit": suit, ...(transform && { transform }) });
}

const rankFace = (rank) => (rank === "T" ? "10" : rank);

export function cardName([rank, suit]) {
  if (rank === "?" && suit === "?") return "unknown card";
  return `${RANKS[rank] ?? rank} of ${SUITS[suit]?.[pack === "latin" ? 2 : 1] ?? "some suit"}`;
}

function face([rank, suit]) {
  const mark = (words, x, y, looks) => shape("text", { x, y, class: looks }, words);
  return [
    mark(rankFace(rank), 4, 19, "rank"),
    CROWNS[rank] && shape("path", { d: CROWNS[rank], class: "crown", transform: "translate(23 8) scale(.8)" }),
    SUITS[suit] ? pip(suit, "translate(7.5 25) scale(1.25)") : mark("?", 13, 46, "rank unsure"),
  ];
}

const CARD_WITH_A_SUIT = /((?:10|[A2-9JQK?])[♣♦♥♠])/;
const ANY_CARD = /((?:10|[A2-9JQK?])[♣♦♥♠]|(?:\b(?:10|[A2-9TJQK])|\B\?)\?(?![^ ,.]))/;
const BACK = "M20 6l13 22-13 22L7 28zM20 16l7 12-7 12-7-12zM4 4h32v48H4z";

// A card in brackets is inferred from later lines.
export function card(written, looks = "") {
  const name = written.replace(/[()]/g, "");
  const inferred = name !== written;
  const frame = {
    viewBox: "0 0 40 56",
    class: `card ${name === "??" ? "back" : ""} ${inferred ? "inferred" : ""} ${looks}`,
    role: "img",
    "aria-label": cardName(name) + (inferred ? ", inferred" : ""),
  };
  const edge = shape("rect", { x: 0.75, y: 0.75, width: 38.5, height: 54.5, rx: 3.5 });
  return shape("svg", frame, edge, name === "??" ? shape("path", { d: BACK, class: "pattern" }) : face(name));
}

// A card in a line of text. The suit's sign stays, unseen, for copying and for a screen reader.
export function smallCard([rank, suit]) {
  if (rank === "?" && suit === "?") return make("span", { className: "small-card face-down" }, "??");
  const drawn = SUITS[suit] ? shape("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, pip(suit)) : "?";
  return make("span", { className: "small-card" }, rankFace(rank), drawn, SUITS[suit] && make("span", { className: "sign" }, SUITS[suit][0]));
}

// Draws the cards that the words of an element name. In a `line` of play, "6?" and "??" are cards too.
export function withCards(element, { line = false } = {}) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement?.closest(".small-card, pre, textarea, svg")) texts.push(walker.currentNode);
  const suitOf = (sign) => Object.keys(SUITS).find((suit) => SUITS[suit][0] === sign);
  for (const text of texts) {
    const parts = text.data.split(line && !/^Note: |^Ruling: | objects: /.test(text.data) ? ANY_CARD : CARD_WITH_A_SUIT);
    const drawn = (part) => smallCard([part.slice(0, -1).replace("10", "T"), suitOf(part.slice(-1)) ?? "?"]);
    if (parts.length > 1) text.replaceWith(...parts.map((part, place) => (place % 2 ? drawn(part) : part)));
  }
  return element;
}

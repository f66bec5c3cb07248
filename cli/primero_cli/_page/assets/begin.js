// The form that begins an evening, filled in as it was last time.
import { make } from "./dom.js";

export function field(label, name, properties = {}, choices = null) {
  const options = choices?.map(([value, text]) => new Option(text, value));
  const input = make(choices ? "select" : "input", { name, autocomplete: "off" }, options);
  return make("label", { className: "field" }, make("span", {}, label), Object.assign(input, properties));
}

export function beginForm(usual, onBegin) {
  const onsubmit = (event) => {
    event.preventDefault();
    onBegin(Object.fromEntries(new FormData(event.target)));
  };
  return make(
    "form",
    { className: "panel form", onsubmit },
    make("h2", {}, "Begin an evening"),
    field("Players", "players", { value: usual.players, required: true, placeholder: "Anna, Bruno, Carla" }),
    field("Rules", "rules", { value: usual.rules }, usual.sets),
    field("Other rules", "more_rules", { placeholder: "such as limit=10" }),
    field("Buy-in each", "buy_in", { inputMode: "numeric", pattern: "[0-9]*", placeholder: "only to keep purses" }),
    field("Played with", "money", { value: usual.money }, [["", "not said"], ["counters", "counters, paid up later"], ["coins", "real coins"]]),
    make("button", { className: "main" }, "Begin"),
    field("Game", "game", { value: usual.game, placeholder: "the club or occasion" }),
    field("Date", "date", { type: "date", value: usual.date }),
    field("Table", "table", { value: usual.table, placeholder: "if there are several" }),
    field("Coin", "currency", { value: usual.currency }),
    field("Dealer", "dealer", { placeholder: "else the last player" }),
  );
}

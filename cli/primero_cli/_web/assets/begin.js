// The form that begins an evening, filled in as it was last time.
import { button, make } from "./dom.js";
import { NUMERIC, field, form, submit } from "./forms.js";

const MONEY = [["", "not said"], ["counters", "counters, paid up later"], ["coins", "real coins"]];

// A tap seats a player who has been here before, or unseats one.
function returning(known, input) {
  const seated = () => input.value.split(",").map((name) => name.trim()).filter(Boolean);
  const mark = () => chips.forEach((chip) => chip.setAttribute("aria-pressed", seated().includes(chip.value)));
  const toggle = (name) => {
    input.value = (seated().includes(name) ? seated().filter((one) => one !== name) : [...seated(), name]).join(", ");
    mark();
  };
  const chips = known.map((name) => button(name, () => toggle(name), { value: name }));
  input.addEventListener("input", mark);
  mark();
  return chips.length > 0 && make("div", { className: "grid known", role: "group", "aria-label": "Tap them in the order of play" }, chips);
}

export function beginForm({ usual, known }, onBegin) {
  const players = field("Players", "players", { value: usual.players, required: true, placeholder: "Anna, Bruno, Carla" });
  const onDone = async (values) => {
    const { error, field: name } = (await onBegin(values)) ?? {};
    const beside = element.elements[name]?.parentElement ?? element.querySelector("button.main");
    if (error) beside.after(element.querySelector(".trouble"));
    return error;
  };
  const element = form(
    "panel form",
    onDone,
    make("h2", {}, "Begin an evening"),
    players,
    returning(known, players.lastChild),
    field("Rules", "rules", { value: usual.rules }, usual.sets),
    field("Other rules", "more_rules", { placeholder: "such as limit=10" }),
    field("Buy-in each", "buy_in", { ...NUMERIC, placeholder: "only to keep purses" }),
    field("Played with", "money", { value: usual.money }, MONEY),
    submit("Begin"),
    field("Game", "game", { value: usual.game, placeholder: "the club or occasion" }),
    field("Date", "date", { type: "date", value: usual.date }),
    field("Place", "venue", { value: usual.venue }),
    field("Table", "table", { value: usual.table, placeholder: "if there are several" }),
    field("Coin", "currency", { value: usual.currency }),
    field("Dealer", "dealer", { placeholder: "else the last player" }),
  );
  return element;
}

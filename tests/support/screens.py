"""Tours of the app's screens, which note each one's flaws."""

import primero
from support.hands import SHORT_STAKE

EIGHT = (
    "Lord Robert Dudley of Leicester, Maria Francesca Rossi, Maria Francesca Neri, Bartholomew "
    "Featherstonehaugh, Wolfeschlegelsteinhausenbergerdorff, Elena of the Three Mountains, "
    "Giulia Gonzaga Colonna, Livia della Rovere"
)
VIEWS = (
    "", "begin", "rules", "evenings", "hands", "import", "season", "accounts", "payments", "more",
    "merge", "rename", "verify", "learn", "learn=naples", "sample",
)  # fmt: skip


def a_season():
    """A dispute, a question, long names, other rules and a payment."""
    first, second = EIGHT.split(", ")[:2]
    return "\n".join(
        [
            SHORT_STAKE,
            "Game: Club\nDate: 2026-01-12\nMoney: counters\nPlayers: Anna, Bruno\nRules: friendly, pack=52",
            "Anna stakes 7\nBruno stakes 3\nAnna collects 20",
            f"Date: 2026-01-19\nPlayers: {EIGHT}\n{first} put in 900\n{second} put in 900",
            *(f"{name} put in 1" for name in EIGHT.split(", ")[2:]),
            f"{first} collects\n{second} settles 100 with {first}",
            primero.write(primero.simulate(6, cards="showdown")),
        ]
    )


def tour_the_views(reader, *more, also=list):
    found = {}
    for view in (*VIEWS, *more):
        reader.visit(f"#{view}")
        found[view] = reader.flaws() + also()
    return {view: flaws for view, flaws in found.items() if flaws}


def tour_the_sheets(reader):
    """Opens every sheet, on a log that has `a_season`."""
    found = {}

    def look_at(*taps):
        reader.tap(*taps)
        reader.until("() => document.querySelector('dialog[open] > :not([aria-busy]) > *')")
        found[taps] = reader.flaws()
        reader.tap("Close")

    reader.visit("#hand=1")
    for label in ("Mend 1*", "Correct a line", "Object or rule", "Versions (1)", "Void this hand"):
        look_at(label)
    look_at("Date, players and rules")
    look_at("Correct a line", "2. Bruno stakes 4")
    reader.visit("#payments")
    look_at("Record a payment…")
    look_at("Take back:*")
    reader.visit("#begin")
    reader.begin("Anna, Bruno")
    for taps in (["How to play"], ["The evening"], ["Other…"], ["I missed some"], ["Bids…", "5"]):
        look_at(*taps)
    return {taps: flaws for taps, flaws in found.items() if flaws}

"""Suzuki's form of play: pass, bid and stake, in turn."""

from primero._forms.suzuki.play import Suzuki
from primero._forms.suzuki.verbs import Bids, IsForcedToStake, Passes, Stakes
from primero._verbs import Form
from primero_events import Bid, Pass, Stake

SUZUKI = Form(
    Suzuki,
    verbs=(Passes(), Bids(), Stakes(), IsForcedToStake()),
    dealer_follows=(Pass, Bid, Stake),
    summary=(
        "Each player gets four cards, and the player after the dealer begins.",
        "In turn, pass and change one or two cards, or bid, or stake the bid and perhaps bid.",
        "A bid claims a type and points: more than the last claim, and no more than the hand.",
        "Whoever passes last on an uncovered bid must stake it, sees a proof, and may bid openly.",
        "When all have answered the last bid the best hand wins, whatever its holder paid.",
    ),
    examples=("p 2", "p Ah / 4d", "b 5 n 40", "s", "s b 10 p 50", "s 3 all", "sh Qc As 7h 4d", "w"),
)

"""Suzuki's form of play: pass, bid and stake, in turn."""

from primero._game.forms.suzuki.play import Suzuki
from primero._game.forms.suzuki.verbs import (
    Bids,
    CallsTheShowdown,
    DrawsFirst,
    IsForcedToStake,
    Passes,
    Stakes,
)
from primero._game.forms.suzuki.words import idle_rules, summary
from primero._game.verbs import Form
from primero_events import Bid, Pass, Stake

SUZUKI = Form(
    Suzuki,
    verbs=(Passes(), Bids(), Stakes(), IsForcedToStake(), DrawsFirst(), CallsTheShowdown()),
    dealer_follows=(Pass, Bid, Stake),
    summary=summary,
    idle_rules=idle_rules,
    examples=("p 2", "p Ah / 4d", "b 5 n 40", "s", "s b 10 p 50", "s 3 all", "sh Qc As 7h 4d", "w"),
)

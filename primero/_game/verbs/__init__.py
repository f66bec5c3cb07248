"""What describes a verb and a form of play, and the verbs that every form shares."""

from primero._game.verbs.drawing import DrawVerb, ExchangeVerb, stands_pat
from primero._game.verbs.form import Form
from primero._game.verbs.moment import Moment, Sight
from primero._game.verbs.money import THE_TABLE, BetweenVerb, payout, winners_as_shown
from primero._game.verbs.rulings import RULINGS
from primero._game.verbs.verb import (
    AND,
    SHORT_TYPES,
    THE_BID,
    BareVerb,
    Coins,
    Context,
    PlayerVerb,
    Remark,
    Role,
    Steps,
    TableLine,
    Verb,
    amount_flaw,
    amount_text,
    read_all_in,
    with_long_words,
)

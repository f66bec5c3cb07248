"""Ways to study a hand: annotated replay, odds and deduction. Pure, like the game."""

from primero._study.chances import ChanceTable
from primero._study.choices import choice_in_words, choice_of, reason_for_a_hint
from primero._study.comparing import Comparison, compare_hands
from primero._study.computer.course import Course, Turn
from primero._study.computer.dealing import Dealer
from primero._study.computer.player import Advice, Strength, advice
from primero._study.computer.spots import is_overstated
from primero._study.computer.view import PlayersView, courses_of
from primero._study.deduction import Deduction, deduce_cards
from primero._study.deep_audit import deep_judgement
from primero._study.odds import DiscardOdds, Rank, rank_cards
from primero._study.replay import Frame, Replay, Seat, SidePot, Spectator, cards_with_hindsight
from primero._study.review import REVIEW_MODEL, Decision, Review, Reviewed
from primero._study.sharing import (
    Secrets,
    as_shared,
    hidden_cards_warning,
    turns_on_hidden_cards,
    viewer_among,
)
from primero._study.sheet import Sheet, sheet_of_rules, type_counts
from primero._study.viewpoint import as_seen_by, only_what_was_seen, seated_name

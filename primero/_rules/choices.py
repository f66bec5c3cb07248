"""Every house rule with what its values mean, the ready-made sets, and the names of the types."""

from primero_events._steps import HandType

CHOICES = {
    "play": {
        "suzuki": "Each turn is a pass, a bid or a stake.",
        "rounds": "Players check, bet, call, raise and fold, in rounds.",
    },
    "scoring": {
        "all-four": "Every hand scores all four cards.",
        "suit": "A numerus scores its best suit of two or three cards, and a maximus 55.",
    },
    "order": {"cardano": "A fluxus beats a maximus.", "italian": "A maximus beats a fluxus."},
    "chorus": {
        "yes": "Four of a rank is a chorus, the highest type.",
        "no": "Four of a rank is only a primero.",
    },
    "ties": {
        "eldest": "Of equal hands, the first after the dealer wins.",
        "split": "Equal hands share; spare coins go one each from the first after the dealer.",
        "carry": "Equal best hands leave the pot on the table for the next hand.",
        "suit": "Of equal hands in a suit, hearts beat diamonds, then clubs, then spades.",
        "card": "Of equal hands, the highest card wins: 7 6 A 5 4 3 2 K Q J, then by suit.",
    },
    "numerus": {
        "wins": "A numerus can win.",
        "no": "If nobody has more than a numerus the pot stays, unless one player is left.",
    },
    "forced-draw": {
        "two": "A player who is forced to stake draws two cards.",
        "one-or-two": "A player who is forced to stake draws one card or two.",
    },
    "overstating": {
        "flag": "A claim above the hand held is an error, but the best hand still wins.",
        "forfeit": "A player who claims above the hand held cannot win, unless all do.",
        "allow": "A claim may be a bluff.",
    },
    "folding": {
        "not-last": "The last player to face an uncovered bid owes the stake even on folding.",
        "free": "The last player to face an uncovered bid may fold for nothing.",
    },
    "short": {
        "owes": "A player who stakes less, all in, owes the rest.",
        "excused": "A player who stakes less, all in, owes nothing more.",
    },
    "showdown": {
        "turns": "The showdown comes when all have answered the last bid.",
        "called": "Turns go round until a player with more than a numerus calls the showdown.",
    },
    "first-draw": {
        "no": "Cards are changed only by passing.",
        "any": "Before the first turn, each player may exchange one to four cards.",
    },
    "refusal": {
        "no": "A bet cannot be refused.",
        "all": "With three or more in, a bet or raise that all refuse is taken back.",
        "veto": "A bet that all refuse is taken back, and so is a raise that anyone refuses.",
    },
    "forced-call": {
        "no": "If all fold to a bet, the bettor wins.",
        "last": "If all fold to a bet, the last to fold must call it, unless another does.",
        "next": "If all fold to a bet, the next after the bettor must call, unless another does.",
    },
    "declaring": {
        "talk": "A player may declare anything.",
        "at-least": "A player may not declare a lower type than the hand.",
    },
}
RULE_NAMES = (*CHOICES, "ante", "limit")
PRESETS = {
    "default": "",
    "suzuki": "play=suzuki",
    "friendly": "ties=split, forced-draw=one-or-two, folding=free, short=excused",
    "cardano": "play=rounds, ante=1",
    "italian": "play=rounds, ante=1, order=italian, chorus=no",
    "isenfir": "play=rounds, ante=1, refusal=all, declaring=at-least",
    "three-mountains": "ante=1, showdown=called, first-draw=any, numerus=no, overstating=allow",
    "vada": "play=rounds, ante=1, refusal=veto, forced-call=next",
    "parlett": "play=rounds, ante=1, order=fluxus/maximus/primero, ties=carry",
    "naples": "play=rounds, ante=1, order=primero/maximus/fluxus, ties=suit, numerus=no",
}
TYPE_NAMES: dict[str, HandType] = {
    "numerus": "numerus", "punto": "numerus",
    "primero": "primero", "prime": "primero", "primiera": "primero", "primera": "primero",
    "maximus": "maximus", "supremus": "maximus", "fifty-five": "maximus",
    "cinquantacinque": "maximus",
    "fluxus": "fluxus", "flush": "fluxus", "flux": "fluxus",
    "flusso": "fluxus", "fruscio": "fluxus",
    "chorus": "chorus",
}  # fmt: skip
ORDERS: dict[str, tuple[HandType, ...]] = {
    "cardano": ("chorus", "fluxus", "maximus", "primero"),
    "italian": ("chorus", "maximus", "fluxus", "primero"),
}

"""Every house rule with what its values mean, the ready-made sets, and the names of the types."""

from primero_events._steps import HandType

CHOICES = {
    "play": {
        "suzuki": "Each turn is a pass, a bid or a stake.",
        "rounds": "Players check, bet, call, raise and fold, in rounds.",
    },
    "scoring": {
        "all-four": "Every hand scores all four cards.",
        "suit": "A numerus scores its best suit of two or three cards, and a maximus its A 6 7.",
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
        "card": "Of equal hands, the highest card wins: {ranks}, then by suit.",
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
RULE_NAMES = (*CHOICES, "ante", "limit", "pack", "values")
RANKS = "A23456789TJQK"
_FORTY = dict(zip("A234567JQK", (16, 12, 13, 14, 15, 18, 21, 10, 10, 10), strict=True))
# By its size, what each rank of a pack counts.
PACKS = {
    40: _FORTY,
    52: _FORTY | {"8": 8, "9": 9, "T": 10},
    28: {rank: _FORTY[rank] for rank in "A567"} | {"2": 2, "3": 3, "4": 4},
}
MOST_POINTS_A_CARD = 21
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
_SUZUKI = "Jeff Suzuki's reconstruction of 1994, with house readings where our copy is silent."
_NOTES_AND_QUERIES = "Notes and Queries, series 11, volume 7, page 42. Only its pack is followed."
# What a set or a pack is taken from, and what of that is not refereed. The others have no source.
SOURCES = {
    "default": _SUZUKI,
    "suzuki": _SUZUKI,
    "isenfir": "The handout in GitHub's cinnion/sca-isenfir, rmi/primero.php. Not refereed: it "
    "allows changing only one or two cards, none after a first-round bet, and only once later.",
    "three-mountains": "baronyofthreemountains.org/primero.",
    "vada": "poker.fandom.com/wiki/Primero. Not refereed: its eight table cards.",
    "parlett": "'Primiera' in David Parlett's Penguin Book of Card Games.",
    "naples": "dettinapoletani.it, 'Scarte fruscio e piglie primera'.",
    "pack=52": _NOTES_AND_QUERIES,
    "pack=28": _NOTES_AND_QUERIES,
    "values=A:15/2:2/3:3/4:4": "Nares gives these points.",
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
# What makes each type, with a hand of it that every pack has.
TYPES = {
    "numerus": ("anything else", "7h 6h 4c 2c"),
    "primero": ("one card of each suit", "3c As 7h 4d"),
    "maximus": ("the ace, six and seven of one suit", "As 6s 7s 3d"),
    "fluxus": ("four of one suit", "2h 4h 5h 7h"),
    "chorus": ("four of one rank", "5c 5d 5h 5s"),
}
ORDERS: dict[str, tuple[HandType, ...]] = {
    "cardano": ("chorus", "fluxus", "maximus", "primero"),
    "italian": ("chorus", "maximus", "fluxus", "primero"),
}

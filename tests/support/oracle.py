"""The rules of ranking and drawing once more, written plainly, to check the quick code against."""

from itertools import combinations, permutations

PACK = [rank + suit for suit in "cdhs" for rank in "A234567JQK"]
POINTS = dict(zip("A234567JQK", (16, 12, 13, 14, 15, 18, 21, 10, 10, 10), strict=True))
TYPES = ["numerus", "primero", "maximus", "fluxus", "chorus"]


def worth(cards, scoring="all-four", points=POINTS):
    """(place of the type, points)"""
    by_suit = [[card[0] for card in cards if card[1] == suit] for suit in "cdhs"]
    total = sum(points[card[0]] for card in cards)
    if len({card[0] for card in cards}) == 1:
        return 4, total
    if max(map(len, by_suit)) == 4:
        return 3, total
    if any({"A", "6", "7"} <= set(ranks) for ranks in by_suit):
        return 2, points["A"] + points["6"] + points["7"] if scoring == "suit" else total
    if all(by_suit):
        return 1, total
    if scoring == "suit":
        return 0, max(sum(points[rank] for rank in ranks) for ranks in by_suit if len(ranks) > 1)
    return 0, total


def fits(written, card):
    return written[0] in ("?", card[0]) and written[1] in ("?", card[1])


def fillings(written, source):
    """Every way to give each written card a different one from `source`."""
    if not written:
        yield ()
        return
    for card in source:
        if fits(written[0], card):
            for rest in fillings(written[1:], [other for other in source if other != card]):
                yield (card, *rest)


def among(written, cards):
    return any(all(map(fits, written, order)) for order in permutations(cards, len(written)))


def every_deal(hand):
    """Yields {(step, place): card} for each deal that fits a small record with no reshuffle."""
    named = {c for s in hand.steps for c in getattr(s, "draws", None) or () if "?" not in c}
    named |= {c for s in hand.steps if s.kind == "deal" for c in s.cards if "?" not in c}

    def taking(written, stock, number):
        for cards in fillings(written, stock):
            if all(w == card or card not in named for w, card in zip(written, cards, strict=True)):
                rest = [card for card in stock if card not in cards]
                yield cards, rest, {(number, i): card for i, card in enumerate(cards)}

    def play(number, held, stock, found):
        if number > len(hand.steps):
            yield found
            return
        step = hand.steps[number - 1]
        cards = held.get(getattr(step, "player", None), ())
        if step.kind == "deal":
            for new, rest, more in taking(step.cards, stock, number):
                yield from play(number + 1, held | {step.player: cards + new}, rest, found | more)
        elif step.kind in ("pass", "exchange"):
            discards, draws = step.spelled_out()
            for thrown in combinations(cards, len(discards)):
                kept = tuple(card for card in cards if card not in thrown)
                for new, rest, more in (
                    taking(draws, stock, number) if among(discards, thrown) else ()
                ):
                    yield from play(
                        number + 1, held | {step.player: kept + new}, rest, found | more
                    )
        elif step.kind not in ("state", "show", "prove") or _agrees(step, cards):
            yield from play(number + 1, held, stock, found)

    return play(1, {}, PACK, {})


def _agrees(step, cards):
    if getattr(step, "cards", ()):
        return among(step.cards, cards)
    place, points = worth(cards)
    if step.kind == "prove":
        return step.type is None or (place, points) >= (TYPES.index(step.type), step.points)
    return step.type in (None, TYPES[place]) and step.points in (None, points)

"""Plays one hand of Suzuki's game."""

from primero._study.simulator.game import Game
from primero_events import Bid, CallShowdown, Deal, Exchange, ForcedStake, Pass, Prove, Stake
from primero_events._steps import MAX_POINTS

_MOST_BIDS = 5


def play_suzuki(game: Game) -> None:
    game.steps += [Deal(player, game.take(player, 4)) for player in game.order]
    for player in game.order if game.rules.first_draw == "any" else ():
        if game.rng.random() < 0.7:
            game.steps.append(Exchange(player, *game.change(player, game.rng.randint(1, 4))))
    if game.rules.showdown == "called":
        _Turns(game).play_until_called()
    else:
        _Turns(game).play_all()
    game.share(sum(game.paid.values()) + game.take_carried(), game.still_in())
    game.show_down()


class _Turns:
    def __init__(self, game: Game) -> None:
        self.game, self.rng = game, game.rng
        self.waiting = list(game.order)
        self.bidder: str | None = None
        self.amount = self.claim = self.bids = 0
        self.covered = True
        self.paid_up: set[str] = set()  # Who made or staked the standing bid.

    def play_all(self) -> None:
        while self.waiting and len(self.game.still_in()) > 1:
            self.play_one()

    def play_until_called(self) -> None:
        game, player = self.game, self.game.order[0]
        for _ in range(self.rng.randint(1, 3 * len(game.order))):
            chance, following = self.rng.random(), game.after(player)[0]
            if chance < 0.05:
                game.fold(player)
            elif self.bidder and chance < 0.35:
                self._stake(Stake, player)
                if self.rng.random() < 0.4:
                    self._bid(player)
            elif (
                chance < 0.7
                or (self.bidder and player not in self.paid_up)
                or not self._bid(player)
            ):
                game.steps.append(Pass(player, *game.change(player, self.rng.randint(1, 2))))
            if len(game.still_in()) == 1:
                return
            player = following
        if able := [one for one in game.still_in() if game.hand_of(one)[0] != "numerus"]:
            game.steps.append(CallShowdown(self.rng.choice(able)))

    def play_one(self) -> None:
        game, player = self.game, self.waiting[0]
        must_cover = len(self.waiting) == 1 and not self.covered and self.bidder not in game.folded
        if self.rng.random() < 0.05:
            quitter = self.rng.choice(game.still_in())
            if quitter != player or not must_cover or game.rules.folding == "free":
                game.fold(quitter)
                self.waiting = [other for other in self.waiting if other != quitter]
                return
        del self.waiting[0]
        if self.bidder and self.rng.random() < 0.35:
            self._stake(Stake, player)
            if self.rng.random() < 0.4:
                self._bid(player)
        elif self.bidder or self.rng.random() < 0.5 or not self._bid(player):
            two = must_cover and game.rules.forced_draw == "two"
            game.steps.append(
                Pass(player, *game.change(player, 2 if two else self.rng.randint(1, 2)))
            )
            game.perhaps_state(player)
            if must_cover:
                self._forced_stake(player)

    def _stake(self, kind: type[Stake], player: str) -> None:
        self.game.paid[player] += self.amount
        self.game.steps.append(kind(player, self.amount))
        self.paid_up.add(player)
        self.covered = True

    def _forced_stake(self, player: str) -> None:
        game, bidder = self.game, self.bidder
        assert bidder is not None
        self._stake(ForcedStake, player)
        proofs = [
            Prove(bidder, *game.hand_of(bidder)),
            Prove(bidder, cards=tuple(game.cards[bidder])),
        ]
        if game.strength(bidder) >= self.claim:
            proofs.append(Prove(bidder))
        game.steps.append(self.rng.choice(proofs))
        if self.rng.random() < 0.3:
            self._put_in(Bid(player, game.amount()), covered=True)

    def _bid(self, player: str) -> bool:
        """Bids if the player has a claim to make."""
        game = self.game
        bluffs = game.rules.overstating == "allow" and self.rng.random() < 0.2
        hand_type, points = game.hand_of(player)
        top = points + 5 if bluffs else points
        claims = [
            claimed
            for claimed in range(max(1, top - 25), top + 1)
            if game.ranking.strength_of(hand_type, claimed) > self.claim
        ]
        if self.bids >= _MOST_BIDS or not claims or top > MAX_POINTS:
            return False
        claimed = self.rng.choice(claims)
        self.claim = game.ranking.strength_of(hand_type, claimed)
        self._put_in(Bid(player, game.amount(), hand_type, claimed), covered=False)
        return True

    def _put_in(self, bid: Bid, covered: bool) -> None:
        self.game.paid[bid.player] += bid.amount
        self.game.steps.append(bid)
        self.bidder, self.amount, self.covered = bid.player, bid.amount, covered
        self.waiting = self.game.after(bid.player)
        self.bids, self.paid_up = self.bids + 1, {bid.player}

"""Random rules with hidden information and simultaneous turns, and a plain unrolling of them."""

import random
from fractions import Fraction

from referee import Node, Tree

import saddle


class Murky(saddle.Game):
    """A random game. After each turn, every player gets a noisy signal of all that was played."""

    def __init__(self, seed, players=2, is_zero_sum=True, has_views=True, together=0.25):
        self.seed, self.players, self.together = seed, players, together
        self.simultaneous = together > 0
        self.is_zero_sum = is_zero_sum
        if has_views:
            self.view = self.signal
        if is_zero_sum:
            self.margin = lambda past: self.pays(past)[0]
        else:
            self.payoffs = self.pays

    def dice(self, *about):
        return random.Random(repr((self.seed, about)))

    def start(self):
        return ()

    def turn(self, past):
        dice = self.dice("turn", past)
        if len(past) >= 4 or (len(past) > 1 and dice.random() < 0.15):
            return None
        if dice.random() < self.together:
            return sorted(dice.sample(range(self.players), 2))
        return dice.choice([*range(self.players), saddle.CHANCE])

    def movers(self, past):
        turn = self.turn(past)
        return turn if isinstance(turn, list) else [] if turn in (None, saddle.CHANCE) else [turn]

    def signal(self, past, player):
        return len(past), player in self.movers(past), self.dice(player, past).random() < 0.3

    def moves(self, past, player):
        return range(self.dice("moves", self.signal(past, player)).choice([1, 2, 2, 3]))

    def outcomes(self, past):
        return {0: self.dice("odds", past).randint(1, 4), 1: 2}

    def play(self, past, move):
        return (*past, move)

    def pays(self, past):
        paid = [self.dice("pay", past, each).randint(-4, 4) for each in range(self.players)]
        return [paid[0], -paid[0]] if self.is_zero_sum else paid


def unrolled(game):
    sees = getattr(game, "view", lambda past, player: past)

    def unroll(past, minds):
        minds = [(*mind, sees(past, player)) for player, mind in enumerate(minds)]
        if game.turn(past) is None:
            return Node(payoffs=game.pays(past))
        if game.turn(past) == saddle.CHANCE:
            odds = game.outcomes(past)
            return Node(
                odds=[Fraction(each, sum(odds.values())) for each in odds.values()],
                children=[unroll((*past, each), minds) for each in odds],
            )
        return choose(past, minds, {})

    def choose(past, minds, chosen):
        for player in game.movers(past)[len(chosen) :]:
            moves = game.moves(past, player)
            children = [choose(past, minds, chosen | {player: move}) for move in moves]
            return Node(player, (player, minds[player]), children=children)
        move = (
            tuple(map(chosen.get, range(game.players)))
            if len(chosen) > 1
            else next(iter(chosen.values()))
        )
        return unroll(
            (*past, move),
            [(*mind, chosen[i]) if i in chosen else mind for i, mind in enumerate(minds)],
        )

    return Tree(unroll((), [()] * game.players), game.players)

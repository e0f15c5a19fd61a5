"""Checks equilibria with no help from saddle, in fractions, from its own reading of the files."""

import itertools
import math
import re
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(eq=False)
class Node:
    player: int | None = None  # None for chance, and at a leaf
    known: object = None  # its information set
    odds: list = field(default_factory=list)
    children: list = field(default_factory=list)
    payoffs: list = field(default_factory=list)  # of a leaf, with those of the nodes above


class Words:
    def __init__(self, text):
        self.words = re.findall(r'"(?:[^"\\]|\\.)*"|[{}]|[^\s,{}"]+', text, re.S)[::-1]

    def next_is(self, start):
        return bool(self.words) and self.words[-1].startswith(start)

    def take(self):
        return self.words.pop()

    def skip_text(self):
        if self.next_is('"'):
            self.take()

    def group(self):
        self.take()
        items = []
        while not self.next_is("}"):
            items.append(self.group() if self.next_is("{") else self.take())
        self.take()
        return items

    def players(self):
        del self.words[-4:]
        return len(self.group())


def read_efg(text):
    words = Words(text)
    players = words.players()
    words.skip_text()
    actions, outcomes = {}, {"0": [0] * players}

    def read_node(above):
        kind, _, node = words.take(), words.take(), Node()
        if kind != "t":
            node.player = int(words.take()) - 1 if kind == "p" else None
            node.known = node.player, words.take()
            words.skip_text()
            if words.next_is("{"):
                actions[node.known] = words.group()
        outcome = words.take()
        words.skip_text()
        if words.next_is("{"):
            outcomes[outcome] = [Fraction(each) for each in words.group()]
        total = [a + b for a, b in zip(above, outcomes[outcome], strict=True)]
        if kind == "t":
            node.payoffs = total
        elif kind == "c":
            odds = [Fraction(each) for each in actions[node.known][1::2]]
            node.odds = odds if sum(odds) == 1 else [each.limit_denominator(9999) for each in odds]
        node.children = [read_node(total) for _ in node.odds or actions.get(node.known, [])]
        return node

    return Tree(read_node([0] * players), players)


def read_nfg(text):
    """Each profile's payoffs."""
    words = Words(text)
    players = words.players()
    counts = [len(each) if isinstance(each, list) else int(each) for each in words.group()]
    words.skip_text()
    if words.next_is("{"):
        outcomes = [[0] * players] + [list(map(Fraction, each[1:])) for each in words.group()]
        cells = [outcomes[int(each)] for each in reversed(words.words)]
    else:
        cells = [[Fraction(words.take()) for _ in counts] for _ in range(math.prod(counts))]
    profiles = (each[::-1] for each in itertools.product(*map(range, reversed(counts))))
    return dict(zip(profiles, cells, strict=True))


def shares(texts):
    odds = [Fraction(each) for each in texts]
    assert min(odds) >= 0 and abs(sum(odds) - 1) < 1e-8
    return [each / sum(odds) for each in odds]


def table_gains(table, strategies):
    """The payoffs, and the most that each player gains by deviating."""
    mixes = [shares(each) for each in strategies]
    worth = [[0] * len(mix) for mix in mixes]
    for profile, payoffs in table.items():
        odds = [mix[each] for mix, each in zip(mixes, profile, strict=True)]
        for player, own in enumerate(profile):
            worth[player][own] += math.prod(odds[:player] + odds[player + 1 :]) * payoffs[player]
    paid = [sum(map(math.prod, zip(*each, strict=True))) for each in zip(mixes, worth, strict=True)]
    return paid, [max(each) - own for each, own in zip(worth, paid, strict=True)]


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)


class Tree:
    def __init__(self, root, players):
        self.root, self.players = root, players
        self.sets = {}
        for node in walk(root):
            if node.player is not None:
                self.sets.setdefault(node.known, []).append(node)

    def sets_of(self, player):
        return [known for known, nodes in self.sets.items() if nodes[0].player == player]

    def profile(self, behaviour):
        """From each player's list of sets, in the order in which they first appear."""
        return {
            known: shares(odds)
            for player, own in enumerate(behaviour)
            for known, odds in zip(self.sets_of(player), own, strict=True)
        }

    def steps(self, node, profile):
        return zip(node.odds or profile.get(node.known, []), node.children, strict=True)

    def payoff(self, node, profile, player):
        if not node.children:
            return node.payoffs[player]
        steps = self.steps(node, profile)
        return sum(odds * self.payoff(child, profile, player) for odds, child in steps if odds)

    def best_payoff(self, weighted, profile, player):
        """Over these weighted nodes, for a player with perfect recall."""
        total, ahead, left = 0, {}, list(weighted)
        while left:
            weight, node = left.pop()
            if not node.children:
                total += weight * node.payoffs[player]
            elif node.player == player:
                ahead.setdefault(node.known, []).append((weight, node))
            else:
                left += [
                    (weight * odds, child) for odds, child in self.steps(node, profile) if odds
                ]
        for members in ahead.values():
            total += max(
                self.best_payoff([(w, node.children[i]) for w, node in members], profile, player)
                for i in range(len(members[0][1].children))
            )
        return total

    def gains(self, profile, root=None):
        root = root or self.root
        paid = [self.payoff(root, profile, player) for player in range(self.players)]
        best = [self.best_payoff([(1, root)], profile, player) for player in range(self.players)]
        return paid, [a - b for a, b in zip(best, paid, strict=True)]

    def subgames(self):
        for root in walk(self.root):
            inside = set(walk(root))
            known = {node.known for node in inside if node.player is not None}
            if known and all(node in inside for each in known for node in self.sets[each]):
                yield root

    def subgame_regret(self, profile):
        return max((max(self.gains(profile, root)[1]) for root in self.subgames()), default=0)

    def reach(self, profile):
        reach = {self.root: 1}
        for node in walk(self.root):
            reach.update((child, reach[node] * odds) for odds, child in self.steps(node, profile))
        return reach

    def sequential_regret(self, profile, beliefs):
        """The most that anyone gains from a set on, by the beliefs there. They must obey Bayes."""
        reach, most = self.reach(profile), 0
        for player, own in enumerate(beliefs):
            for known, belief in zip(self.sets_of(player), own, strict=True):
                weighted = list(zip(shares(belief), self.sets[known], strict=True))
                total = sum(reach[node] for node in self.sets[known])
                assert all(abs(odds * total - reach[node]) < 1e-12 for odds, node in weighted)
                paid = sum(odds * self.payoff(node, profile, player) for odds, node in weighted)
                most = max(most, self.best_payoff(weighted, profile, player) - paid)
        return most

    def plans(self, player):
        """Reduced strategies, in the manual's order, for a player who may forget."""
        sets, plans = self.sets_of(player), []
        counts = [range(len(self.sets[known][0].children)) for known in sets]
        for actions in itertools.product(*counts):
            plan, left = {}, [self.root]
            while left:
                node = left.pop()
                if node.player == player:
                    plan[node.known] = actions[sets.index(node.known)]
                left += (
                    [node.children[plan[node.known]]] if node.player == player else node.children
                )
            plans += [plan] * (plan not in plans)
        return plans

    def pure_profile(self, plans):
        chosen = {known: action for plan in plans for known, action in plan.items()}
        return {
            known: [int(i == chosen.get(known, 0)) for i in range(len(nodes[0].children))]
            for known, nodes in self.sets.items()
        }

    def efg(self):
        numbers = {}
        lines = ['EFG 2 R "" { ' + " ".join(f'"P{i}"' for i in range(self.players)) + " }"]
        for index, node in enumerate(walk(self.root), 1):
            if not node.children:
                lines.append(f't "" {index} "" {{ {" ".join(map(str, node.payoffs))} }}')
            elif node.player is None:
                odds = " ".join(f'"c{i}" {each}' for i, each in enumerate(node.odds))
                lines.append(f'c "" {index} "" {{ {odds} }} 0')
            else:
                number = numbers.setdefault(node.known, len(numbers) + 1)
                moves = " ".join(f'"m{i}"' for i in range(len(node.children)))
                lines.append(f'p "" {node.player + 1} {number} "" {{ {moves} }} 0')
        return "\n".join(lines) + "\n"

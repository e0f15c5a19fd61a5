"""Times each job in turns with its rival, and checks that they agree. run.sh runs it."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from games import ConnectFour, Kayles, alpha_beta
from scipy.optimize import linprog

import saddle

Run = Callable[[], tuple[float, Any]]  # gives its seconds and its answer


def timed(job: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = job(*arguments)
    return time.perf_counter() - start, answer


def compare(title: str, ours: Run, theirs: Run, rounds: int) -> None:
    times = []
    for _ in range(rounds):
        (own, answer), (other, expected) = ours(), theirs()
        # linprog is now and then off by 0.0002.
        if not np.allclose(answer, expected, atol=1e-3):
            sys.exit(f"{title}: the answers differ")
        times.append((own, other))
    own, other = map(statistics.median, zip(*times, strict=True))
    print(f"{title:44} saddle {own:7.3f} s  rival {other:7.3f} s  {other / own:6.2f}x", flush=True)


def sweep(tables: Any) -> list[float]:
    """Reads both strategies too, as linprog has them."""
    values = []
    for table in tables:
        result = saddle.solve(table)
        assert result.value is not None
        assert result.equilibria[0].strategies
        values.append(float(result.value))
    return values


def sweep_by_scipy(tables: Any) -> list[float]:
    ones = np.ones(tables.shape[1])
    shift = 1 - tables.min()
    return [1 / linprog(ones, A_ub=-(table.T + shift), b_ub=-ones).fun - shift for table in tables]


def by_the_c_call(program: str, table: Any) -> tuple[float, Any]:
    printed = subprocess.check_output(
        [program, str(len(table))], input=table.astype(float).tobytes()
    )
    seconds, value = map(float, printed.split())
    return seconds, [value]


def outcome(game: saddle.Game) -> int:
    return {"win": 1, "draw": 0, "loss": -1}[str(saddle.solve(game, outcome=True).outcome)]


def main(program: str, rounds: int) -> None:
    generator = np.random.default_rng(1)
    for side in 3, 5, 10:
        tables = generator.integers(-100, 101, (10_000, side, side))
        title = f"10,000 tables of {side} x {side}, against linprog"
        compare(
            title, partial(timed, sweep, tables), partial(timed, sweep_by_scipy, tables), rounds
        )
    table = generator.integers(-100, 101, (1000, 1000))
    title = "1000 x 1000, against the C call"
    compare(
        title, partial(timed, sweep, [table]), partial(by_the_c_call, program, table), 3 * rounds
    )
    for game in ConnectFour(5, 4), Kayles(18):
        title = f"{game.name}, against plain alpha-beta"
        compare(title, partial(timed, outcome, game), partial(timed, alpha_beta, game), rounds)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

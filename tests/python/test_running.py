"""Long calls, threads, and whatever a user may pass."""

import collections
import contextlib
import inspect
import io
import itertools
import os
import random
import signal
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from typing import get_type_hints

import numpy as np
import pytest
from levels import by_level
from rules import Noughts, Sticks

import saddle
from saddle.options import Options


def ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


def ctrl_c_once_at_work():
    """It goes by processor time, so that it cannot come before the call on a busy machine."""
    due = time.process_time() + 0.2

    def press():
        while time.process_time() < due:
            time.sleep(0.02)
        ctrl_c()

    threading.Thread(target=press, daemon=True).start()


def interrupted(command, game, **options):
    with pytest.raises(saddle.Interrupted) as raised:
        command(game, **options)
    return raised.value.result


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_gives_what_was_proven(threads):
    # The other thread can only run if the lock has been let go.
    ctrl_c_once_at_work()
    result = interrupted(saddle.solve, "connect4:9x7", threads=threads, progress=False)
    assert not result.complete
    assert result.value_bounds == [-1, 1]


def test_ctrl_c_stops_work_that_has_no_partial_result():
    ctrl_c_once_at_work()
    assert interrupted(saddle.solve, saddle.Lua("while true do end")) is None
    assert saddle.solve([[1]]).value == 1


def test_ctrl_c_in_the_rules_loses_nothing():
    class Pressed(Sticks):
        calls = itertools.count()

        def play(self, state, take):
            if next(self.calls) == 5000:
                ctrl_c()
            return super().play(state, take)

    assert interrupted(saddle.best, Pressed(10**6), time="1h").best_move in ["1", "2", "3"]


def test_progress_is_heard_and_may_stop_the_call():
    stop = saddle.Stop()
    heard = []

    def progress(seconds, status):
        heard.append(status)
        stop.set()

    assert not saddle.solve("connect4:9x7", progress=progress, stop=stop).complete
    assert "nodes" in heard[0]
    with pytest.raises(ZeroDivisionError):
        saddle.solve("connect4:9x7", progress=lambda seconds, status: 1 / 0, threads=2)
    with pytest.raises(saddle.Stopped):
        saddle.solve("random-tree:10,7", stop=stop)


def test_progress_is_shown():
    stop = saddle.Stop()

    class Screen(io.StringIO):
        def write(self, text):
            stop.set()
            return super().write(text)

    with contextlib.redirect_stderr(Screen()) as screen:
        saddle.solve("connect4:9x7", time="1m", progress=True, stop=stop)
    assert "nodes" in screen.getvalue()


def test_threads_call_at_once(examples):
    table = saddle.Table(np.random.default_rng(1).integers(-99, 99, (60, 60)))
    script = saddle.Position(examples / "connect4.lua", "4 4 5 5")
    noughts = saddle.Position(Noughts, [4, 1])
    games = [table, script, noughts, Sticks(30), saddle.Tree([[3, 5], [2, 9]]), "kalah:3,3"]
    alone = [saddle.solve(game).value for game in games]
    copies = by_level(3, 12, 12)
    with ThreadPoolExecutor(8) as pool:
        assert [each.value for each in pool.map(saddle.solve, games * copies)] == alone * copies


def test_python_may_end_during_a_call(python):
    python(
        "import saddle, threading, time\n"
        "for game in ['connect4:9x7', 'pig:300', 'random-tree:10,7']:\n"
        "    options = {'threads': 2, 'progress': True}\n"
        "    threading.Thread(None, saddle.solve, None, [game], options, daemon=True).start()\n"
        "time.sleep(0.7)"
    )


def test_rules_may_call_saddle():
    class Nested(Sticks):
        def winner(self, state):
            return int(saddle.solve([[1 - state[1]]]).value)

    assert saddle.solve(Nested).outcome == "win"


ODD = [
    None,
    True,
    -1,
    0,
    3,
    2**70,
    10**5000,
    0.5,
    float("nan"),
    float("inf"),
    1j,
    "",
    " ",
    "\0",
    "\ud800",
    "é" * 5000,
    "%s%n",
    b"nim",
    [],
    [[]],
    [None],
    [[1, 2], 3],
    (),
    {},
    {1: 2},
    {3},
    range(2),
    object(),
    len,
    int,
    Fraction(1, 3),
    np.array(1),
    np.zeros((0, 2)),
    np.array([["a"]]),
    np.zeros((2, 2), "M8[s]"),
    np.zeros((2, 2), "i,i"),
]
GAMES = ["nim:2", "tree:[[1,2],3]", [[1, 0], [0, 1]], Sticks(3), saddle.Lua("return {}")]


def attempt(function, *arguments, **options):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", saddle.Note)
            str(function(*arguments, **options))
    except (ValueError, saddle.Error):
        pass


def test_odd_arguments_only_raise_value_errors():
    for first in ODD:
        for function in [
            saddle.solve,
            saddle.games,
            saddle.Table,
            saddle.Tree,
            saddle.Lua,
            saddle.Position,
        ]:
            attempt(function, first)
        for game in GAMES[0], GAMES[3]:
            attempt(saddle.Position, game, first)
            attempt(saddle.Position, game, seed=first)
            attempt(saddle.Position(game).play, first)
        for name in "labels", "players", "title":
            attempt(saddle.Table, [[1]], **{name: first})
        attempt(saddle.Table, [[first]])
        attempt(saddle.Tree, [first, 1])
        attempt(saddle.Table, [[1]], first)


def test_odd_answers_from_the_rules_give_a_result_or_an_exception():
    results = []
    for given, method in itertools.product(ODD, ["start", "turn", "moves", "play", "winner"]):
        rules = type("Odd", (Sticks,), {method: lambda self, *_, given=given: given})
        with contextlib.suppress(Exception):
            results.append(saddle.solve(rules(3), time=0.05))
    assert 0 < len(results) < len(ODD)


def test_odd_options_only_raise_value_errors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    generator = random.Random(1)
    names = ["batch", *get_type_hints(Options)]
    commands = [
        saddle.solve,
        saddle.explain,
        saddle.best,
        saddle.count,
        saddle.convert,
        saddle.eval,
    ]
    stop = saddle.Stop()
    for name, value in itertools.product(names, ODD):
        if not (name == "progress" and inspect.isroutine(value)):
            attempt(
                generator.choice(commands), generator.choice(GAMES), **{"stop": stop, name: value}
            )


def test_ctrl_c_is_for_the_main_thread_alone():
    calls = collections.Counter()
    pressed = threading.Lock()

    class Sleepy(Sticks):
        def moves(self, state):
            time.sleep(0.0002)
            calls[threading.current_thread()] += 1
            are_both_at_work = len(calls) == 2 and min(calls.values()) > 200
            is_main = threading.current_thread() is threading.main_thread()
            if are_both_at_work and not is_main and pressed.acquire(blocking=False):
                ctrl_c()
            return super().moves(state)

    position = saddle.Position(Sleepy(1000))
    stop = saddle.Stop()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(saddle.best, position, time="1h", stop=stop)
        try:
            assert interrupted(saddle.best, position, time="1h").best_move
            assert not other.done()
        finally:
            stop.set()
        assert other.result().best_move


def test_a_stack_that_is_too_small_is_refused(python):
    printed = python(
        "import saddle, threading\n"
        "def attempt(game):\n"
        "    try: saddle.solve(game)\n"
        "    except ValueError as error: print(error)\n"
        "threading.stack_size(256 << 10)\n"
        "threading.Thread(target=attempt, args=['nim']).start()"
    )
    assert "stack_size" in printed


def test_rules_in_python_never_reach_another_thread():
    callers = set()

    class Watched(Sticks):
        def moves(self, state):
            callers.add(threading.get_ident())
            return super().moves(state)

    saddle.best(Watched(2000), threads=2, nodes=2000)
    saddle.solve(Watched(200), threads=2)
    assert callers == {threading.get_ident()}
    # A name may end in an underscore, as `as_` does, but that is no way round.
    with pytest.raises(saddle.InputError, match="unknown option"):
        saddle.best(Sticks(2000), threads_=2, time=0.1)

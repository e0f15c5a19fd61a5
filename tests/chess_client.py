"""Drives saddle-chess with python-chess, and has it read the PGN that saddle writes."""

import io
import os
import subprocess
import unittest
from pathlib import Path

import chess
import chess.engine
import chess.pgn

PROGRAMS = Path(os.environ["SADDLE_PROGRAMS"])


class WithPythonChess(unittest.TestCase):
    def start(self):
        engine = chess.engine.SimpleEngine.popen_uci(str(PROGRAMS / "saddle-chess"), timeout=120)
        self.addCleanup(engine.quit)
        return engine

    def test_whole_games_with_pondering_and_chess960(self):
        engines = [self.start(), self.start()]
        for board in [chess.Board(), chess.Board.from_chess960_pos(77)]:
            while not board.is_game_over() and board.ply() < 120:
                played = engines[board.turn].play(board, chess.engine.Limit(nodes=500), ponder=True)
                self.assertIn(played.move, board.legal_moves)
                board.push(played.move)

    def test_analysis_gives_distinct_lines_in_order(self):
        lines = self.start().analyse(chess.Board(), chess.engine.Limit(depth=6), multipv=5)
        scores = [line["score"].white() for line in lines]
        self.assertEqual(len({line["pv"][0] for line in lines}), 5)
        self.assertEqual(scores, sorted(scores, reverse=True))

    def test_records_have_the_same_names_and_results(self):
        for name in ["chess", "chess:421"]:
            players = ["--first", "random", "--second", "level=1", "--games", "6", "--opening", "0"]
            command = [PROGRAMS / "saddle", "match", name, *players, "--pgn", "-"]
            text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            records = io.StringIO(text)
            for _ in range(6):
                game = chess.pgn.read_game(records)
                self.assertEqual(game.errors, [])
                self.assertEqual(game.end().board().result(claim_draw=True), game.headers["Result"])
                moves = game.board().variation_san(game.mainline_moves())
                self.assertIn(moves, " ".join(text.split()))


if __name__ == "__main__":
    unittest.main()

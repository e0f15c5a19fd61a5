#include "guides.h"

#include <string.h>

#define ABOUT_BOARDS                                                                               \
    "GAME is built in (see 'saddle games'), or your own rules in a .lua, .c or .so file. "
#define ABOUT_ANY_GAME                                                                             \
    "GAME is built in (see 'saddle games'); typed, as in 'tree:[[3,5],[2,9]]' or "                 \
    "'matrix:[[1,-1],[-1,1]]'; or a file: a tree (.tree, .efg, .json), a table (.csv, .tsv, "      \
    ".md, .nfg, .json), rules (.lua, .c, .so), or - for standard input. "

static const command_guide guides[] = {
    {"solve",
     ABOUT_ANY_GAME "In a table, one number a cell is what the column player pays the row "
                    "player, and a pair such as (3,1) is what each gets. --depth asks only "
                    "whether either side can force a win within so many plies.",
     "  saddle solve connect4 --position 4455\n"
     "  saddle solve tictactoe --moves \"b2 a2\" --all-moves\n"
     "  saddle solve kalah:6,3 --threads 2 --json\n"
     "  saddle solve othello --batch endgames.txt --time 10s\n"
     "  saddle solve connect4:6x5 --store 6x5.db --book-depth 6\n"
     "  saddle solve pig:100\n"
     "  saddle solve poker.lua --gap 1e-4 --out strategy.csv\n"
     "  saddle solve chess --position \"7k/8/5K2/8/8/8/8/6R1 w - -\" --depth 3\n"
     "  saddle solve 'tree:[[3,5],[2,9]]'\n"
     "  saddle solve 'matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]'\n"
     "  saddle solve payoffs.csv --concept correlated\n"
     "  saddle solve poker.efg --concept sequential\n"
     "  saddle solve payoffs.csv --profile \"1/2, 1/2; left\"\n"},
    {"explain",
     ABOUT_ANY_GAME
     "A tree is worked through by alpha-beta, with Max first; a table by best responses, dominance "
     "and its equilibria. A board game needs --depth, unless it is tiny.",
     "  saddle explain 'tree:[[[3,5],[6,9]],[[1,2],[0,-1]]]'\n"
     "  saddle explain 'tree:max(min(4,7),min(2,9))' --out steps.html\n"
     "  saddle explain nim:2,2,misere --algorithm minimax --up-to-symmetry\n"
     "  saddle explain tictactoe --moves \"b2 a1\" --depth 2 --out tree.svg\n"
     "  saddle explain random-tree:3,3 --seed 7 --blank --out exercise.tex\n"
     "  saddle explain 'matrix:[[2,-1,4],[-3,5,0]]' --out working.svg\n"},
    {"exercise",
     "KIND is alphabeta, minimax, chance, saddle-point, mixed or dominance. The sheet has neither "
     "the answers nor the seed. As JSON it is what 'saddle mark' needs for a class, and as CSV a "
     "spreadsheet for the answers.",
     "  saddle exercise alphabeta --cuts 3 --deep-cut --seed 7\n"
     "  saddle exercise mixed --count 4 --title \"Week 3\" --out sheet.tex --key key.tex\n"
     "  saddle exercise dominance --students 30 --seed 7 --out set.json\n"},
    {"mark",
     ABOUT_ANY_GAME "It may also be the JSON of 'saddle exercise'. An answer has any of the keys "
                    "that explain or solve gives for a tree or a table, "
                    "and every one that is right is accepted, under ties too.",
     "  saddle mark 'tree:[[3,5],[2,9]]' --answer 'pruned: 5'\n"
     "  saddle mark 'matrix:[[3,-1],[-2,1]]' --answer '{\"row\": [0.43, 0.57]}'\n"},
    {"classify", ABOUT_ANY_GAME "A script may declare its properties and nothing else.",
     "  saddle classify connect4\n"
     "  saddle classify 'matrix:[[(-1,-1),(-3,0)],[(0,-3),(-2,-2)]]'\n"
     "  saddle classify poker.efg --json\n"},
    {"best",
     ABOUT_BOARDS
     "With no limit, it thinks for a second. The move is no proof: 'saddle solve' gives that.",
     "  saddle best connect4 --position 4455 --time 100ms\n"
     "  saddle best othello --moves F5 --depth 8 --json\n"
     "  saddle best connect4:6x5 --store 6x5.db\n"
     "  saddle best poker.lua --moves \"J K bet\"\n"
     "  saddle best my-game.lua --level 3\n"},
    {"eval", ABOUT_BOARDS "It does not search: 'saddle best' does.",
     "  saddle eval othello --moves \"F5 D6 C3\"\n"
     "  saddle eval chess --moves \"e4 c5 Nf3\" --all\n"
     "  saddle eval my-game.lua --json\n"},
    {"play",
     ABOUT_BOARDS "Type a move, or hint, undo, moves, swap, board, help or quit. Tab completes.",
     "  saddle play connect4 --level 4\n"
     "  saddle play othello --side second --time 2s\n"
     "  saddle play chess --level 5 --pgn game.pgn\n"
     "  saddle play connect4:6x5 --store 6x5.db\n"
     "  saddle play my-game.lua\n"},
    {"match",
     ABOUT_BOARDS "The players change seats, over 100 games unless told, from random openings.",
     "  saddle match connect4 --first level=5 --second level=4 --games 200\n"
     "  saddle match my-game.lua --first time=50ms --second random\n"
     "  saddle match othello --first depth=4 --second depth=3 --sprt 0,50 --threads 2\n"
     "  saddle match chess --first clock=2s+20ms --second level=8 --pgn games.pgn\n"},
    {"learn network",
     ABOUT_BOARDS "Self-play takes a minute unless told. The file is saved as it goes, and the "
                  "same command goes "
                  "on from it. --weights gives it to best, eval, play, match and solve.",
     "  saddle learn network my-game.lua --time 10m --threads 2 --out my-game.net\n"
     "  saddle learn network kalah --games 200 --out kalah.net --curve strength.svg\n"},
    {"learn weights",
     ABOUT_BOARDS
     "It must name its features. Self-play takes 10 seconds unless told, and Ctrl-C keeps the best "
     "weights so far. --weights gives them to best, eval and play.",
     "  saddle learn weights othello --time 40s --out othello.json --curve loss.svg\n"
     "  saddle learn weights my-game.lua --weights old.json --out new.json\n"
     "  saddle learn weights connect4 --data scores.txt --labels mover --out connect4.json\n"},
    {"learn payoffs",
     "GAME is a table, typed as in 'matrix:[[1,-1],[-1,1]]' or in a file, or a script with "
     "a payoff function. The average strategies approach an equilibrium if two players' "
     "payoffs sum to zero, and otherwise need not.",
     "  saddle learn payoffs 'matrix:[[0,-1,1],[1,0,-1],[-1,1,0]]' --noise 1 --rounds 1M\n"
     "  saddle learn payoffs payoffs.csv --method regret-matching --curve regret.svg\n"
     "  saddle learn payoffs market.lua --json\n"},
    {"check",
     "GAME is your own rules, in a .lua, .c or .so file. There is a whole game below; the "
     "tutorial and the examples show "
     "more (see FILES in 'man saddle'). Each fault comes with moves that show "
     "it, and the exit status is then 1.",
     "  saddle check my-game.lua\n"
     "  saddle check my-game.so --time 30s --seed 2\n"
     "\n"
     "  -- my-game.lua: take 1 to 3 of 21 sticks in turn; who takes the last loses.\n"
     "  return {\n"
     "    start = function() return { sticks = 21, player = 1 } end,\n"
     "    turn = function(s) if s.sticks > 0 then return s.player end end,\n"
     "    moves = function(s)\n"
     "      local moves = {}\n"
     "      for take = 1, math.min(3, s.sticks) do moves[take] = take end\n"
     "      return moves\n"
     "    end,\n"
     "    play = function(s, take)\n"
     "      s.sticks, s.player = s.sticks - take, 3 - s.player\n"
     "    end,\n"
     "    winner = function(s) return s.player end,\n"
     "  }\n"},
    {"count", ABOUT_BOARDS "Without --depth, it follows every game to its end.",
     "  saddle count othello --depth 9\n"
     "  saddle count connect4 --depth 8 --distinct\n"
     "  saddle count tictactoe --up-to-symmetry\n"},
    {"convert",
     ABOUT_ANY_GAME "A tree or a board game becomes tree, json or efg, or in any other format "
                    "its reduced table. A table becomes csv, json, nfg, markdown or latex.",
     "  saddle convert 'tree:[[3,5],[2,9]]' --format efg\n"
     "  saddle convert entry.efg --out entry.tree\n"
     "  saddle convert entry.tree --format markdown\n"
     "  saddle convert payoffs.csv --out payoffs.nfg\n"
     "  saddle convert tictactoe --depth 2 --up-to-symmetry --format json\n"},
    {"games", "With a NAME, it describes just that game.",
     "  saddle games\n"
     "  saddle games othello\n"},
};

command_guide guide_to(const char *command) {
    for (size_t i = 0; i < sizeof guides / sizeof *guides; i++)
        if (strcmp(guides[i].command, command) == 0)
            return guides[i];
    return (command_guide){command, "", ""};
}

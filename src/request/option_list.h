/* Every option, declared once: its constant, its type and field in `settings`, how its value is
 * read, its group, and then the members of a saddle_option from the name to the default.
 * Whoever includes this defines X. */

// clang-format off
X(POSITION, const char *, position, TEXT, GAME, "position", "TEXT",
  "start here: moves, a board, or a file that has them, in the game's notation")
X(MOVES, const char *, moves, TEXT, GAME, "moves", "\"A B C\"", "play these moves first")
X(AS, saddle_kind, kind, CHOICE(kinds), GAME, "as", "KIND",
  "what a file holds, if that is unclear: tree, matrix or lua")
X(COMMA, saddle_comma, comma, CHOICE(commas), GAME, "comma", "MEANING",
  "in a table's 3,500: pair, decimal, thousands or separator")
X(LAYOUT, unsigned, layout, CHOICES(layouts), GAME, "layout", "FACTS",
  "what a table has, if that is unclear: header, row-labels, margins (or each with no- before "
  "it), one-table, two-tables, fractions, slash-pairs or accounting, with commas between")
X(ROOT, saddle_root, root, CHOICE(roots), GAME, "root", "SIDE",
  "who moves first in a tree: max or min", "max")
X(COMPILE, saddle_compile, compile, CHOICE(compilings), GAME, "compile", "WHEN",
  "turn rules in Lua into machine code: auto, off, or on to wait for that and fail without it",
  "auto")
X(BATCH, const char *, batch, FILE_NAME, GAME, "batch", "FILE",
  "take a position a line, or games in PGN or GGF; - is standard input")

X(ALL_MOVES, bool, all_moves, SWITCH, JOB, "all-moves", NULL,
  "give the value of every move on a board")
X(OUTCOME, bool, outcome, SWITCH, JOB, "outcome", NULL,
  "only win, draw or loss, which is often quicker")
X(ALL, bool, all, SWITCH, JOB, "all", NULL,
  "cut no list short: every extreme equilibrium, a tree's whole strategy, or every feature")
X(ONE, bool, one, SWITCH, JOB, "one", NULL, "find just one equilibrium")
X(APPROXIMATE, bool, approximate, SWITCH, JOB, "approximate", NULL,
  "find one equilibrium in floating point")
X(CONCEPT, saddle_concept, solution_concept, CHOICE(concepts), JOB, "concept", "NAME",
  "nash, subgame-perfect, sequential, logit, correlated or commitment")
X(GAP, double, gap, REAL, JOB, "gap", "X",
  "stop once the players together could gain at most X by deviating; 0 insists on an exact answer",
  "exact if that is quick")
X(STRATEGY, const char *, strategy, FILE_NAME, JOB, "strategy", "FILE",
  "one that solve saved as .csv or .json, to play by, or to test against best responses")
X(DOMINANCE, saddle_survey, dominance, CHOICE(dominances), JOB, "dominance", "KIND",
  "remove dominated strategies in a table: strict or weak; or none, to save the time")
X(PROFILE, const char *, profile, TEXT, JOB, "profile", "\"A; B\"",
  "test whether these strategies are an equilibrium: \"1/2, 1/2; left\", what solve prints, or a file of that")
X(TOLERANCE, double, tolerance, REAL, JOB, "tolerance", "X",
  "in testing strategies, a gain of up to X counts as none", "what their rounding explains")
X(ALGORITHM, saddle_algorithm, algorithm, CHOICE(algorithms), JOB, "algorithm", "NAME",
  "alphabeta, minimax (with chance, expectiminimax) or backward")
X(DEPTH, int, depth, INTEGER(FROM_0), JOB, "depth", "N",
  "look so many plies ahead; a ply is one player's move")
X(NODES, uint64_t, nodes, INTEGER(COUNT), JOB, "nodes", "N",
  "look at no more than so many positions; also 50k, 2M")
X(LEVEL, int, level, INTEGER(LEVEL), JOB, "level", "N",
  "play at a strength from 1 to 10", "in full")
X(SIDE, const char *, side, TEXT, JOB, "side", "SIDE",
  "yours: first, second, a number, a name or all", "to move")
X(FIRST, const char *, first, TEXT, JOB, "first", "SPEC",
  "the player to rate: random, or any of level=3, depth=4, nodes=50k, time=1s, clock=2s+20ms, "
  "weights=FILE, strategy=FILE and without=TECHNIQUE, with commas between")
X(SECOND, const char *, second, TEXT, JOB, "second", "SPEC", "its rival, in the same form")
X(GAMES, int, games, INTEGER(FROM_1), JOB, "games", "N", "how many games to play")
X(OPENING, int, opening, INTEGER(FROM_0), JOB, "opening", "N",
  "random plies to open each round", "enough to vary")
X(SPRT, const char *, sprt, TEXT, JOB, "sprt", "LOW,HIGH",
  "stop once one of these leads in Elo is accepted")
X(WEIGHTS, const char *, weights, FILE_NAME, JOB, "weights", "FILE",
  "a network or the features' weights; or features or network, for the game's own")
X(DATA, const char *, data, FILE_NAME, JOB, "data", "FILE",
  "learn from a position and its result on each line; given a number of games, from self-play too")
X(VALIDATE, const char *, validate, FILE_NAME, JOB, "validate", "FILE",
  "judge by these lines", "a tenth of the data")
X(LABELS, saddle_labels, labels, CHOICE(labellings), JOB, "labels", "KIND",
  "what a result is: first (the first player's payoff), mover (the mover's score) or points (1, "
  "0.5 or 0)")
X(SKIP_BAD, bool, skip_bad, SWITCH, JOB, "skip-bad", NULL,
  "go on without the lines that cannot be read")
X(ROUNDS, uint64_t, rounds, INTEGER(COUNT), JOB, "rounds", "N", "how many times to play", "100k")
X(NOISE, double, noise, REAL, JOB, "noise", "SD",
  "add a normal error of this standard deviation to each reward")
X(METHOD, saddle_learning, method, CHOICE(methods), JOB, "method", "NAME",
  "ucb, exp3, regret-matching or fictitious-play")
X(DISTINCT, bool, distinct, SWITCH, JOB, "distinct", NULL, "count positions, not move sequences")
X(SYMMETRY, bool, up_to_symmetry, SWITCH, JOB, "up-to-symmetry", NULL,
  "take symmetric positions as one")
X(RIGHT_TO_LEFT, bool, right_to_left, SWITCH, JOB, "right-to-left", NULL,
  "search the last move first")
X(STRICT_CUTS, bool, strict_cuts, SWITCH, JOB, "strict-cuts", NULL,
  "cut when alpha > beta, not alpha >= beta")
X(FAIL_HARD, bool, fail_hard, SWITCH, JOB, "fail-hard", NULL, "return no value outside the window")
X(BOUNDS, const char *, bounds, TEXT, JOB, "bounds", "LOW,HIGH",
  "the range of payoffs, or none, for pruning at chance nodes")

X(COUNT_OF, int, count, INTEGER(FROM_1), COURSE, "count", "N", "how many exercises on a sheet", "1")
X(SIZE, const char *, size, TEXT, COURSE, "size", "A,B",
  "a tree's branching and depth, or a table's rows and columns", "small enough to work by hand")
X(CUTS, int, cuts, INTEGER(FROM_0), COURSE, "cuts", "N", "how many branches alpha-beta cuts",
  "two or more")
X(DEEP_CUT, bool, deep_cut, SWITCH, COURSE, "deep-cut", NULL,
  "one cut rests on a bound from above the node's parent")
X(TITLE, const char *, title, TEXT, COURSE, "title", "TEXT", "the heading of each sheet")
X(STUDENTS, const char *, students, FILE_NAME, COURSE, "students", "FILE",
  "make a different sheet for each name in that file, or for so many students")
X(KEY, const char *, key, FILE_NAME, COURSE, "key", "FILE",
  "also write the answers and the seed there, as .txt, .json, .html or .tex")
X(ANSWER, const char *, answer, FILE_NAME, COURSE, "answer", "FILE",
  "JSON, lines such as 'value: 5', or a spreadsheet with a row for each student; or that text itself")

X(STORE, const char *, store, FILE_NAME, STORE, "store", "FILE",
  "proofs to go on from, or play by; solve adds to them")
X(BOOK_DEPTH, int, book_depth, INTEGER(FROM_0), STORE, "book-depth", "N",
  "first prove and store every position within N plies")
X(JOB_TIME, double, job_seconds, DURATION, STORE, "job-time", "2s",
  "split a job that runs so long", "2s")
X(JOB_LOG, const char *, job_log, FILE_NAME, STORE, "job-log", "FILE",
  "list the jobs there as CSV, with their times")

X(TIME, double, seconds, DURATION, LIMITS, "time", "2s",
  "the time limit, for each position or move where there are several; also 100ms, 5m, 1h")
X(MEMORY, size_t, memory, SIZE, LIMITS, "memory", "256M",
  "the most memory for a board game's positions, or for a tree or a table",
  "256M for a board game, 1G to unroll one, else no limit")
X(THREADS, int, threads, INTEGER(THREADS), LIMITS, "threads", "N",
  "threads for a search, a match or a large table, or all", "1")
X(SEED, uint64_t, seed, INTEGER(SEED), LIMITS, "seed", "N",
  "for random choices: among equal moves, of dice, of a random-tree",
  "0, or a fresh one for play, a level or an exercise")

X(JSON, bool, json, SWITCH, OUTPUT, "json", NULL, "print JSON")
X(FORMAT, saddle_format, format, CHOICE(formats), OUTPUT, "format", "NAME",
  "the form of the result")
X(OUT, const char *, out, FILE_NAME, OUTPUT, "out", "FILE",
  "write the result there, in the format that its name ends with; or what was learned")
X(LEVELS, int, levels, INTEGER(FROM_1), OUTPUT, "levels", "N", "show only the top of the tree")
X(BLANK, bool, blank, SWITCH, OUTPUT, "blank", NULL, "leave out the answers, for an exercise")
X(STEP, int, step, INTEGER(STEP), OUTPUT, "step", "N",
  "draw the tree as it stands after that step, or all for a picture of each")
X(FRAGMENT, bool, fragment, SWITCH, OUTPUT, "fragment", NULL,
  "write LaTeX to input into a document of your own, which needs the package tikz")
X(MATH, bool, math, SWITCH, OUTPUT, "math", NULL, "in LaTeX, set labels such as a_1 as mathematics")
X(PGN, const char *, pgn, FILE_NAME, OUTPUT, "pgn", "FILE",
  "also add the games of chess to that file")
X(CURVE, const char *, curve, FILE_NAME, OUTPUT, "curve", "FILE",
  "also draw the learning curve there, how the gap fell, or the logit path, as SVG")
// clang-format on

#ifndef SADDLE_TESTS_TAKE_AWAY_H
#define SADDLE_TESTS_TAKE_AWAY_H

/* Players take one stick or two, and who takes the last wins. What follows it begins on line 6. */
#define TAKE_AWAY(count)                                                                           \
    "function start() return {n = " count ", p = 1} end\n"                                         \
    "function turn(s) return s.n > 0 and s.p or nil end\n"                                         \
    "function moves(s) return s.n > 1 and {1, 2} or {1} end\n"                                     \
    "function play(s, m) s.n, s.p = s.n - m, 3 - s.p end\n"                                        \
    "function winner(s) return 3 - s.p end\n"

#endif

/* A script means what it means in Lua, and means it in every run. */
#include "support/program.h"

#define solved(script) output_of(saddle_script(script, "solve", "--json"), 0)

/* One move, after which the margin is `s.result`. */
#define ONE_MOVE                                                                                   \
    "function turn(s) return not s.result and 1 or nil end function moves() return {1} end "       \
    "function margin(s) return s.result end start = {}\n"

static void require_values(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        char expected[64];
        snprintf(expected, sizeof expected, "{'value': '%s', 'proven': true}", cases[i][1]);
        require_json(solved(cases[i][0]), expected);
        require_json(output_of(saddle_script(cases[i][0], "solve", "--threads", "2", "--json"), 0),
                     expected);
        require_json(output_of(saddle_script(cases[i][0], "check", "--games", "5", "--json"), 0),
                     "{'ok': true}");
    }
}

TEST(tables_keep_their_identity) {
    static const char *const cases[][2] = {
        {ONE_MOVE "start = {hand = {{v = 1}, {v = 1}}} function moves(s) return s.hand end\n"
                  "function play(s, card) s.result = s.hand[2] == card and 2 or 0 end",
         "2"},
        {ONE_MOVE "local UP, DOWN = {}, {} function moves() return {DOWN, UP} end\n"
                  "function play(s, m) s.result = m == UP and 1 or 0 end",
         "1"},
        {ONE_MOVE "start = {pawn = {x = 0}} function moves(s) return {{piece = s.pawn}} end\n"
                  "function play(s, m) m.piece.x = 3 s.result = s.pawn.x end",
         "3"},
        {ONE_MOVE "function start() local a = {gold = 0} return {ann = a, current = a} end\n"
                  "function play(s) s.current.gold = 5 s.result = s.ann.gold end",
         "5"},
        {ONE_MOVE
         "function start() local ring = {} for i = 1, 400 do ring[i] = {i = i} end\n"
         "for i = 1, 400 do ring[i].next = ring[i % 400 + 1] end return {at = ring[400]} end\n"
         "function play(s) s.result = s.at.next.next.i end",
         "2"},
        {ONE_MOVE "local function double(n) return 2 * n end start = {rule = double}\n"
                  "function moves() return {{apply = double, to = 4}} end\n"
                  "function play(s, m) s.result = m.apply == s.rule and m.apply(m.to) or 0 end",
         "8"},
        /* An object made of closures, and one of a class that sets itself up when first used. */
        {ONE_MOVE "function start() local self = {n = 1} function self.grow() self.n = self.n * 7 "
                  "end return self end function play(s) s.grow() s.result = s.n end",
         "7"},
        {ONE_MOVE "local Pile = {size = 6} function Pile:new() self.__index = self return "
                  "setmetatable({}, self) end start = {pile = Pile:new()}\n"
                  "function play(s) s.result = s.pile.size + Pile:new().size end",
         "12"},
        /* `moves` may try something and put it back, even as a copy. */
        {ONE_MOVE
         "start = {hand = {{v = 1}}} function moves(s) s.hand = {{v = s.hand[1].v}} return "
         "s.hand end function play(s, m) s.result = m == s.hand[1] and 5 or 0 end",
         "5"},
        {ONE_MOVE "board = {0} function start() return {board = board} end\n"
                  "function moves(s) s.board[1] = 1 s.board[1] = 0 return {2, 3} end\n"
                  "function play(s, m) s.board[1] = s.board[1] + m s.result = board[1] end",
         "3"},
        /* Classes that are first used during play. */
        {ONE_MOVE
         "local Piece = {value = 3} function Piece:new(o) self.__index = self return "
         "setmetatable(o, self) end local Pawn = setmetatable({}, Piece)\n"
         "function play(s) Piece:new({}) s.pawn, s.result = Pawn:new({}), 0 end\n"
         "function margin(s) return s.pawn and getmetatable(s.pawn).__index == Pawn and 3 end",
         "3"},
        {ONE_MOVE "function play(s) local step, t, first = pairs({a = 1, b = 2}) step(t, first)\n"
                  "s.result = 0 for _, v in step, t, first do s.result = s.result + v end end",
         "3"},
        {ONE_MOVE
         "function moves() return setmetatable({}, {__len = function() return 3 end, "
         "__index = function(_, i) return 2 * i end}) end function play(s, m) s.result = m end",
         "6"},
        /* `start` may set things up, and a pattern for the first state stays as it was. */
        {ONE_MOVE "local prize function start() prize = 4 return {} end\n"
                  "function play(s) s.result = prize end",
         "4"},
        {ONE_MOVE "start = {pile = {7}} function play(s) s.pile[1] = 2 "
                  "s.result = start.pile[1] - s.pile[1] end",
         "5"},
        {ONE_MOVE "local pool = {{}, {}} function moves(s) pool[1].n, pool[2].n = 3, 9 return pool "
                  "end function play(s, m) s.result = m.n end",
         "9"},
        {ONE_MOVE "start = {half = 4 / 2, zero = -0.0} function play(s) s.result = "
                  "#tostring(s.half) + (1 / s.zero < 0 and 10 or 0) end",
         "13"},
    };
    require_values(cases, SADDLE_LENGTH(cases));
}

TEST(constants_behave_as_any_table_does) {
    require_json(
        solved(
            ONE_MOVE
            "local list, gaps = {3, 1, 2, name = 'x'}, {1, nil, 3}\n"
            "local meta = {__call = function(t, n) return t.n + n end, __len = function() "
            "return 9 end, __eq = function() return true end, __newindex = function(t, k, v) "
            "rawset(t, k, 2 * v) end, __tostring = function() return 'it' end}\n"
            "local object = setmetatable({n = 1}, meta)\n"
            "local hidden = setmetatable({}, {__metatable = 'no', __index = list})\n"
            "function play(s)\n"
            "  assert(#list == 3 and #gaps == 3 and rawlen(list) == 3 and next(list) == 1)\n"
            "  assert(table.concat(list) == '312' and select('#', table.unpack(list)) == 3)\n"
            "  assert(rawget(list, 'name') == 'x' and getmetatable(list) == nil)\n"
            "  assert(object(2) == 3 and #object == 9 and object == {} and rawlen(object) == 0)\n"
            "  assert(getmetatable(object) == meta and tostring(object) == 'it')\n"
            "  assert(getmetatable(hidden) == 'no' and hidden[1] == 3 and not next(hidden))\n"
            "  object.m = 2 assert(object.m == 4) object.m = nil\n"
            "  table.sort(list) for k in pairs(list) do list[k] = list[k] end\n"
            "  s.result = list[3] list[1], list[2], list[3] = 3, 1, 2\n"
            "end"),
        "{'value': '3'}");
}

TEST(what_play_returns_is_never_guessed) {
    static const char *const cases[][2] = {
        {ONE_MOVE
         "start = {board = {0}, pending = {1}}\n"
         "function play(s) s.board[1] = 6 return {board = s.board, result = s.board[1]} end",
         "6"},
        {ONE_MOVE "start = {{result = 2}, {result = 4}} function moves() return {1, 2} end\n"
                  "function play(s, m) return s[m] end",
         "4"},
    };
    require_values(cases, SADDLE_LENGTH(cases));
    static const char *const doubtful[] = {
        ONE_MOVE "start = {pile = {{v = 3}}} function play(s) s.result = 3 return "
                 "table.remove(s.pile) end",
        ONE_MOVE "function play(s) s.result = 3 return {captured = 1} end",
        ONE_MOVE "start = {n = 0} function play(s) s.n, s.result = 1, 3 return {result = 0} end",
        ONE_MOVE
        "function moves() return {{result = 0}} end function play(s, m) s.result, s.n = 3, "
        "1 return m end",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(doubtful); i++)
        require_refusal(saddle_script(doubtful[i], "solve", "--json"),
                        "input:2: play changed the state, and returned a table that is unlike it");
}

TEST(only_play_may_change_the_state) {
    require_refusal(saddle_script(ONE_MOVE "start = {2, 1} function moves(s) table.sort(s) return "
                                           "{1} end function play(s, m) s.result = s[m] end",
                                  "solve", "--json"),
                    "input:2: moves changed the state");
}

TEST(a_list_with_gaps_has_no_length) {
    require_refusal(saddle_script(ONE_MOVE "start = {hand = {1, nil, 3}}\n"
                                           "function play(s) s.result = #s.hand end",
                                  "solve", "--json"),
                    "input:3: this list has gaps");
    require_json(solved(ONE_MOVE "start = {hand = {1, nil, 3}, cells = {[5] = 1}}\n"
                                 "function play(s) assert(not getmetatable(s.cells)) s.hand[2] = 2 "
                                 "table.insert(s.hand, 4) s.result = #s.hand end"),
                 "{'value': '4'}");
}

TEST(different_moves_have_different_names) {
    static const char *const cases[][3] = {
        {"{{{1, 2}, {3}}, {{1}, {2, 3}}}", "[1-2]-[3]", "[1]-[2-3]"},
        {"{{x = 1}, {y = 1}}", "x=1", "y=1"},
        {"{s[1], s[2]}", "5", "5@2"},
        {"{2, '2'}", "2", "2@2"},
        {"{{1, 2}, {row = 3, column = 2}}", "1-2", "2-3"},
        {"{{s[1], s}, {s[2], s}}", "5-5-5", "5-5-5@2"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        char script[512];
        snprintf(script, sizeof script,
                 ONE_MOVE "start = {{5}, {5}} function moves(s) return %s end\n"
                          "function play(s, m) s.result = 0 end",
                 cases[i][0]);
        json_t *moves = parse_and_free(
            strdup(output_of(saddle_script(script, "solve", "--all-moves", "--json"), 0)));
        for (size_t place = 0; place < 2; place++) {
            json_t *move = json_array_get(json_object_get(moves, "moves"), place);
            assert_string_equal(json_string_value(json_object_get(move, "move")),
                                cases[i][1 + place]);
            output_of(saddle_script(script, "solve", "--moves", cases[i][1 + place]), 0);
        }
        json_decref(moves);
    }
}

TEST(equal_numbers_make_one_position) {
    require_json(output_of(saddle_script(ONE_MOVE "function moves() return {1, 2, 3} end\n"
                                                  "function play(s, m) s.result, s.list = "
                                                  "({0, 0.0, -0.0})[m], {m == 1 and 2 or 2.0} end",
                                         "count", "--distinct", "--depth", "1", "--json"),
                           0),
                 "{'leaves': 1}");
}

TEST(runs_repeat_exactly) {
    static const char script[] =
        "local list = {} for i = 1, 2000 do\n"
        "  list[i] = {id = i, key = i == 1 and 0 or i == 1000 and 1 or i == 2000 and 2 or 9 + i % "
        "7}\n"
        "end table.sort(list, function(a, b) return a.key < b.key end)\n"
        "for i = 2, #list do local a, b = list[i - 1], list[i]\n"
        "  assert(a.key < b.key or a.key == b.key and a.id < b.id) end\n"
        "local set, order = {[math.maxinteger] = 'z', [math.maxinteger - 1] = 'y'}, ''\n"
        "for i, key in ipairs({'b', 'a\\0b', 'a\\0a', {}, {}, function() end, true}) do set[key] = "
        "i end\n"
        "for key, value in next, set do order = order .. value set[key] = nil end\n"
        "print(order, next(set), list[1], ('%s'):format(list[1]) == tostring(list[1]))\n"
        "properties = {}";
    char *first = strdup(saddle_script(script, "classify", "--json")->err);
    require_text(first, "yz3214567\tnil\ttable: 0x");
    require_text(first, "true\n");
    assert_string_equal(saddle_script(script, "classify", "--json")->err, first);
    free(first);
    require_refusal(saddle_script(ONE_MOVE "function play(s) s.result, s.id = 1, tostring(s) end",
                                  "solve", "--json"),
                    "input:2: play gave a state that holds a table's address");
}

TEST(hidden_information_is_not_solved_face_up) {
    const char *script =
        ONE_MOVE "function play(s) s.result = 1 end properties = {perfect_information = false}";
    require_refusal(saddle_script(script, "solve", "--json"), "view(state, player)");
}

TEST(a_random_start_is_called_one_deal) {
    const run_result *run =
        saddle_script(ONE_MOVE "function start() return {card = math.random(10)} end\n"
                               "function play(s) s.result = s.card end",
                      "solve", "--seed", "3");
    require_text(output_of(run, 0), "this one deal");
    require_text(run->out, "(seed 3), seen by all");
    require_text(run->out, "outcomes");
    assert_null(strstr(solved(ONE_MOVE "function play(s) s.result = 1 end"), "deal"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_keep_their_identity),
        cmocka_unit_test(constants_behave_as_any_table_does),
        cmocka_unit_test(what_play_returns_is_never_guessed),
        cmocka_unit_test(only_play_may_change_the_state),
        cmocka_unit_test(a_list_with_gaps_has_no_length),
        cmocka_unit_test(different_moves_have_different_names),
        cmocka_unit_test(equal_numbers_make_one_position),
        cmocka_unit_test(runs_repeat_exactly),
        cmocka_unit_test(hidden_information_is_not_solved_face_up),
        cmocka_unit_test(a_random_start_is_called_one_deal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Tables as people type and save them. */
#include "support/tables.h"

typedef struct sample {
    const char *text, *expected;
} sample;

#define PLAIN "[[1, -2], [3, 4]]"
#define WIDE "[[1, -2, 5], [3, 4, 6]]"
#define PAIRS "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]]"
#define HALVES "[[1.5, -2], [3.25, 4]]"
#define NAMED(rows, columns, payoffs)                                                              \
    "{'rows': " rows ", 'columns': " columns ", 'payoffs': " payoffs "}"
#define LABELLED NAMED("['U', 'D']", "['L', 'R']", PLAIN)
#define NUMBERED NAMED("[10, 20]", "[1, 2]", PLAIN)
#define NFG "NFG 1 R \"\" { \"Row\" \"Column\" } "

/* Titles and players' names are left out of the comparison. */
static void require_samples(const sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        require_tables_alike(samples[i].text, samples[i].expected, SADDLE_FORMAT_CSV);
}

TEST(the_plainest_table_has_its_cells_in_order) {
    saddle_matrix *matrix = read_matrix("1,-2,5\n3,4,6\n");
    char *text = matrix_as(matrix, SADDLE_FORMAT_NFG);
    assert_string_equal(
        text,
        "NFG 1 R \"\" { \"Row\" \"Column\" }\n{ 2 3 }\n\"\"\n1 -1  3 -3\n-2 2  4 -4\n5 -5  6 -6\n");
    free(text);
    saddle_matrix_free(matrix);
}

TEST(separators_and_numbers_are_read_however_they_are_saved) {
    static const sample samples[] = {
        {"1,-2\n3,4", PLAIN},
        {"\xef\xbb\xbf"
         "1;-2\r\n\r\n3;4\r\n;\r\n",
         PLAIN},
        {"sep=;\n1;-2\n3;4", PLAIN},
        {"1\t-2\r3\t4\t\t", PLAIN},
        {"  1  −2\n  3   4 \n", PLAIN},
        {" 1 , -2 ,\n+3, 4E+00,", PLAIN},
        {"\"1\",\"-2\"\n\"6/2\",\"4.0\"", PLAIN},
        {",,\n,1,-2\n,3,4", PLAIN},
        {"1 | -2\n3 | 4", PLAIN},
        {"$1,-$2\n3 €,4\xc2\xa0", PLAIN},
        {"# saved by numpy\n1.000e+00 -2.000e+00\n3.000e+00 4.000e+00\n", PLAIN},
        {"2×2 Matrix{Int64}:\n 1  -2\n 3   4", PLAIN},
        {"2//2 -2\n3 8//2", PLAIN},
        {"\"50,5%\",\"20,5%\"", "[[0.505, 0.205]]"},
        {"7", "[[7]]"},
        {"1,2,3", "[[1, 2, 3]]"},
        {"1\n2", "[[1], [2]]"},
        {"1,5;-2\n3,25;4", HALVES},
        {"1,5\t-2\n3,25\t4", HALVES},
        {"\"1,5\",-2\n\"3,25\",4", HALVES},
        {"0,05;1,5\n2,5;3,5", "[[0.05, 1.5], [2.5, 3.5]]"},
        {"1.234,5;2\n3;4", "[[1234.5, 2], [3, 4]]"},
        {"\"1,234.5\",2\n\"1,000,000\",4", "[[1234.5, 2], [1e6, 4]]"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(pairs_are_read_however_they_are_typed) {
    static const sample samples[] = {
        {"\"3,3\",\"0,5\"\n\"5,0\",\"1,1\"", PAIRS},
        {"(3,3),(0,5)\n(5, 0), (1, 1)", PAIRS},
        {"3,3\t0,5\n5,0\t1,1", PAIRS},
        {"3,3 0,5\n5,0 1,1", PAIRS},
        {"3, 3   0, 5\n5, 0   1, 1", PAIRS},
        {"(3, 3) (0, 5)\n(5 0) (1,1)", PAIRS},
        {"(3,3);(0,5)\n(5,0);(1,1)", PAIRS},
        {"3, 3;0, 5\n5, 0;1, 1", PAIRS},
        {"(3;3);(0;5)\n\"5;0\";(1;1)", PAIRS},
        {"-1,-1;-3,0\n0,-3;-2,-2", "[[(-1,-1), (-3,0)], [(0,-3), (-2,-2)]]"},
        {"\"(1,5; 2)\";\"(0; 0,5)\"", "[[(1.5, 2), (0, 0.5)]]"},
        {"| **3, 3** | 0, 5 |\n|---|---|\n| $(5, 0)$ | 1,1 |", PAIRS},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(labels_and_titles_are_told_from_payoffs) {
    static const sample samples[] = {
        {",L,R\nU,1,-2\nD,3,4", LABELLED},
        {"Strategy,L,R\nU,1,-2\nD,3,4", LABELLED},
        {"L,R\nU,1,-2\nD,3,4", LABELLED},
        {"A game,,\n,,\n,L,R\nU,1,-2\n\nD,3,4\n\nSource: a textbook", LABELLED},
        {"Rock, paper, scissors\n,L,R\nU,1,-2\nD,3,4", LABELLED},
        {"Year,2024,3\n,L,R\nU,1,-2\nD,3,4", LABELLED},
        {"Table 1: payoffs, in euros\nby round\n;L;R\nU;1;-2\nD;3;4", LABELLED},
        {",,Bob\n,,L,R\nAnn,U,1,-2\n,D,3,4", LABELLED},
        {"Exercise 2\n\n   L  R\nU  1 -2\nD  3  4", LABELLED},
        {",L,R,Row min\nU,1,-2,-2\nD,3,4,3\nColumn max,3,4", LABELLED},
        {",L,R\nU,1,2\nD,3,4\nSummer,4,6",
         NAMED("['U', 'D', 'Summer']", "['L', 'R']", "[[1, 2], [3, 4], [4, 6]]")},
        {"```csv\n,L,R\nU,1,-2\nD,3,4\n```", LABELLED},
        {"```json\n// a note\n" LABELLED "\n```", LABELLED},
        {",L\nQ1 &amp; Q2\tx,1", NAMED("['Q1 &amp; Q2\tx']", "['L']", "[[1]]")},
        {"Game\nU   1 -2\nD   3  4", NAMED("['U', 'D']", "[]", PLAIN)},
        {"   Go up  Go on\nStay in  1 -2\nTalk  3  4",
         NAMED("['Stay in', 'Talk']", "['Go up', 'Go on']", PLAIN)},
        {"\"L\" \"R\"\n\"1\" 1 -2\n\"2\" 3 4", NAMED("[1, 2]", "['L', 'R']", PLAIN)},
        {"Unnamed: 0,1,2\n10,1,-2\n20,3,4", NUMBERED},
        {"Strategy,L,R\n10,1,-2\n20,3,4", NAMED("[10, 20]", "['L', 'R']", PLAIN)},
        {",L,R\nU,3;3,0;5\nD,5;0,1;1", NAMED("['U', 'D']", "['L', 'R']", PAIRS)},
        {"L R\nU 1 -2\nD 3 4", LABELLED},
        {"# Game\nSome words.\n\n| | L | R |\n|:--|--:|--:|\n| **U** | 1 | -2 |\n| **D** | 3 | 4 |",
         LABELLED},
        {"+---+---+----+\n|   | L | R  |\n+---+---+----+\n| U | 1 | -2 |\n| D | 3 | 4  "
         "|\n+---+---+----+",
         LABELLED},
        {",1,2\n10,1,-2\n20,3,4", NUMBERED},
        {"Prices\n\t1\t2\n10\t1\t-2\n20\t3\t4", NUMBERED},
        {"Ann \\ Bob,1,2\n10,1,-2\n20,3,4", NUMBERED},
        {"    1  2\n10  1 -2\n20  3  4", NUMBERED},
        {"Price,1,2\n10,(3,3),(0,5)\n20,(5,0),(1,1)", NAMED("[10, 20]", "[1, 2]", PAIRS)},
        {"U,1,-2\nD,3,4", NAMED("['U', 'D']", "[]", PLAIN)},
        {"L,R\n1,-2\n3,4", NAMED("[]", "['L', 'R']", PLAIN)},
        {"Penalty kick\n1 -2 5\n3 4 6", WIDE},
        {"Round 2\n1,-2,5\n3,4,6", WIDE},
        {"             Go left  Go right\nStay silent        1        -2\nTalk               3     "
         "    4",
         NAMED("['Stay silent', 'Talk']", "['Go left', 'Go right']", PLAIN)},
        {"Plan 1  1  -2\nPlan 2  3  4", NAMED("['Plan 1', 'Plan 2']", "[]", PLAIN)},
        {",\"a, b\",\"say \"\"hi\"\"\"\n[0 1),1,-2\nПривет,3,4",
         NAMED("['[0 1)', 'Привет']", "['a, b', 'say \"hi\"']", PLAIN)},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
    saddle_matrix *matrix = read_matrix("A game\n,,Bob\n,,L,R\nAnn,U,1,-2\n,D,3,4");
    assert_string_equal(matrix->title, "A game");
    assert_string_equal(matrix->players[0].name, "Ann");
    assert_string_equal(matrix->players[1].name, "Bob");
    saddle_matrix_free(matrix);
}

TEST(literals_and_gambits_format_are_read) {
    static const sample samples[] = {
        {"import numpy as np\nA = np.array([[1, -2],  # up\n  [3, 4],], dtype=np.float64)\n",
         "1,-2\n3,4"},
        {"array([[ 1., -2.],\n       [ 3.,  4.]])", PLAIN},
        {"[[ 1 -2]\n [ 3  4]]", PLAIN},
        {"((1, -2), (3, 4))", PLAIN},
        {"[(1, -2), (3, 4)]", PLAIN},
        {"A = [1 -2; 3 4];", PLAIN},
        {"Rational{Int}[1 -4//2\n 3 4]", PLAIN},
        {"[1, -2; 3, 4]", PLAIN},
        {"[[Fraction(2, 2), '-2'], [\"6/2\", 4]]", PLAIN},
        {"[(3,3) (0,5); (5,0) (1,1)]", PAIRS},
        {"B = [3 5; 0 1]\nA = [3 0; 5 1]", PAIRS},
        {"[3 0; 5 1], [3 5; 0 1]", PAIRS},
        {"[[3,0],[5,1]],[[3,5],[0,1]]", PAIRS},
        {"[[[3,3],[0,5]],[[5,0],[1,1]]]", PAIRS},
        {"A = [[3,0],[5,1]]\nB = np.array([[3,5],[0,1]])", PAIRS},
        {"{\"B\": [[3,5],[0,1]], \"A\": [[3,0],[5,1]]}", PAIRS},
        {NFG "{ 2 2 } 3 3 5 0 0 5 1 1", PAIRS},
        {"NFG\n1\nD\"\"{\"\"\"\"}{2 2}\"a \\\"comment\\\"\"{{\"\"3,3,}{\"\"5 0}{\"\"0,5}{\"\"1 "
         "1}}1 2 3 4",
         PAIRS},
        {NFG "{ { \"U\" \"D\" } { \"L\" \"R\" } } 1 -1 3 -3 -2 2 4 -4", LABELLED},
        {NFG "{ 1 2 } { { \"\" .5 1e2 } } 0 1", "[[(0, 0), (0.5, 100)]]"},
    };
    require_samples(samples, SADDLE_LENGTH(samples));
}

TEST(a_fault_is_named_with_its_place) {
    static const sample faults[] = {
        {"\n", "sample is empty"},
        {",\n", "has no payoffs"},
        {"1,2,3\n4,5\n6,7,8", "row 2, column 3: the cell is empty or missing"},
        {"1,2,3\n4,5", "row 2, column 3"},
        {"1,2\n3,4,5\n6,7", "row 2, column 3: the cell is one too many"},
        {"1 2\n3 4 5\n6 7 8", "row 1, column 3"},
        {",L,R\nU,1\nD,3,4", "row 2, column 3"},
        {",L,R\nU,1,2\nD,3,", "row 3, column 3"},
        {",L,R\nU,1,2\nD,,", "row 3, column 2"},
        {",L,R\nU,,\nD,3,4", "row 2, column 2"},
        {",L,R\nU,,2\nD,3,4", "row 2, column 2: the cell is empty"},
        {"1,2\n,4", "row 2, column 1: the cell is empty"},
        {"1,,3\n4,5,6", "row 1, column 2: the cell is empty"},
        {"1,x\n3,4", "row 1, column 2: 'x' is not a number"},
        {"1,2\n3,10**6", "row 2, column 2: '10**6' is not a number"},
        {"1,2\n3,1€50", "row 2, column 2: '1€50' is not a number"},
        {"1,2\n3,(5)", "row 2, column 2: '(5)' is not a payoff; if it is a loss"},
        {"1,2\n3,5-", "row 2, column 2: '5-' is not a payoff; if it is a loss"},
        {"x,2\n3,4", "row 1, column 1: 'x' is not a number"},
        {"A,B\n1,2\nx,4", "row 3, column 1: 'x' is not a number"},
        {"T\n\n,L,R\nU,1,2\nD,3,NaN", "row 5, column 3: 'NaN'"},
        {",L,R\nU,x,y\nD,3,4", "row 2, column 2: 'x'"},
        {"S,L,R\nU,x,y\nD,3,4", "row 2, column 2: 'x'"},
        {"S,L,C,R\nU,1,2,\nD,3,4,", "the header does not fit"},
        {",L,R\nU,1,2\nD,3,4\nTotal,4,6", "row 4, column 1: this row is the total"},
        {",L,R,Min\nU,1,2,1\nD,3,4,3", "row 1, column 4: this column is the minimum"},
        {",L,R\nU,1 1/2,3\nD,2,4", "row 2, column 2: '1 1/2'"},
        {"U,NA,NA\nM,1,2\nD,3,4", "row 1, column 2: 'NA'"},
        {"S,L,R\nU,,\nM,1,2\nD,3,4", "row 2, column 2"},
        {",L,R\nU,1,2\n\nM,1O,2O", "row 4, column 2: '1O'"},
        {",L,R\nU,1,2\n\n,L,R\nU,3,4", "a second table begins"},
        {"Bid 1 3 4\nBid 2 5 6", "begin with the same word"},
        {"[3,3 0,5; 5,0 1,1]", "both by commas and by spaces"},
        {"1 2\n3 four", "row 2, column 2: 'four'"},
        {",L,R\nU,3,3,0,5\nD,5,0,1,1", "write a pair in one cell"},
        {"(1,2),3\n(4,5),(6,7)", "row 1, column 2: '3' is one payoff"},
        {"1,1e999999999", "row 1, column 2: '1e999999999' has an exponent past the limit"},
        {"1,1/0", "divides by zero"},
        {"3,3;0,5\n5,0;1,1", "comma=decimal or comma=pair"},
        {"3,3\t0,5\n5,0\t1", "comma=decimal or comma=pair"},
        {"\"1,500\",2\n3,4", "comma=decimal or comma=thousands"},
        {"1.234;2,5\n3;4", "'1.234' could be"},
        {",caf\xe9\nU,1", "not UTF-8"},
        {"[[1, 2], [3]]", "row 2, column 2 of the table is missing"},
        {"[1 2; 3 4 5]", "row 2, column 3 of the table is one too many"},
        {"[[1, 2], [3, x]]", "row 2, column 2 of the table is not a number: 'x'"},
        {"[[1,,2]]", "row 1, column 2 of the table is empty"},
        {"[[1, 2], [3, (4, 5)]]", "row 2, column 2 of the table is a list"},
        {"[[(1, 2), 3]]", "row 1, column 2 of the table is a number"},
        {"[[1, 2]", "the text ends"},
        {"[[1, 2-3]]", "row 1, column 2"},
        {"A = 2 * np.array([[1, 2]])", "no arithmetic"},
        {"A = [[1, 2]]\nB = A + 1", "no arithmetic"},
        {"[[1, 2]]\n[[1], [2]]", "of one size"},
        {"{\"payoffs\": [[1, 2]], \"columns\": [\"L\"]}", "1, for the 2 strategies"},
        {"{\"payofs\": [[1]]}", "'payofs' is unknown"},
        {NFG "{ 2 2 } 1 2 3 4 5 6 7", "7 payoffs, where 8 are needed"},
        {NFG "{ 1 1 } 1 2 3", "after the 2 payoffs that are needed"},
        {NFG "{ 1 1 } { { \"\" 1 2 } } 2", "there is no outcome 2"},
        {NFG "{ 2 } 1 2", "the strategies of player 2"},
        {NFG "{ 0 2 }", "no strategies"},
        {NFG "{ 100000 100000 } 1", "past the limit of 50 million"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(faults); i++)
        require_bad_table(faults[i].text, faults[i].expected);
}

TEST(a_plain_table_has_no_note) {
    require_json(output_of(saddle("solve", "matrix:3,3 0,5;5,0 1,1", "--json"), 0),
                 "{'pure_equilibria': [[1, 1]], 'note': null}");
}

TEST(an_option_settles_what_a_comma_means) {
    static const char *const readings[] = {NULL, "[[(1, 500)]]", "[[1.5]]", "[[1500]]"};
    for (saddle_comma comma = SADDLE_COMMA_PAIR; comma <= SADDLE_COMMA_THOUSANDS; comma++) {
        saddle_matrix *typed = try_matrix(";L\nU;1,500", comma, NULL);
        saddle_matrix *clean = read_matrix(readings[comma]);
        require(typed, "meaning %d was refused", comma);
        require_same_payoffs(typed, clean);
        saddle_matrix_free(typed);
        saddle_matrix_free(clean);
    }
}

TEST(awkward_labels_come_back_from_every_format) {
    static const char *const labels[] = {"=1+1", "-x",         "@a",     "'=b",   "a,b;c|d",
                                         "(x",   "say \"hi\"", "*a_b*",  "<b>\\", "-1",
                                         "1 2",  "# 3",        "Привет", "[1]",   "+2"};
    static const saddle_format formats[] = {SADDLE_FORMAT_CSV, SADDLE_FORMAT_MARKDOWN,
                                            SADDLE_FORMAT_NFG, SADDLE_FORMAT_JSON};
    for (size_t i = 0; i < SADDLE_LENGTH(labels) * SADDLE_LENGTH(formats); i++) {
        const char *label = labels[i / SADDLE_LENGTH(formats)];
        saddle_matrix *matrix = random_matrix(2, (slong[]){2, 2}, 9, i % 3 == 0, i);
        for (int k = 0; k < 4; k++)
            saddle_matrix_set_label(matrix, k / 2, k % 2, label);
        char *text = matrix_as(matrix, formats[i % SADDLE_LENGTH(formats)]);
        saddle_matrix *again = read_matrix(text);
        for (size_t k = 0; k < 4; k++)
            require(strcmp(saddle_matrix_label(again, (int)k / 2, k % 2), label) == 0,
                    "%s was lost from\n%s", label, text);
        require_same_payoffs(matrix, again);
        free(text);
        saddle_matrix_free(matrix);
        saddle_matrix_free(again);
    }
}

TEST(a_formula_stays_text_in_a_spreadsheet) {
    saddle_matrix *matrix = read_matrix(",=1+1,\"@a,b\"\n-2+3,1,-2\n-1,3,4");
    char *text = matrix_as(matrix, SADDLE_FORMAT_CSV);
    assert_string_equal(text, ",'=1+1,\"'@a,b\"\n'-2+3,1,-2\n-1,3,4\n");
    free(text);
    saddle_matrix_free(matrix);
}

TEST(labels_like_the_halves_of_a_pair_stay_apart_in_csv) {
    saddle_matrix *matrix = read_matrix("| | (4 | 2) |\n| --- | --- | --- |\n| up | 1 | 2 |\n");
    char *text = matrix_as(matrix, SADDLE_FORMAT_CSV);
    saddle_matrix *again = read_matrix(text);
    assert_string_equal(saddle_matrix_label(again, 1, 0), "(4");
    assert_string_equal(saddle_matrix_label(again, 1, 1), "2)");
    require_same_payoffs(matrix, again);
    free(text);
    saddle_matrix_free(matrix);
    saddle_matrix_free(again);
}

TEST(blanks_round_a_label_are_no_part_of_it) {
    saddle_matrix *matrix = read_matrix(
        "{\"payoffs\": [[1, 2], [3, 4]], \"labels\": [[\" x\", \"y\"], [\" \", \"uv\\t \"]]}");
    char *text = matrix_as(matrix, SADDLE_FORMAT_CSV);
    assert_string_equal(text, ",C1,uv\nx,1,2\ny,3,4\n");
    free(text);
    saddle_matrix_free(matrix);
}

TEST(any_number_of_players_makes_the_round_trip) {
    for (int i = 0; i < 8; i++) {
        saddle_matrix *matrix = random_matrix(1 + i / 2, (slong[]){2, 3, 1, 4}, 9, false, 0);
        char *text = matrix_as(matrix, i % 2 ? SADDLE_FORMAT_NFG : SADDLE_FORMAT_JSON);
        saddle_matrix *again = read_matrix(text);
        require_same_payoffs(matrix, again);
        free(text);
        saddle_matrix_free(matrix);
        saddle_matrix_free(again);
    }
}

TEST(the_content_tells_a_tree_from_a_table) {
    static const sample samples[] = {
        {"1,2\n3,4", "linear-program"},
        {"My game\n  L R\nU 1 2\nD 3 4", "linear-program"},
        {"[1 2; 3 4]", "linear-program"},
        {"np.array([[1, 2], [3, 4]])", "linear-program"},
        {"{\"payoffs\": [[1, 2]]}", "linear-program"},
        {PAIRS, "enumeration"},
        {",L\nU,1\nD,3", "linear-program"},
        {"     [,1] [,2]\n[1,]    3   -1\n[2,]   -2    4", "linear-program"},
        {"A = [[3, 0]]\nB = [[3, 5]]", "enumeration"},
        {"[[1, 2], 3]", "minimax"},
        {"[[[3,5],[6,9]],[[1,2],[0,-1]]]", "minimax"},
        {"max(min(1, 2), min(3, 4))", "minimax"},
        {"A\n  B 1\n  C 2", "minimax"},
        {"Chance\n  1/4 3\n  3/4 7", "expectiminimax"},
        {"{\"children\": [[1, 2], [3, 4]]}", "minimax"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++) {
        char method[64];
        snprintf(method, sizeof method, "{'method': '%s'}", samples[i].expected);
        require_json(output_of(saddle_reading(samples[i].text, "classify", "-", "--json"), 0),
                     method);
    }
    require_refusal(saddle_reading(PLAIN, "solve", "-"), "--as tree or --as matrix");
    require_json(output_of(saddle_reading(PLAIN, "solve", "-", "--as", "matrix", "--json"), 0),
                 "{'maximin': '3'}");
}

/* Whatever the damage, the reader gives a table or a message. */
TEST(damaged_text_never_crashes_a_reader) {
    static const char *const texts[] = {
        "T\n,L,\"R,\"\nU,(1,2),\"3,4\"\nD,(5;6),7,8\n",
        "|a\\b|L|\n|-|-|\n|**U**|1,5|\n",
        "  a b\nU 1, 2 (3 4)\n\"D\" 5,6 7,8",
        "A = np.array([[(1,2),[3,4]]])\n[1 2//3; 4 5]",
        "A = [1 2; 3 4]\np = [Player(A), Player(-A')]\ng = NormalFormGame(p)",
        "g = NormalFormGame((2, 2))\ng[1, 2] = [3, 2]; g[2, 1] = 1, 7",
        "1×2 Player{2}:\n 1 2\n2×1 Player{2}:\n 3\n 4",
        "2 2\n\n3 0\n5 1\n\n3/3 (5)\n- 1",
        "id,L,R,Total\n1,1,000, 2,500\n2,$(3),-,4\nq,0.5,0.5",
        "{\"labels\": [[\"a\"], [1]], \"players\": [\"x\", \"y\"], \"A\": [[1]]}",
        (NFG "{ { \"a\" } { \"b\" \"c\" } } \"\" { { \"\" 1, 2 } } 1 0")};
    uint64_t seed = 0;
    for (int trial = 0; trial < BY_LEVEL(3000, 20000, 20000); trial++) {
        char text[128];
        size_t length =
            (size_t)snprintf(text, sizeof text, "%s", texts[trial % (int)SADDLE_LENGTH(texts)]);
        for (int changes = 1 + random_below(&seed, 5); changes > 0; changes--)
            text[random_next(&seed) % length] = ",;|\t\n \"()[]{}\\*#-1x"[random_below(&seed, 19)];
        text[trial % 5 ? length : 1 + random_next(&seed) % length] = '\0';
        saddle_error error = {""};
        saddle_matrix *matrix = try_matrix(text, SADDLE_COMMA_AUTOMATIC, &error);
        require(!matrix != !*error.message, "no table and no message for\n%s", text);
        saddle_matrix_free(matrix);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plainest_table_has_its_cells_in_order),
        cmocka_unit_test(separators_and_numbers_are_read_however_they_are_saved),
        cmocka_unit_test(pairs_are_read_however_they_are_typed),
        cmocka_unit_test(labels_and_titles_are_told_from_payoffs),
        cmocka_unit_test(literals_and_gambits_format_are_read),
        cmocka_unit_test(a_fault_is_named_with_its_place),
        cmocka_unit_test(a_plain_table_has_no_note),
        cmocka_unit_test(an_option_settles_what_a_comma_means),
        cmocka_unit_test(awkward_labels_come_back_from_every_format),
        cmocka_unit_test(a_formula_stays_text_in_a_spreadsheet),
        cmocka_unit_test(labels_like_the_halves_of_a_pair_stay_apart_in_csv),
        cmocka_unit_test(blanks_round_a_label_are_no_part_of_it),
        cmocka_unit_test(any_number_of_players_makes_the_round_trip),
        cmocka_unit_test(the_content_tells_a_tree_from_a_table),
        cmocka_unit_test(damaged_text_never_crashes_a_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A sheet with two plausible readings is refused until an option settles it. Any other is read. */
#include "base/text.h"
#include "support/tables.h"

#define PLAIN "[[3, -1], [-2, 4]]"
#define DILEMMA "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]]"
#define THOUSANDS "[[1000, 2500], [3000, 1200]]"
#define HALVES "[[1.5, 2.5], [3.5, 0.5]]"

static void require_reading(const char *text, saddle_comma comma, unsigned layout,
                            const char *expected) {
    saddle_error error;
    saddle_matrix *typed = try_matrix_laid_out(text, comma, layout, &error);
    require(typed, "%s, in:\n%s", error.message, text);
    saddle_matrix *clean = read_matrix(expected);
    require(typed->players[ROW_PLAYER].count == clean->players[ROW_PLAYER].count &&
                typed->cell_count == clean->cell_count &&
                rationals_equal(typed->payoffs, clean->payoffs, 2 * (int)clean->cell_count),
            "%s\nwas read as\n%s", text, matrix_as(typed, SADDLE_FORMAT_CSV));
    saddle_matrix_free(typed);
    saddle_matrix_free(clean);
}

TEST(a_layout_settles_what_the_sheet_leaves_open) {
    static const struct {
        const char *text, *advice;
        unsigned layout;
        const char *expected;
    } samples[] = {
        {"0,1\n3,-1\n-2,4", "layout=header", SADDLE_LAYOUT_HEADER, PLAIN},
        {"0;1\n3;-1\n-2;4", "layout=no-header", SADDLE_LAYOUT_NO_HEADER,
         "[[0, 1], [3, -1], [-2, 4]]"},
        {"| 10 | 25 |\n|---|---|\n| 3 | -1 |\n| -2 | 4 |", "layout=header", SADDLE_LAYOUT_HEADER,
         PLAIN},
        {"Ann/Bob,1,2\nU,3,-1\nD,-2,4", "layout=header", SADDLE_LAYOUT_HEADER, PLAIN},
        {"0,10,20\n10,3,-1\n20,-2,4", "layout=header",
         SADDLE_LAYOUT_HEADER | SADDLE_LAYOUT_ROW_LABELS, PLAIN},
        {"Price,Low,High\n10,3,-1\n25,-2,4", "layout=row-labels", SADDLE_LAYOUT_ROW_LABELS, PLAIN},
        {"X,L,R\n1,3,-1\n2,-2,4", "layout=no-row-labels", SADDLE_LAYOUT_NO_ROW_LABELS,
         "[[1, 3, -1], [2, -2, 4]]"},
        {"L,R\n10,3,-1\n25,-2,4", "layout=row-labels", SADDLE_LAYOUT_ROW_LABELS, PLAIN},
        {",index,L,R\n0,0,3,-1\n1,1,-2,4", "layout=row-labels", SADDLE_LAYOUT_ROW_LABELS, PLAIN},
        {"0,3,-1,2\n1,-2,4,0\n2,1,5,-3", "layout=row-labels", SADDLE_LAYOUT_ROW_LABELS,
         "[[3, -1, 2], [-2, 4, 0], [1, 5, -3]]"},
        {"Price,L,R\n10,\"3,3\",\"0,5\"\n25,\"5,0\",\"1,1\"", "layout=row-labels",
         SADDLE_LAYOUT_ROW_LABELS, DILEMMA},
        {"L,id\n3,1\n-2,2", "number the rows", SADDLE_LAYOUT_NO_ROW_LABELS, "[[3, 1], [-2, 2]]"},
        {"S,A,B\n1,3,-1\n2,-2,4", "layout=row-labels", SADDLE_LAYOUT_ROW_LABELS, PLAIN},
        {",L,R\nTotal,1,3\nU,3,-1\nD,-2,4", "total", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R,Max regret\nU,3,-1,5\nD,-2,4,5", "regrets", SADDLE_LAYOUT_MARGINS, PLAIN},
        {"3 0\n5 1\n---\n3 5\n0 1", "layout=two-tables", SADDLE_LAYOUT_TWO_TABLES, DILEMMA},
        {"3 3  0 5\n5 0  1 1", "wide gaps", SADDLE_LAYOUT_ONE_TABLE,
         "[[3, 3, 0, 5], [5, 0, 1, 1]]"},
        {",L,R\nU,(3,3),(0,5)\nD,(5,0),(1,1)\nTotal,(8,3),(1,6)", "total", SADDLE_LAYOUT_MARGINS,
         DILEMMA},
        {"i,j,u\n1,1,3\n1,2,-1\n2,1,-2\n2,2,4", "as a grid", SADDLE_LAYOUT_NO_ROW_LABELS,
         "[[1, 1, 3], [1, 2, -1], [2, 1, -2], [2, 2, 4]]"},
        {",L,R\nU,3,-1\nD,-2,4\nProbability,0.75,0.25", "layout=margins", SADDLE_LAYOUT_MARGINS,
         PLAIN},
        {",L,R\nU,3,-1\nD,-2,4\nPROB.,75,25", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R\nq,1/3,2/3\nU,3,-1\nD,-2,4", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",p,L,R\nU,0.6,3,-1\nD,0.4,-2,4", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R\nU,3,-1\nD,-2,4\n,75%,25%", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R\nU,3,-1\nD,-2,4\nForecast,0.75,0.25", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {"3,-1,0.6\n-2,4,0.4", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {"10,20\n3,-1\n-2,4", "layout=header", SADDLE_LAYOUT_HEADER, PLAIN},
        {"2021,2022,2023\n7,-1,2\n-3,5,0", "layout=header", SADDLE_LAYOUT_HEADER,
         "[[7, -1, 2], [-3, 5, 0]]"},
        {"name,id,L\nU,1,3\nD,2,-2", "number the rows", SADDLE_LAYOUT_ROW_LABELS,
         "[[1, 3], [2, -2]]"},
        {"3,-1\n-2,4\n\n0.75,0.25", "probabilities", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R,Total\nU,3,-1,2\nD,-2,4,2\nTotal,1,3,4", "total", SADDLE_LAYOUT_MARGINS, PLAIN},
        {"3,-1,2\n-2,4,2\n1,3,4", "total", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R,min\nU,3,-1,-1\nD,-2,4,-2\nmax,3,4,0", "maximum", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R,EV\nU,3,-1,2\nD,-2,4,-0.5\nProb,0.75,0.25,", "layout=margins", SADDLE_LAYOUT_MARGINS,
         PLAIN},
        {",L,R,Expected payoff\nU,3,-1,2\nD,-2,4,-0.5", "expected", SADDLE_LAYOUT_MARGINS, PLAIN},
        {",L,R\nU,3,-1\nD,-2,4\nAverage,0.5,1.5", "layout=no-margins", SADDLE_LAYOUT_NO_MARGINS,
         "[[3, -1], [-2, 4], [0.5, 1.5]]"},
        {",L,R\nU,(3,3),(0,5)\nD,(5,0),(1,1)\nProbability,0.5,0.5", "layout=margins",
         SADDLE_LAYOUT_MARGINS, DILEMMA},
        {"3,0\n5,1\n\n3,5\n0,1", "layout=two-tables", SADDLE_LAYOUT_TWO_TABLES, DILEMMA},
        {"3,0\n5,1\n\n3,5\n0,1", "layout=one-table", SADDLE_LAYOUT_ONE_TABLE,
         "[[3, 0], [5, 1], [3, 5], [0, 1]]"},
        {"Ann\n,L,R\nU,3,0\nD,5,1\n\nBob\n,L,R\nU,3,5\nD,0,1", "layout=two-tables",
         SADDLE_LAYOUT_TWO_TABLES, DILEMMA},
        {",L,R\nU,3,0\nD,5,1\nU,3,5\nD,0,1", "layout=two-tables", SADDLE_LAYOUT_TWO_TABLES,
         DILEMMA},
        {"A =\n\n 3 0\n 5 1\n\nB =\n\n 3 5\n 0 1", "layout=two-tables", SADDLE_LAYOUT_TWO_TABLES,
         DILEMMA},
        {"2 2\n3 0\n5 1\n3 5\n0 1", "lrsnash", SADDLE_LAYOUT_TWO_TABLES, DILEMMA},
        {"2 2\n\n3 0\n5 1", "calls for 8 payoffs", SADDLE_LAYOUT_ONE_TABLE,
         "[[2, 2], [3, 0], [5, 1]]"},
        {"3 0    3 5\n5 1    0 1", "wide gap", SADDLE_LAYOUT_ONE_TABLE,
         "[[3, 0, 3, 5], [5, 1, 0, 1]]"},
        {",L,L,R,R\nU,3,3,0,5\nD,5,0,1,1", "twice", SADDLE_LAYOUT_ONE_TABLE,
         "[[3, 3, 0, 5], [5, 0, 1, 1]]"},
        {"[[[3,0],[5,1]],[[3,5],[0,1]]]", "layout=two-tables", SADDLE_LAYOUT_TWO_TABLES, DILEMMA},
        {"4/4,2/6\n6/2,3/3", "layout=slash-pairs", SADDLE_LAYOUT_SLASH_PAIRS,
         "[[(4, 4), (2, 6)], [(6, 2), (3, 3)]]"},
        {"3/3 0/5\n5/1 1/1", "layout=fractions", SADDLE_LAYOUT_FRACTIONS, "[[1, 0], [5, 1]]"},
        {"[[3/3, 0/5], [5/1, 1/1]]", "layout=fractions", SADDLE_LAYOUT_FRACTIONS,
         "[[1, 0], [5, 1]]"},
        {"3,(1)\n2-,4", "layout=accounting", SADDLE_LAYOUT_ACCOUNTING, PLAIN},
        {"-,1\n-,2", "layout=accounting", SADDLE_LAYOUT_ACCOUNTING, "[[0, 1], [0, 2]]"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++) {
        require_bad_table(samples[i].text, samples[i].advice);
        require_reading(samples[i].text, SADDLE_COMMA_AUTOMATIC, samples[i].layout,
                        samples[i].expected);
    }
}

TEST(a_meaning_settles_a_comma_or_a_point) {
    static const char *const advice[] = {NULL, "comma=pair", "comma=decimal", "comma=thousands",
                                         "comma=separator"};
    static const struct {
        const char *text;
        saddle_comma comma;
        const char *expected;
    } samples[] = {
        {",L,R\nU,\"1,5\",\"2,5\"\nD,\"3,5\",\"0,5\"", SADDLE_COMMA_DECIMAL, HALVES},
        {"1,5\t2,5\n3,5\t0,5", SADDLE_COMMA_PAIR, "[[(1, 5), (2, 5)], [(3, 5), (0, 5)]]"},
        {"\"2,4\",\"1,8\"\n\"3,6\",\"0,7\"", SADDLE_COMMA_DECIMAL, "[[2.4, 1.8], [3.6, 0.7]]"},
        {"2,3\t4,0\n1,7\t6,9", SADDLE_COMMA_DECIMAL, "[[2.3, 4], [1.7, 6.9]]"},
        {"(100,200),(300,400)\n(500,600),0", SADDLE_COMMA_THOUSANDS,
         "[[-100200, -300400], [-500600, 0]]"},
        {"1,8;0,0\n2,3;1,5", SADDLE_COMMA_PAIR, "[[(1, 8), (0, 0)], [(2, 3), (1, 5)]]"},
        {"1,5 2,5\n3,5 0,5", SADDLE_COMMA_DECIMAL, HALVES},
        {"\"0,25\",\"0,7\"\n\"0,9\",\"0,1\"", SADDLE_COMMA_DECIMAL, "[[0.25, 0.7], [0.9, 0.1]]"},
        {"\"3,0\",\"-1,5\"\n\"2,5\",\"0,0\"", SADDLE_COMMA_DECIMAL, "[[3, -1.5], [2.5, 0]]"},
        {"\"1,500\",\"2,750\"", SADDLE_COMMA_THOUSANDS, "[[1500, 2750]]"},
        {"\"(1,500)\",\"(2,750)\"", SADDLE_COMMA_THOUSANDS, "[[-1500, -2750]]"},
        {"1,000;2,500\n3,000;1,200", SADDLE_COMMA_THOUSANDS, THOUSANDS},
        {"1.000;2.500\n3.000;1.200", SADDLE_COMMA_DECIMAL, THOUSANDS},
        {"1.000\t2.500\n3.000\t1.200", SADDLE_COMMA_THOUSANDS, "[[1, 2.5], [3, 1.2]]"},
        {"[[1,000, 2,500],[3,000, 1,200]]", SADDLE_COMMA_THOUSANDS, THOUSANDS},
        {"[[1,500, 200],[300, 2,500]]", SADDLE_COMMA_SEPARATOR, "[[1, 500, 200], [300, 2, 500]]"},
        {"{\"payoffs\": [[1,5, 2,5], [3,5, 0,5]]}", SADDLE_COMMA_DECIMAL, HALVES},
        {"U, 3,3, 0,5\nD, 5,0, 1,1", SADDLE_COMMA_PAIR, DILEMMA},
        {"1,000,2,500", SADDLE_COMMA_SEPARATOR, "[[1, 0, 2, 500]]"},
        {",N,E\nN, -   ,\" 1,500 \"\nE,\"-1,000 \", -500 ", SADDLE_COMMA_THOUSANDS,
         "[[0, 1500], [-1000, -500]]"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++) {
        require_bad_table(samples[i].text, advice[samples[i].comma]);
        require_reading(samples[i].text, samples[i].comma, 0, samples[i].expected);
    }
}

TEST(a_sheet_with_one_plausible_reading_is_read) {
    static const char *const samples[][2] = {
        {"2 2\n\n3 0\n5 1\n\n3 5\n0 1\n", DILEMMA},
        {"2 2\n3 0 5 1\n3 5 0 1\n\n* a remark", DILEMMA},
        {"1 3\n1 2 1/2\n4 5 6", "[[(1, 4), (2, 5), (1/2, 6)]]"},
        {"| 1 | 2 |\n|---|---|\n| 3 | -1 |\n| -2 | 4 |", PLAIN},
        {"| 1 | 2 |\n|---|---|\n| 3,3 | 0,5 |\n| 5,0 | 1,1 |", DILEMMA},
        {"| | |\n|-|-|\n| 3 | -1 |\n| -2 | 4 |", PLAIN},
        {"ID;L;R\n7;3;-1\n3;-2;4", PLAIN},
        {"Ann,1,2\n1,3,-1\n2,-2,4", PLAIN},
        {"Price,10,25\n10,3,-1\n25,-2,4", PLAIN},
        {",name,L,R\n0,U,3,-1\n1,D,-2,4", PLAIN},
        {",Bob,Bob\n,1,2\nU,3,-1\nD,-2,4", PLAIN},
        {"\"\",\"V1\",\"V2\"\n\"1\",3,-1\n\"2\",-2,4", PLAIN},
        {",L,R,RowMin\nU,3,-1,-1\nD,-2,4,-2\nColumn maximum,3,4,", PLAIN},
        {"Payoff matrix\n3 -1\n-2 4", PLAIN},
        {"Exercise 2\n3 -1\n-2 4", PLAIN},
        {"A =\n\n   1.0e+03 *\n\n    1.0000    2.5000\n    3.0000    1.2000", THOUSANDS},
        {"1,5;2,5\n3,5;0,5", HALVES},
        {"1 000;2 500\n3 000;1 200", THOUSANDS},
        {"1.000.000;2.500", "[[1000000, 2500]]"},
        {"\" $1,500.00 \",\" $(2,000.00)\"\n $ -   , $500.00 ", "[[1500, -2000], [0, 500]]"},
        {"-£   5.00 , £ -   ", "[[-5, 0]]"},
        {"50 %;20,5 %", "[[0.5, 0.205]]"},
        {"3/3,0/5\n5/0,1/1", DILEMMA},
        {"1/2,1/3\n2/3,3/4", "[[0.5, 1/3], [2/3, 0.75]]"},
        {"1/4,2/4\n4/4,0/4", "[[0.25, 0.5], [1, 0]]"},
        {"\"2,1\",\"0,0\"\n\"0,0\",\"1,2\"", "[[(2, 1), (0, 0)], [(0, 0), (1, 2)]]"},
        {"\"4,3\",\"5,1\",\"6,2\"\n\"2,1\",\"8,4\",\"3,6\"\n\"3,0\",\"9,6\",\"2,8\"",
         "[[(4, 3), (5, 1), (6, 2)], [(2, 1), (8, 4), (3, 6)], [(3, 0), (9, 6), (2, 8)]]"},
        {"4,3\t5,1\n3,0\t7,6", "[[(4, 3), (5, 1)], [(3, 0), (7, 6)]]"},
        {",L,R\nU,3,-1\nHedge,0.75,0.25", "[[3, -1], [0.75, 0.25]]"},
        {",L,R\nU,1,0\nD,0,1\nCompromise,0.5,0.5", "[[1, 0], [0, 1], [0.5, 0.5]]"},
        {",L,R\nU,3,-1\nD,-2,4\n\nSource: lecture 3, 2020", PLAIN},
        {"3 -1\n-2 4\n\nSee page 12", PLAIN},
        {",L,R\nFold,3,-1\n\nSee,-2,4", PLAIN},
        {"1,2,3\n2,4,6\n3,6,9", "[[1, 2, 3], [2, 4, 6], [3, 6, 9]]"},
        {" 1 -2  3 -4\n 5 -6  7 -9", "[[1, -2, 3, -4], [5, -6, 7, -9]]"},
        {"0,1\n1,0", "[[0, 1], [1, 0]]"},
        {"1,2\n3,4\n5,6", "[[1, 2], [3, 4], [5, 6]]"},
        {"1,2\n3,-1\n-2,0", "[[1, 2], [3, -1], [-2, 0]]"},
        {"0,1,2\n1,0,1\n2,1,0", "[[0, 1, 2], [1, 0, 1], [2, 1, 0]]"},
        {"1,2,3\n4,0,-1\n2,5,7", "[[1, 2, 3], [4, 0, -1], [2, 5, 7]]"},
        {"L,C,R\n1,2,3\n2,0,5", "[[1, 2, 3], [2, 0, 5]]"},
        {"U,1,2\nM,3,-1\nD,-2,4", "[[1, 2], [3, -1], [-2, 4]]"},
        {",L,R\nMin,1,2\nMid,2,3\nMax,3,4", "[[1, 2], [2, 3], [3, 4]]"},
        {",L,R\nLimited,1,2\nNone,2,3\nTotal,-5,4", "[[1, 2], [2, 3], [-5, 4]]"},
        {",000,001\n000,3,-1\n010,-2,4", PLAIN},
        {"[[1,2, 3],[4, 5,6]]", "[[1, 2, 3], [4, 5, 6]]"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++)
        require_reading(samples[i][0], SADDLE_COMMA_AUTOMATIC, 0, samples[i][1]);
}

TEST(the_command_line_takes_a_list_of_facts) {
    const char *text = "0,10,20\n10,3,-1\n20,-2,4";
    require_refusal(saddle_reading(text, "solve", "-"), "--layout header");
    require_json(
        output_of(saddle_reading(text, "solve", "-", "--layout", "header,row-labels", "--json"), 0),
        "{'value': '1'}");
    require_refusal(saddle_reading(text, "solve", "-", "--layout", "heder"),
                    "Did you mean 'header'?");
    require_refusal(saddle_reading(text, "solve", "-", "--layout", "header,no-header"), "both");
    require_refusal(saddle_reading("3,-1\n-2,4", "solve", "-", "--layout", "margins"), "no margin");
    require_refusal(saddle("solve", "matrix:[[3, -1]]", "--layout", "header"), "not a sheet");
}

/* `style` picks the separator, and which sides have labels. */
static void type_table(const saddle_matrix *matrix, int style, saddle_text *text) {
    static const char *const names[2][6] = {{"Hold", "Cut", "Raise", "Merge", "Exit", "Wait"},
                                            {"Rain", "Sun", "Fog", "Snow", "Wind", "Hail"}};
    char separator = ",;\t "[style % 4];
    slong columns = matrix->players[COLUMN_PLAYER].count;
    bool row_labels = style / 4 == 1;
    for (slong column = 0; style / 4 == 2 && column < columns; column++)
        saddle_text_add(text, "%s%c", names[1][column], column + 1 < columns ? separator : '\n');
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        if (row_labels && cell % columns == 0)
            saddle_text_add(text, "%s%c", names[0][cell / columns], separator);
        saddle_text_add(text, "%ld%c", fmpz_get_si(fmpq_numref(matrix_cell(matrix, cell))),
                        (cell + 1) % columns ? separator : '\n');
    }
}

static saddle_matrix *usual_table(uint64_t *seed) {
    static const slong ranges[][2] = {{0, 9}, {-5, 5}, {-9, 9}, {0, 100}};
    const slong *range = ranges[random_below(seed, 4)];
    slong counts[2] = {2 + random_below(seed, 5), 0};
    counts[1] = 2 + random_below(seed, 5);
    saddle_matrix *matrix = random_matrix(2, counts, range[1] - range[0], false, random_next(seed));
    for (slong cell = 0; cell < matrix->cell_count; cell++)
        fmpq_add_si(matrix_cell(matrix, cell), matrix_cell(matrix, cell), range[0]);
    saddle_matrix_finish(matrix, true);
    return matrix;
}

TEST(plain_tables_are_never_misread_and_seldom_questioned) {
    enum { TRIALS = 6000 };
    uint64_t seed = 1;
    int questions = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        char typed[512];
        saddle_matrix *matrix = usual_table(&seed);
        type_table(matrix, trial % 12, &(saddle_text){.buffer = typed, .size = sizeof typed});
        saddle_matrix *again = try_matrix(typed, SADDLE_COMMA_AUTOMATIC, NULL);
        questions += !again;
        if (!again)
            again = try_matrix_laid_out(typed, SADDLE_COMMA_AUTOMATIC,
                                        SADDLE_LAYOUT_ONE_TABLE | SADDLE_LAYOUT_NO_MARGINS |
                                            (trial % 12 / 4 == 2 ? 0 : SADDLE_LAYOUT_NO_HEADER) |
                                            (trial % 12 / 4 == 1 ? 0 : SADDLE_LAYOUT_NO_ROW_LABELS),
                                        NULL);
        require(again, "no option settles\n%s", typed);
        require_same_payoffs(matrix, again);
        saddle_matrix_free(matrix);
        saddle_matrix_free(again);
    }
    require(questions <= TRIALS / 200, "%d questions", questions);
}

static void require_round_trip(const saddle_matrix *matrix, saddle_format format) {
    char *text = matrix_as(matrix, format);
    saddle_matrix *again = read_matrix(text);
    require_same_payoffs(matrix, again);
    char *rewritten = matrix_as(again, format);
    assert_string_equal(text, rewritten);
    free(text);
    free(rewritten);
    saddle_matrix_free(again);
}

/* Payoffs from 0 to 2 are full of coincidences. */
TEST(what_is_written_is_read_back_with_no_question) {
    static const char *const labels[] = {"",    "Total", "Row min", "Probability", "q", "max",
                                         "id",  "Price", "0",       "1",           "2", "-",
                                         "(1)", "Mean",  "EV",      "a",           "a"};
    uint64_t seed = 2;
    for (int trial = 0; trial < 3000; trial++) {
        slong counts[2] = {1 + random_below(&seed, 4), 0};
        counts[1] = 1 + random_below(&seed, 4);
        saddle_matrix *matrix = random_matrix(2, counts, 2, true, random_next(&seed));
        for (int player = 0; player < trial % 3; player++)
            for (slong i = 0; i < counts[player]; i++)
                saddle_matrix_set_label(matrix, player, i,
                                        labels[random_below(&seed, (int)SADDLE_LENGTH(labels))]);
        require_round_trip(matrix, SADDLE_FORMAT_CSV);
        require_round_trip(matrix, SADDLE_FORMAT_MARKDOWN);
        saddle_matrix_free(matrix);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layout_settles_what_the_sheet_leaves_open),
        cmocka_unit_test(a_meaning_settles_a_comma_or_a_point),
        cmocka_unit_test(a_sheet_with_one_plausible_reading_is_read),
        cmocka_unit_test(the_command_line_takes_a_list_of_facts),
        cmocka_unit_test(plain_tables_are_never_misread_and_seldom_questioned),
        cmocka_unit_test(what_is_written_is_read_back_with_no_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Gambit's strategic games, with payoffs or with outcomes. */
#include "formats/gambit/labels.h"
#include "formats/gambit/tokens.h"
#include "formats/matrix/readers.h"

typedef struct nfg_reader {
    saddle_scanner *in;
    saddle_matrix *matrix;
    text_buffer names; /* the title, the players and the strategies, each with its NUL */
    int players;
    bool labelled;
    slong counts[MATRIX_MAX_PLAYERS];
    ARRAY(fmpq) outcomes;
} nfg_reader;

static bool read_name(nfg_reader *nfg, const char *what) {
    if (!saddle_gambit_string(nfg->in, what))
        return false;
    buffer_add_string(&nfg->names, nfg->in->text.items, nfg->in->text.count);
    return true;
}

/* Stops counting just past `most`, which the table's own limits then refuse. */
static bool read_names(nfg_reader *nfg, const char *what, slong most, slong *count) {
    if (!saddle_gambit_symbol(nfg->in, "{", "before a list of names"))
        return false;
    for (*count = 0; *count <= most && !saddle_gambit_accept(nfg->in, "}"); ++*count)
        if (!read_name(nfg, what))
            return false;
    return true;
}

static bool read_strategies(nfg_reader *nfg) {
    saddle_scanner *in = nfg->in;
    if (!saddle_gambit_symbol(in, "{", "before the players' strategies"))
        return false;
    nfg->labelled = *in->at == '{';
    for (int player = 0; player < nfg->players; player++) {
        uint32_t count = 0;
        if (*in->at == '}')
            return saddle_scan_expected(in, "the strategies of player %d", player + 1);
        if (nfg->labelled ? !read_names(nfg, "a strategy's name or '}'", MATRIX_MAX_STRATEGIES,
                                        nfg->counts + player)
                          : !saddle_gambit_whole_number(in, "a number of strategies", &count))
            return false;
        nfg->counts[player] += count;
        if (nfg->counts[player] > MATRIX_MAX_STRATEGIES)
            return true;
    }
    return saddle_gambit_symbol(in, "}", "after the strategies of every player");
}

static void hand_over_names(nfg_reader *nfg) {
    char *names = nfg->names.items;
    saddle_matrix_set_text(&nfg->matrix->title, next_string(&names));
    for (int player = 0; player < nfg->players; player++)
        saddle_matrix_set_text(&nfg->matrix->players[player].name, next_string(&names));
    for (int player = 0; nfg->labelled && player < nfg->players; player++)
        for (slong i = 0; i < nfg->counts[player]; i++)
            saddle_matrix_set_label(nfg->matrix, player, i, next_string(&names));
}

static void restore_label(const gambit_labels *labels, char **label) {
    if (*label)
        saddle_matrix_set_text(label, saddle_labels_original(labels, *label));
}

/* The comment may hold the originals of names that were respelled for Gambit. */
static void take_comment(saddle_matrix *matrix, char *comment) {
    gambit_labels labels = {0};
    saddle_labels_read(&labels, comment);
    saddle_matrix_set_text(&matrix->comment, saddle_labels_look_up(&labels, comment));
    if (matrix->title)
        saddle_matrix_set_text(&matrix->title, saddle_labels_look_up(&labels, matrix->title));
    for (int player = 0; labels.changed && player < matrix->player_count; player++) {
        matrix_player *owner = matrix->players + player;
        restore_label(&labels, &owner->name);
        for (slong i = 0; owner->labels && i < owner->count; i++)
            restore_label(&labels, owner->labels + i);
    }
    saddle_labels_release(&labels);
}

static bool read_header(nfg_reader *nfg) {
    saddle_scanner *in = nfg->in;
    slong players = 0;
    if (!saddle_gambit_signature(in, 1) || !read_name(nfg, "the title") ||
        !read_names(nfg, "a player's name or '}'", MATRIX_MAX_PLAYERS, &players))
        return false;
    nfg->players = (int)players;
    text_place place = in->place;
    if ((players <= MATRIX_MAX_PLAYERS && !read_strategies(nfg)) ||
        !scan_make_matrix(in, place, nfg->players, nfg->counts, &nfg->matrix) ||
        !saddle_gambit_comment(in))
        return false;
    hand_over_names(nfg);
    take_comment(nfg->matrix, in->text.items);
    return in->status == SADDLE_OK;
}

/* Outcome 0, which pays nothing, comes first. */
static bool read_outcomes(nfg_reader *nfg) {
    saddle_scanner *in = nfg->in;
    for (bool first = true; first || !saddle_gambit_accept(in, "}"); first = false) {
        if (nfg->outcomes.count > MATRIX_MAX_PAYOFFS)
            return SCAN_FAIL(in, "the outcomes are past the limit of 50 million payoffs");
        for (int player = 0; player < nfg->players; player++)
            array_xpush(nfg->outcomes, (fmpq){0, 1});
        if (!first && !(saddle_gambit_symbol(in, "{", "before an outcome, or '}' after the last") &&
                        saddle_gambit_string(in, "the outcome's name") &&
                        saddle_gambit_payoffs(in, nfg->players,
                                              &array_last(nfg->outcomes) + 1 - nfg->players)))
            return false;
    }
    return true;
}

static bool read_outcome_number(nfg_reader *nfg, fmpq *payoffs) {
    text_place place = nfg->in->place;
    uint32_t number = 0;
    size_t known = nfg->outcomes.count / (size_t)nfg->matrix->player_count;
    if (!saddle_gambit_whole_number(nfg->in, "the number of an outcome", &number))
        return false;
    if (number >= known)
        return saddle_scan_fail(nfg->in, place, "there is no outcome %u; the file lists %zu",
                                number, known - 1);
    for (int player = 0; player < nfg->players; player++)
        fmpq_set(payoffs + player, nfg->outcomes.items + (slong)number * nfg->players + player);
    return true;
}

static bool read_body(nfg_reader *nfg) {
    saddle_scanner *in = nfg->in;
    bool by_outcome = saddle_gambit_accept(in, "{");
    if (by_outcome && !read_outcomes(nfg))
        return false;
    const char *entries = by_outcome ? "outcome numbers" : "payoffs";
    slong per_cell = by_outcome ? 1 : nfg->players;
    slong needed = nfg->matrix->cell_count * per_cell;
    for (slong given = 0; given < needed; given++) {
        if (!*in->at)
            return SCAN_FAIL(in, "there are %ld %s, where %ld are needed", given, entries, needed);
        fmpq *payoffs =
            matrix_cell(nfg->matrix, matrix_column_major_cell(nfg->matrix, given / per_cell));
        if (by_outcome ? !read_outcome_number(nfg, payoffs)
                       : !saddle_gambit_number(in, "a payoff", payoffs + given % per_cell))
            return false;
        saddle_gambit_accept(in, ",");
    }
    saddle_matrix_finish(nfg->matrix, false);
    return !*in->at ||
           saddle_scan_expected(in, "the end of the file after the %ld %s that are needed", needed,
                                entries);
}

bool saddle_nfg_read(saddle_scanner *in, saddle_matrix **matrix) {
    nfg_reader nfg = {.in = in};
    bool read = read_header(&nfg) && read_body(&nfg);
    *matrix = nfg.matrix;
    free(nfg.names.items);
    rationals_free(nfg.outcomes.items, (slong)nfg.outcomes.count);
    return read;
}

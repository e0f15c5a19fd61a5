#include "formats/matrix/read.h"

#include "formats/gambit/tokens.h"
#include "formats/matrix/inner_commas.h"
#include "formats/matrix/notes.h"
#include "formats/matrix/readers.h"
#include "formats/matrix/sheet/cells.h"
#include "text/words.h"

typedef enum notation {
    NOTATION_NFG,
    NOTATION_JSON,
    NOTATION_FILLED,
    NOTATION_PRINTED,
    NOTATION_PROGRAM,
    NOTATION_SHEET
} notation;

static notation notation_of(const saddle_scanner *in) {
    const char *text = saddle_content_of(in);
    if (saddle_gambit_starts(text, "NFG"))
        return NOTATION_NFG;
    if (*text == '{')
        return NOTATION_JSON;
    /* A header with an empty corner, whatever its labels look like. */
    if (*text == ',')
        return NOTATION_SHEET;
    if (saddle_filled_start(text))
        return NOTATION_FILLED;
    const char *literal = saddle_literal_start(text);
    const char *call = saddle_game_call_in(text);
    const char *printed = saddle_printed_start(text);
    if (printed && !memchr(text, '[', (size_t)(printed - text)))
        return NOTATION_PRINTED;
    return literal == text || ((literal || call) && !has_extension(in->name, SHEET_EXTENSIONS))
               ? NOTATION_PROGRAM
               : NOTATION_SHEET;
}

static void read_as(notation kind, saddle_scanner *in, table_hints hints, saddle_matrix **matrix) {
    if (kind == NOTATION_NFG)
        saddle_nfg_read(in, matrix);
    else if (kind == NOTATION_JSON)
        saddle_matrix_json_read(in, hints.layout, matrix);
    else if (kind == NOTATION_FILLED)
        saddle_matrix_filled_read(in, matrix);
    else if (kind == NOTATION_PRINTED)
        saddle_matrix_printed_read(in, matrix);
    else if (kind == NOTATION_PROGRAM)
        saddle_matrix_program_read(in, hints.layout, matrix);
    else
        saddle_sheet_read(in, hints, matrix);
}

/* Rewrites the cells that have commas in them, and reads that text instead. */
static void read_respelled(notation kind, saddle_scanner *in, table_hints hints,
                           saddle_matrix **matrix) {
    text_buffer text = {0};
    text_buffer plain = {0};
    if (saddle_scan_rest(in, &text))
        saddle_respell_inner_commas(text.items, hints.comma, &plain);
    free(text.items);
    if (!plain.items)
        return;
    FILE *stream = fmemopen(plain.items, plain.count, "r");
    xalloc_check(stream != NULL);
    saddle_scanner again;
    /* The respelled numbers have points, whatever the commas were. */
    hints.comma = hints.comma == SADDLE_COMMA_PAIR ? SADDLE_COMMA_PAIR : SADDLE_COMMA_THOUSANDS;
    if (saddle_scanner_open(&again, stream, in->name, in->allowance, in->error))
        read_as(kind, &again, hints, matrix);
    in->status = again.status;
    in->saw_decimal = again.saw_decimal;
    saddle_scanner_close(&again);
    fclose(stream);
    free(plain.items);
}

static void refuse_inner_comma(saddle_scanner *in, const char *cell, bool sure) {
    size_t length = strspn(cell, "+-0123456789.,");
    length -= cell[length - 1] == ',';
    SCAN_REFUSE(in, "%s: a comma in '%.*s' could be part of a cell, or could end one; ", in->name,
                saddle_quotable(cell, length), cell);
    if (sure)
        saddle_error_append(in->error, "say which with %s, %s, %s or %s", COMMA("thousands"),
                            COMMA("decimal"), COMMA("pair"), COMMA("separator"));
    else
        saddle_error_append(
            in->error,
            "write numbers without commas in them, or give %s if every comma ends a cell",
            COMMA("separator"));
}

static void read_any_format(saddle_scanner *in, table_hints hints, saddle_matrix **matrix) {
    notation kind = notation_of(in);
    bool split_by_commas = kind == NOTATION_JSON || kind == NOTATION_PROGRAM ||
                           (kind == NOTATION_SHEET && saddle_sheet_separator(in->at) == ',');
    bool sure = false;
    const char *cell = split_by_commas && hints.comma != SADDLE_COMMA_SEPARATOR
                           ? saddle_find_inner_comma(in->at, &sure)
                           : NULL;
    unsigned of_sheets = SADDLE_LAYOUT_HEADER | SADDLE_LAYOUT_ROW_LABELS | SADDLE_LAYOUT_MARGINS |
                         SADDLE_LAYOUT_SLASH_PAIRS;
    if (kind != NOTATION_SHEET && (hints.layout & of_sheets)) {
        SCAN_REFUSE(in,
                    "%s is not a sheet or a grid, so it cannot have a header, row "
                    "labels, margins or slash pairs",
                    in->name);
    } else if (!cell) {
        read_as(kind, in, hints, matrix);
    } else if (sure && hints.comma != SADDLE_COMMA_AUTOMATIC) {
        read_respelled(kind, in, hints, matrix);
    } else {
        refuse_inner_comma(in, cell, sure);
    }
}

static saddle_status check_hints(table_hints hints, saddle_error *error) {
    static const struct {
        unsigned facts;
        const char *names;
    } opposites[] = {
        {SADDLE_LAYOUT_HEADER | SADDLE_LAYOUT_NO_HEADER, "header and no-header"},
        {SADDLE_LAYOUT_ROW_LABELS | SADDLE_LAYOUT_NO_ROW_LABELS, "row-labels and no-row-labels"},
        {SADDLE_LAYOUT_MARGINS | SADDLE_LAYOUT_NO_MARGINS, "margins and no-margins"},
        {SADDLE_LAYOUT_TWO_TABLES | SADDLE_LAYOUT_ONE_TABLE, "two-tables and one-table"},
        {SADDLE_LAYOUT_SLASH_PAIRS | SADDLE_LAYOUT_FRACTIONS, "slash-pairs and fractions"},
    };
    if ((unsigned)hints.comma > SADDLE_COMMA_SEPARATOR ||
        hints.layout >= 2 * SADDLE_LAYOUT_ACCOUNTING)
        return SADDLE_REFUSE(error, "the options have an unknown value of comma or layout");
    for (size_t i = 0; i < SADDLE_LENGTH(opposites); i++)
        if ((hints.layout & opposites[i].facts) == opposites[i].facts)
            return SADDLE_REFUSE(error, "the layout cannot be both %s", opposites[i].names);
    return SADDLE_OK;
}

/* What to do with a text that is easily taken for a table; NULL for any other. */
static const char *advice_on(const char *text) {
    if (text_starts_with_any(text, ",{|#") || saddle_gambit_starts(text, "NFG"))
        return NULL;
    if (strstr(text, "H-representation\n"))
        return "is one player's polytope, for lrs; give the game: a line 'm n', and then both "
               "players' tables";
    if (strstr(text, "matrix(c(") || strstr(text, "bind(c(") || strstr(text, "structure(c("))
        return "is R code; give the matrix as R prints it, or as write.csv saves it";
    return NULL;
}

saddle_status saddle_matrix_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix) {
    const char *text = saddle_content_of(in);
    *matrix = NULL;
    if (saddle_gambit_starts(text, "EFG"))
        return SADDLE_REFUSE(in->error, "%s is a tree; %s gives its table", in->name,
                             COMMAND_WITH("convert", "format", "nfg"));
    if (advice_on(text))
        return SADDLE_REFUSE(in->error, "%s %s", in->name, advice_on(text));
    saddle_status status = check_hints(hints, in->error);
    if (status != SADDLE_OK)
        return status;
    read_any_format(in, hints, matrix);
    if (in->status == SADDLE_OK && *matrix) {
        (*matrix)->decimals |= in->saw_decimal;
        saddle_matrix_take_note(*matrix);
    } else {
        saddle_matrix_free(*matrix);
        *matrix = NULL;
    }
    return in->status;
}

#include "formats/write.h"

#include "base/error.h"
#include "formats/matrix/json_writer.h"
#include "formats/matrix/writers.h"
#include "formats/tree/writers.h"
#include "text/setting.h"

saddle_status saddle_tree_write(const saddle_tree *tree, saddle_format format, FILE *out,
                                saddle_error *error) {
    GUARDED(error);
    if (format == SADDLE_FORMAT_TREE)
        saddle_tree_notation_write(tree, out);
    else if (format == SADDLE_FORMAT_JSON)
        saddle_tree_json_write(tree, out);
    else if (format == SADDLE_FORMAT_EFG)
        saddle_efg_write(tree, out);
    else
        return SADDLE_REFUSE(error, "a tree is written as tree, json or efg; for a picture, use %s",
                             COMMAND_WITH("explain", "blank", NULL));
    return SADDLE_OK;
}

saddle_status saddle_matrix_write_file(const saddle_matrix *matrix, saddle_format format, FILE *out,
                                       saddle_error *error) {
    if (format == SADDLE_FORMAT_CSV && matrix->player_count != 2)
        return SADDLE_REFUSE(error,
                             "csv holds a table for two players, and this has %d; use nfg or json",
                             matrix->player_count);
    if (format == SADDLE_FORMAT_CSV)
        saddle_csv_write(matrix, out);
    else if (format == SADDLE_FORMAT_JSON)
        saddle_matrix_json_write(matrix, out);
    else if (format == SADDLE_FORMAT_NFG)
        saddle_nfg_write(matrix, out);
    else if (format == SADDLE_FORMAT_MARKDOWN)
        saddle_markdown_write(matrix, out);
    else
        return SADDLE_REFUSE(error, "a table is written as csv, json, nfg, markdown or latex");
    return SADDLE_OK;
}

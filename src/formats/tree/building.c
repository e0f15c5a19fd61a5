#include "formats/tree/building.h"

bool saddle_tree_read_on(saddle_scanner *in, const saddle_tree *tree) {
    saddle_error cause;
    xalloc_check(tree->status != SADDLE_SYSTEM_FAILURE);
    if (tree->status == SADDLE_STOPPED && in->status == SADDLE_OK)
        in->status = saddle_tree_check(tree, in->error);
    if (tree->status == SADDLE_BAD_INPUT && saddle_tree_check(tree, &cause) != SADDLE_OK)
        return SCAN_FAIL(in, "%s", cause.message);
    return in->status == SADDLE_OK;
}

bool saddle_scan_check_probabilities(saddle_scanner *in, text_place place,
                                     const saddle_tree *tree) {
    saddle_error cause;
    return saddle_check_probabilities(tree, tree->open, in->saw_decimal, &cause) == SADDLE_OK ||
           saddle_scan_fail(in, place, "%s", cause.message);
}

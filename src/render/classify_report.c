#include "render/classify_report.h"

#include "text/phrase.h"

static const char *const sum_names[] = {NULL, "zero", "positive", "negative", "mixed"};

static void write_truth(json_writer *json, const char *key, saddle_truth truth) {
    saddle_json_bool_or_null(json, key, truth != SADDLE_TRUTH_UNKNOWN, truth == SADDLE_TRUTH_YES);
}

void saddle_classify_report_json(json_writer *json, const saddle_classification *kind) {
    saddle_json_integer_or_null(json, "players", kind->player_count != 0, kind->player_count);
    write_truth(json, "discrete", kind->discrete);
    write_truth(json, "finite", kind->finite);
    write_truth(json, "deterministic", kind->deterministic);
    write_truth(json, "simultaneous", kind->simultaneous);
    write_truth(json, "perfect_information", kind->perfect_information);
    write_truth(json, "perfect_recall", kind->perfect_recall);
    write_truth(json, "constant_sum", kind->constant_sum);
    saddle_json_string(json, "sum", sum_names[kind->sum]);
    saddle_json_bool(json, "declared", kind->declared);
    saddle_json_bool(json, "explored", kind->explored);
    saddle_json_string(json, "method", kind->method);
}

static const char *either(saddle_truth truth, const char *yes, const char *no) {
    return truth == SADDLE_TRUTH_UNKNOWN ? "unknown" : truth == SADDLE_TRUTH_YES ? yes : no;
}

static const char *source_of(const saddle_classification *kind) {
    if (kind->explored)
        return "The length was worked out from the game's positions; the rest follows from its "
               "rules.";
    if (!kind->declared)
        return "All of these were worked out from the game itself.";
    return kind->finite == SADDLE_TRUTH_UNKNOWN
               ? "Nothing says or shows whether play must end; the rest follows from what is given."
               : "All of these are declared by the game's rules.";
}

void saddle_classify_report_text(FILE *out, const saddle_classification *kind) {
    fprintf(out, "Players      %s\n",
            kind->player_count ? saddle_phrase_number((uint64_t)kind->player_count).text
                               : "unknown");
    fprintf(out, "Choices      %s\n", either(kind->discrete, "discrete", "continuous"));
    fprintf(out, "Length       %s\n",
            either(kind->finite, "finite", "infinite: play may never end"));
    fprintf(out, "Chance       %s\n", either(kind->deterministic, "none: deterministic", "random"));
    fprintf(out, "Sum          %s%s\n", kind->sum ? sum_names[kind->sum] : "unknown",
            kind->sum == SADDLE_SUM_ZERO || kind->constant_sum == SADDLE_TRUTH_UNKNOWN
                ? ""
                : either(kind->constant_sum, ", and constant", ", and not constant"));
    fprintf(out, "Moves        %s\n", either(kind->simultaneous, "simultaneous", "sequential"));
    fprintf(out, "Information  %s%s\n\n", either(kind->perfect_information, "perfect", "imperfect"),
            kind->perfect_recall == SADDLE_TRUTH_NO ? ", and so is recall" : "");
    fprintf(out, "%s\nMethod: %s\n", source_of(kind), kind->advice);
}

#include "analysis/profile/printed.h"

#include "base/error.h"
#include "sequence/decisions.h"
#include "text/phrase.h"
#include "text/setting.h"
#include <jansson.h>

static void release_json(void *json) {
    json_decref(json);
}

static void write_number(const json_t *number, FILE *out) {
    fputs(json_is_string(number)   ? json_string_value(number)
          : json_is_number(number) ? saddle_shortest_decimal(json_number_value(number)).text
                                   : "?",
          out);
}

/* `actions` may be NULL. */
static void write_shares(const json_t *shares, const json_t *actions, FILE *out) {
    for (size_t i = 0; i < json_array_size(shares); i++) {
        fputs(i ? ", " : "", out);
        if (actions) {
            write_number(json_array_get(actions, i), out);
            putc('=', out);
        }
        write_number(json_array_get(shares, i), out);
    }
}

static bool has_interval(const saddle_matrix *matrix, size_t player) {
    return matrix && player < (size_t)matrix->player_count && matrix->players[player].has_interval;
}

/* The whole of a solution, one equilibrium, or just its list. `matrix` is NULL for a tree. */
static bool retype_equilibrium(const json_t *parsed, const saddle_matrix *matrix, FILE *out) {
    const json_t *found = json_array_get(json_object_get(parsed, "equilibria"), 0);
    found = found ? found : parsed;
    const json_t *players = json_object_get(found, matrix ? "strategies" : "behaviour");
    players = json_is_array(players) ? players
              : json_is_array(found) ? found
                                     : json_object_get(found, "strategies");
    bool is_profile = json_is_array(json_array_get(players, 0));
    for (size_t player = 0; is_profile && player < json_array_size(players); player++) {
        const json_t *own = json_array_get(players, player);
        bool has_sets = json_is_array(json_array_get(own, 0)) || json_array_size(own) == 0;
        fputs(player ? "; " : "", out);
        for (size_t set = 0; has_sets && set < json_array_size(own); set++) {
            write_shares(json_array_get(own, set), NULL, out);
            putc('|', out);
        }
        /* In an interval, the probabilities are those of the actions that were found. */
        const json_t *labels = json_array_get(json_object_get(parsed, "labels"), player);
        const json_t *action = json_array_get(json_object_get(found, "actions"), player);
        if (has_interval(matrix, player) && action)
            write_number(action, out);
        else if (!has_sets)
            write_shares(own, has_interval(matrix, player) ? labels : NULL, out);
    }
    return is_profile;
}

/* Backward induction gives a choice at each decision, in the order of the nodes. */
static void retype_choices(const json_t *choices, const saddle_tree *tree, FILE *out) {
    for (int player = 0; player < tree->player_count; player++) {
        fputs(player ? "; " : "", out);
        for (size_t i = 0; i < json_array_size(choices); i++) {
            const json_t *each = json_array_get(choices, i);
            double node = json_number_value(json_object_get(each, "node"));
            double choice = json_number_value(json_object_get(each, "choice"));
            if (node < 0 || node >= tree->count || tree_mover(tree, (node_id)node) != player)
                continue;
            uint32_t count = saddle_tree_child_count(tree, (node_id)node);
            for (uint32_t move = 0; move < count; move++)
                fprintf(out, "%d%c", move == choice, move + 1 < count ? ',' : '|');
        }
    }
}

static bool retype_json(const char *text, const saddle_matrix *matrix, const saddle_tree *tree,
                        FILE *out) {
    json_t *parsed = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    ON_UNWIND(release_json, parsed);
    const json_t *choices = tree ? json_object_get(parsed, "strategy") : NULL;
    if (json_is_array(choices))
        retype_choices(choices, tree, out);
    bool is_profile = json_is_array(choices) || retype_equilibrium(parsed, matrix, out);
    json_decref(parsed);
    return is_profile;
}

typedef struct retyper {
    const saddle_matrix *matrix;
    const saddle_tree *tree;
    FILE *out;
    int player;    /* of the item in hand, or -1 before the first */
    size_t indent; /* of that item */
    bool is_set, is_open;
} retyper;

/* The player whose item the line begins, or -1. */
static int owner_of(const retyper *run, const char *line, bool *is_set) {
    for (int player = 0; player < (run->tree ? run->tree->player_count : run->matrix->player_count);
         player++) {
        phrase name = phrase_label(run->tree ? tree_player(run->tree, player)
                                             : matrix_player_name(run->matrix, player));
        name = *name.text ? saddle_phrase_player(name) : saddle_phrase("Player %d", player + 1);
        size_t length = strlen(name.text);
        if (strncmp(line, name.text, length) != 0)
            continue;
        *is_set = run->tree && strncmp(line + length, " at ", 4) == 0;
        if (*is_set || strncmp(line + length, "  ", 2) == 0 || line[length] == '\t' ||
            !line[length])
            return player;
    }
    return -1;
}

/* An item's text follows a gap of two spaces, and goes on over lines that are indented further.
 * Returns false at the start of a second profile. */
static bool take_line(retyper *run, char *line) {
    size_t indent = strspn(line, " \t");
    line += indent;
    for (char *end = line + strlen(line); end > line && end[-1] == ' ';)
        *--end = '\0';
    bool is_set = false;
    int owner = owner_of(run, line, &is_set);
    if (owner < 0) {
        run->is_open &= indent > run->indent;
        fprintf(run->out, " %s", run->is_open ? line : "");
        return run->player < 0 || strncmp(line, "Equilibrium ", 12) != 0;
    }
    if (owner < run->player)
        return false;
    bool is_another_optimum = owner == run->player && !is_set;
    fputs(run->is_set ? "|" : "", run->out);
    for (int player = run->player < 0 ? 0 : run->player; player < owner; player++)
        putc(';', run->out);
    const char *text = "";
    for (const char *at = line; *at; at++)
        text = *at == '\t' || (at[0] == ' ' && at[1] == ' ') ? at + 1 : text;
    *run = (retyper){run->matrix, run->tree, run->out, owner, indent, is_set, !is_another_optimum};
    fputs(run->is_open ? text : "", run->out);
    return true;
}

static bool retype_lines(const char *text, retyper *run) {
    char *copy = xstrdup(text);
    char *rest = NULL;
    for (char *line = strtok_r(copy, "\r\n", &rest); line && take_line(run, line);)
        line = strtok_r(NULL, "\r\n", &rest);
    fputs(run->is_set ? "|" : "", run->out);
    free(copy);
    return run->player >= 0;
}

/* "0.3333333 (about 1/3) with probability 0.5" becomes "1/3 = 0.5", padded with spaces. */
static void retype_actions(char *typed) {
    static const char about[] = " (about ";
    static const char with[] = " with probability";
    for (char *at = typed; (at = strstr(at, about));) {
        char *decimal = at;
        while (decimal > typed && strchr("0123456789.e+-", decimal[-1]))
            decimal--;
        at += strlen(about);
        memset(decimal, ' ', (size_t)(at - decimal));
        at += strcspn(at, ")");
        if (*at)
            *at = ' ';
    }
    for (char *at = typed; (at = strstr(at, with));) {
        memset(at, ' ', strlen(with));
        *at = '=';
    }
}

static char *retype(const char *text, const saddle_matrix *matrix, const saddle_tree *tree) {
    char *typed = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&typed, &size);
    xalloc_check(out != NULL);
    bool is_retyped =
        retype_json(text, matrix, tree, out) ||
        (strchr(text, '\n') && retype_lines(text, &(retyper){matrix, tree, out, .player = -1}));
    xalloc_check(fclose(out) == 0);
    if (is_retyped) {
        for (char *note = typed; (note = strstr(note, "(or any:"));)
            memset(note, ' ', strcspn(note, "|"));
        return typed;
    }
    free(typed);
    typed = xstrdup(text);
    bool has_parts = strchr(typed, ';') != NULL;
    for (char *at = typed; *(at += strcspn(at, "\r\n")); at++)
        *at = has_parts || at[1] == '\n' ? ' ' : ';';
    return typed;
}

char *saddle_profile_as_typed(const char *text, const saddle_matrix *matrix,
                              const saddle_tree *tree) {
    char *typed = retype(text, matrix, tree);
    if (matrix && matrix->continuous)
        retype_actions(typed);
    return typed;
}

saddle_status saddle_profile_check_whole(const char *text, bool is_continuous,
                                         saddle_error *error) {
    if (strstr(text, "\"equilibria\": []"))
        return SADDLE_REFUSE(error, "that answer has no equilibrium to test");
    if (is_continuous && strstr(text, "\"strategies\"") && !strstr(text, "\"labels\"") &&
        !strstr(text, "\"actions\""))
        return SADDLE_REFUSE(error, "those probabilities do not say which actions they are for; "
                                    "give the whole answer, with its labels");
    if (strstr(text, "\"distribution\":") || strstr(text, "The correlated equilibrium with"))
        return SADDLE_REFUSE(error,
                             "that is a correlated equilibrium, but only strategies that the "
                             "players choose independently are tested");
    if (strstr(text, "\nSubgame-perfect strategy"))
        return SADDLE_REFUSE(error, "to test an answer of backward induction, save it with %s",
                             SETTING("json"));
    if (strstr(text, " more sets, which ") || (is_continuous && strstr(text, "  mixes ")))
        return SADDLE_REFUSE(error, "that answer was cut short; save it with %s", SETTING("json"));
    return SADDLE_OK;
}

saddle_status saddle_profile_is_behaviour(const char *text, const saddle_tree *tree,
                                          bool *is_behaviour, saddle_error *error) {
    GUARDED(error);
    char *typed = saddle_profile_as_typed(text, NULL, tree);
    *is_behaviour = strchr(typed, '|') != NULL;
    if (!*is_behaviour && tree->player_count == 1) {
        decision_map map;
        saddle_decisions_find(&map, tree);
        *is_behaviour = map.forgetful != NOBODY && map.players->decisions.count == 1;
        saddle_decisions_release(&map);
    }
    free(typed);
    return SADDLE_OK;
}

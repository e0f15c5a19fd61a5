#include "render/equilibria/working.h"

#include "base/error.h"
#include "base/platform/locale.h"
#include "render/equilibria/credibility.h"
#include "render/equilibria/equilibria_report.h"
#include "render/equilibria/introduction.h"
#include "render/equilibria/table_working.h"
#include "render/equilibria/tree_picture.h"
#include "render/tree/picture/scene.h"
#include "search/stages/stages.h"
#include "sequence/exact_stages.h"
#include "text/setting.h"

static void explain_set(const equilibria_page *at, const exact_prospects *ahead,
                        const belief_system *system, int player, size_t set, const mix *behaviour) {
    const solved_game *solved = at->solved;
    const decision *choice = saddle_posed_sets(&solved->game, player).sets.items + set;
    const fmpq *reach = ahead->reach + choice->first_sequence;
    LOCAL_RATIONAL(number);
    fmpq_mul(number, reach, ahead->plan + choice->parent_sequence);
    saddle_say(at->page, "At %s, which play %s%s:", saddle_set_title(at, player, set).text,
               fmpq_is_zero(number) ? "never reaches" : "reaches with probability ",
               fmpq_is_zero(number) ? "" : saddle_amount_of(solved, 0, number).text);
    slong nodes = system->map ? system->beliefs[player][set].count : 0;
    if (system->map && nodes != 1) {
        saddle_document_item(at->page, (phrase){"belief"});
        saddle_add_belief(at, system, 0, player, set);
    }
    for (uint32_t action = 0; action < choice->action_count; action++) {
        saddle_document_item(at->page, saddle_action_title(solved, player, set, action));
        mix_probability(behaviour, action, number);
        saddle_add(at->page, "played with probability %s",
                   saddle_amount_of(solved, 0, number).text);
        if (nodes > 0)
            saddle_believed_worth(system, player, set, action, number);
        else if (!fmpq_is_zero(reach))
            fmpq_div(number, ahead->worth + choice->first_sequence + action, reach);
        else
            continue;
        saddle_add(at->page, ", and worth %s", saddle_amount_of(solved, 0, number).text);
    }
}

static void explain_sets(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    document *page = at->page;
    belief_system system = saddle_solved_beliefs(solved, 0);
    /* It is posed anew, since nothing may be added to the solution under this guard. */
    posed_game *game = &(posed_game){.rules = solved->game.rules};
    ON_UNWIND(saddle_form_release, &game->tree_form);
    if (!game->rules)
        saddle_decisions_find(&game->map, solved->game.map.tree);
    saddle_pose_form(game);
    saddle_pose_exact_leaves(game);
    exact_profile profile;
    saddle_exact_profile_init(&profile, solved->player_count);
    for (int player = 0; player < solved->player_count; player++)
        for (size_t set = 0; set < saddle_posed_sets(game, player).sets.count; set++)
            array_xpush(profile.behaviours[player],
                        saddle_solved_behaviour(solved, 0, player, set));
    saddle_say(
        page,
        "A player cannot tell apart the positions of one information set, and weighs each by how "
        "likely chance and the others are to lead there. A move's worth is what it then pays on "
        "average. In an equilibrium, the moves that are played are worth the same, and no other is "
        "worth more.");
    for (int player = 0; player < solved->player_count; player++) {
        exact_prospects ahead = saddle_exact_prospects(&profile, game, player, true);
        saddle_document_heading(page, saddle_player_of(solved, player).text);
        for (size_t set = 0; set < profile.behaviours[player].count; set++)
            explain_set(at, &ahead, &system, player, set, profile.behaviours[player].items + set);
        saddle_exact_prospects_release(&ahead);
    }
    saddle_exact_profile_release(&profile);
    saddle_posed_release(game);
    saddle_beliefs_release(&system);
}

static char *entry_text(const solved_game *solved, uint32_t edge) {
    const turn_graph *graph = &solved->rules.graph;
    const sequence_solution *found = &solved->sequence;
    uint32_t child = graph_child(graph, 0, edge);
    if (!found->stage_values && !(child & GRAPH_ENDING))
        return xstrdup(saddle_phrase("%.6f", found->floats.stages.values[child]).text);
    LOCAL_RATIONAL(value);
    saddle_stage_value(graph, found->stage_values, 0, edge, value);
    char *text = saddle_xcalloc(
        (slong)(fmpz_sizeinbase(&value->num, 10) + fmpz_sizeinbase(&value->den, 10) + 3), 1);
    return fmpq_get_str(text, 10, value);
}

/* The table of the first position, whose entries are the values of the next. */
static saddle_status make_stage(const solved_game *solved, saddle_matrix **matrix,
                                saddle_error *error) {
    stage_shape shape = saddle_stage_shape(&solved->rules, 0);
    size_t counts[] = {shape.counts[0], shape.counts[1]};
    size_t cells = counts[0] * counts[1];
    char **texts = saddle_xcalloc((slong)(cells + counts[0] + counts[1]), sizeof *texts);
    size_t count = 0;
    for (; count < cells; count++)
        texts[count] = entry_text(solved, (uint32_t)count);
    for (int player = 0; player < 2; player++)
        for (uint32_t i = 0; i < counts[player]; i++)
            texts[count++] =
                xstrdup(shape.sets[player] ? saddle_posed_action_name(&solved->game, player, 0, i)
                                           : "waits");
    phrase title = saddle_phrase("%s: each cell is the value%s of the position that follows",
                                 phrase_label(saddle_posed_title(&solved->game)).text,
                                 solved->public.exact ? "" : ", to six places,");
    const char *players[] = {saddle_posed_player_name(&solved->game, 0),
                             solved->player_count > 1 ? saddle_posed_player_name(&solved->game, 1)
                                                      : "Nobody"};
    saddle_matrix_data data = {sizeof data,
                               2,
                               counts,
                               .zero_sum = true,
                               .payoff_texts = (const char *const *)texts,
                               .title = title.text,
                               .players = players,
                               .labels = (const char *const *)texts + cells};
    saddle_status status = saddle_matrix_new(&data, matrix, error);
    while (count > 0)
        free(texts[--count]);
    free((void *)texts);
    return status;
}

static saddle_status explain_stage(const solved_game *solved, const saddle_explain_options *options,
                                   FILE *out, saddle_error *error) {
    if (!solved->rules.graph.nodes.items->movers)
        return SADDLE_REFUSE(
            error,
            "chance moves first; give one of its outcomes with %s, to see the table that follows",
            SETTING("moves"));
    saddle_matrix *matrix = NULL;
    saddle_status status = make_stage(solved, &matrix, error);
    if (status == SADDLE_OK)
        status = saddle_matrix_explain(matrix, options, out, NULL, error);
    saddle_matrix_free(matrix);
    return status;
}

static void write_working(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    if (posed_has_perfect_recall(&solved->game))
        explain_sets(at);
    if (solved->table.has_dominance && saddle_fits_a_page(solved->table.matrix)) {
        saddle_document_heading(at->page, "The reduced table");
        saddle_view_introduce(at->page, solved->table.matrix);
        saddle_write_table_working(at->page, solved);
    } else {
        saddle_document_heading(at->page, "Solution");
        saddle_report_equilibria(at->page, solved, true);
    }
}

/* A picture in SVG or DOT stands alone. */
static saddle_status explain_posed(const solved_game *solved, const saddle_explain_options *options,
                                   FILE *out, saddle_error *error) {
    saddle_format format = options->format;
    document page = {.for_terminal = format == SADDLE_FORMAT_TEXT};
    equilibria_page at = saddle_equilibria_page(&page, solved);
    saddle_introduce_extensive_form(&page, solved);
    if (solved->public.count > 1)
        saddle_add(&page, " This is the first of its %zu equilibria.", solved->public.count);
    saddle_error reason = {"only a tree that fits a picture is written as dot"};
    bool is_drawn = solved->game.map.tree && format != SADDLE_FORMAT_JSON &&
                    saddle_draw_equilibrium(&at, options, out, &reason);
    if (format == SADDLE_FORMAT_DOT || (format == SADDLE_FORMAT_SVG && is_drawn)) {
        saddle_document_release(&page);
    } else {
        if (solved->game.map.tree && format != SADDLE_FORMAT_JSON && !is_drawn)
            saddle_say(&page, "It is not drawn: %s.", reason.message);
        write_working(&at);
        saddle_working_finish(&page, solved, options, out);
    }
    saddle_titles_release(&at.titles);
    if (format == SADDLE_FORMAT_DOT && !is_drawn)
        return SADDLE_REFUSE(error, "%s", reason.message);
    return solved->game.rules ? saddle_game_status(solved->rules.graph.game, error) : SADDLE_OK;
}

saddle_status saddle_explain_equilibrium(const saddle_equilibria *equilibria,
                                         const saddle_explain_options *options, FILE *out,
                                         saddle_error *error) {
    enum { MOST_SETS = 2000 };
    IN_C_LOCALE;
    GUARDED(error);
    const solved_game *solved = (const solved_game *)equilibria;
    if (posed_is_by_stages(&solved->game))
        return explain_stage(solved, options, out, error);
    if (options->blank)
        return SADDLE_REFUSE(error, "the working for information sets is written in full");
    if (equilibria->count == 0) {
        saddle_error_set(error, "stopped before an equilibrium was found");
        return SADDLE_STOPPED;
    }
    size_t sets = 0;
    for (int player = 0; player < solved->player_count; player++)
        sets += saddle_posed_sets(&solved->game, player).sets.count;
    if (sets > MOST_SETS)
        return SADDLE_REFUSE(
            error, "the working is shown for 2,000 information sets at most; %s takes any number",
            COMMAND("solve"));
    return explain_posed(solved, options, out, error);
}

saddle_status saddle_choose_working(const saddle_tree *tree, tree_working *chosen,
                                    saddle_error *error) {
    enum { MOST_CELLS = 900 };
    GUARDED(error);
    decision_map map;
    saddle_decisions_find(&map, tree);
    if (map.forgetful != NOBODY)
        *chosen = tree->player_count == 1 ? WORKING_BY_SETS : WORKING_BY_TABLE;
    else
        *chosen = saddle_reduced_cell_count(&map) <= MOST_CELLS ? WORKING_BY_BOTH : WORKING_BY_SETS;
    saddle_decisions_release(&map);
    return SADDLE_OK;
}

bool saddle_is_worth_unfolding(const saddle_equilibria *equilibria) {
    const unrolled_game *rules = &((const solved_game *)equilibria)->rules;
    return !rules->by_stages && rules->form.chances.count <= SCENE_MAX_WIDTH;
}

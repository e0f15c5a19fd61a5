#include "store/jobs/job_runner.h"

#include "base/error.h"

static const saddle_game *game_of(const saddle_hand *hand) {
    return hand->spotter.game;
}

static void report_split(saddle_hand *hand, const saddle_spot *at, int goal) {
    const saddle_game *game = game_of(hand);
    saddle_message_put_proof(&hand->report, at->key,
                             (ledger_entry){widest_bounds(game, game->rules), goal});
}

/* Reports a proof from within an unfinished search, and that the positions above it are too large
 * for one job. The first `told` of those were reported before. */
static bool report_note(saddle_hand *hand, const saddle_spot *root, int goal,
                        const saddle_move *moves, const noted_proof *note, int told) {
    const saddle_game *game = game_of(hand);
    saddle_spot *at = spot_copy(root);
    for (int ply = 0; at && ply < note->plies; ply++) {
        if (ply > told)
            report_split(hand, at, goal);
        saddle_spot *next = saddle_spot_after(&hand->spotter, at, moves[ply]);
        goal = goal_after_move(game->rules, goal, next && next->player != at->player);
        free(at);
        at = next;
    }
    if (!at)
        return false;
    saddle_message_put_proof(&hand->report, at->key, entry_of_answer(game, goal, note->score));
    free(at);
    return true;
}

static bool report_notes(saddle_hand *hand, const saddle_spot *root, int goal,
                         const saddle_notes *notes) {
    for (size_t i = 0; i < notes->proofs.count; i++) {
        const noted_proof *note = &notes->proofs.items[i];
        const saddle_move *moves = notes->moves.items + note->first_move;
        int told = 0;
        while (i > 0 && told < int_min(note->plies, note[-1].plies - 1) &&
               moves[told] == notes->moves.items[note[-1].first_move + (size_t)told])
            told++;
        if (!report_note(hand, root, goal, moves, note, told))
            return false;
    }
    return true;
}

/* No move is stored, since symmetric positions share a key. The bound after it shows it. */
static bool report_move(saddle_hand *hand, const saddle_spot *at, team_answer answer) {
    const saddle_game *game = game_of(hand);
    saddle_spot *next = saddle_spot_after(&hand->spotter, at, answer.move);
    if (!next)
        return false;
    bool mover_changes = next->player != at->player;
    int score = score_after_move(game->rules, answer.score, mover_changes);
    if (next->player != SADDLE_GAME_OVER)
        saddle_message_put_proof(&hand->report, next->key,
                                 entry_of_answer(game, score + mover_changes, score));
    free(next);
    return true;
}

static team_halt prove_and_report(saddle_inquiry *inquiry, const void *state, int goal,
                                  uint64_t nodes, team_answer *answer) {
    saddle_hand *hand = inquiry->context;
    team_halt halt = saddle_team_prove(hand->team, state, goal, nodes, answer);
    if (halt != TEAM_ANSWERED && halt != TEAM_INTERRUPTED)
        return halt;
    saddle_spot *at = saddle_spot_along(&hand->spotter, hand->root, inquiry->path.items,
                                        inquiry->path.count, state);
    bool reported = at != NULL;
    if (at && halt == TEAM_ANSWERED) {
        saddle_message_put_proof(&hand->report, at->key,
                                 entry_of_answer(inquiry->game, goal, answer->score));
        if (hand->order.whole && answer->score >= goal)
            reported = report_move(hand, at, *answer);
    } else if (at && !game_is_broken(inquiry->game)) {
        report_split(hand, at, goal);
        for (int i = 0; i < hand->team->threads && reported; i++)
            reported = report_notes(hand, at, goal, &hand->team->workers[i]->notes);
    }
    free(at);
    return reported ? halt : TEAM_OUT_OF_MEMORY;
}

/* The lower bound is eased by a step, so that the search finds a move that secures it. */
static void recall_order(saddle_inquiry *inquiry, const void *state, inquiry_finding *found) {
    (void)state;
    const saddle_hand *hand = inquiry->context;
    if (inquiry->path.count > 0)
        return;
    found->score.lower = int_max(found->score.lower, hand->order.known.lower - 1);
    found->score.upper = int_min(found->score.upper, hand->order.known.upper);
}

bool saddle_hand_init(saddle_hand *hand, const saddle_game *game) {
    *hand = (saddle_hand){
        .fingerprint = saddle_message_fingerprint(game),
        .inquiry = {.prove = prove_and_report, .recall = recall_order, .context = hand},
        .state = calloc(1, saddle_state_stride(game))};
    return saddle_spotter_init(&hand->spotter, game) && saddle_inquiry_init(&hand->inquiry, game) &&
           hand->state;
}

void saddle_hand_release(saddle_hand *hand) {
    saddle_spotter_release(&hand->spotter);
    saddle_inquiry_release(&hand->inquiry);
    saddle_solution_clear(&hand->unused);
    free(hand->state);
    free(hand->report.bytes.items);
}

static bool has_time(void *context) {
    saddle_hand *hand = context;
    saddle_timer_read(&hand->timer);
    return hand->keep_going(hand->context) && !saddle_timer_expired(&hand->timer) &&
           !game_is_broken(game_of(hand));
}

static team_halt search(saddle_hand *hand) {
    saddle_team *team = hand->team;
    bool (*const usual)(void *) = team->keep_going;
    void *usual_context = team->context;
    team->keep_going = has_time;
    team->context = hand;
    team->noting = true;
    team_halt halt = TEAM_ANSWERED;
    if (hand->order.whole) {
        saddle_team_turn_to_new_position(team);
        saddle_solution_clear(&hand->unused);
        halt = saddle_inquire(&hand->inquiry, hand->state, hand->order.aim, &hand->unused);
    } else {
        hand->inquiry.path.count = 0;
        halt =
            prove_and_report(&hand->inquiry, hand->state, hand->order.goal, 0, &(team_answer){0});
    }
    team->keep_going = usual;
    team->context = usual_context;
    team->noting = false;
    return halt;
}

static saddle_status carry_out(saddle_hand *hand, message_reader in, job_report *report,
                               saddle_error *error) {
    const saddle_game *game = game_of(hand);
    job_order *order = &hand->order;
    if (!saddle_message_take(&in, order, sizeof *order) ||
        order->fingerprint != hand->fingerprint || order->state_size > game->shape.state_size ||
        !saddle_message_take(&in, hand->state, order->state_size) || in.left != order->key_length)
        return SADDLE_REFUSE(error, "a worker has another game, or another build of saddle");
    hand->root =
        saddle_spot_make(hand->state, order->state_size, order->player, (spot_key){in.at, in.left});
    hand->timer = saddle_timer_start(order->seconds);
    uint64_t nodes_before = hand->team->nodes;
    team_halt halt = hand->root ? search(hand) : TEAM_OUT_OF_MEMORY;
    free(hand->root);
    report->nodes = hand->team->nodes - nodes_before;
    report->seconds = saddle_timer_read(&hand->timer);
    report->finished = halt == TEAM_ANSWERED;
    /* The keeper is about to order the moves of the positions that were split. */
    report->has_history = !report->finished && !game->rules->rank;
    if (report->has_history)
        saddle_message_put(&hand->report, &hand->team->workers[0]->history, sizeof(move_history));
    return game_is_broken(game)
               ? saddle_game_status(game, error)
               : saddle_team_explain(hand->report.out_of_memory ? TEAM_OUT_OF_MEMORY : halt, error);
}

message_reader saddle_hand_work(saddle_hand *hand, saddle_team *team, message_reader order,
                                bool (*keep_going)(void *context), void *context) {
    hand->team = team;
    hand->keep_going = keep_going;
    hand->context = context;
    message_writer *out = &hand->report;
    job_report report;
    saddle_error error = {""};
    memset(&report, 0, sizeof report);
    out->bytes.count = out->out_of_memory = false;
    saddle_message_put(out, &report, sizeof report);
    if (!out->out_of_memory)
        report.status = carry_out(hand, order, &report, &error);
    if (report.status != SADDLE_OK) {
        out->bytes.count = sizeof report;
        out->out_of_memory = false;
        saddle_message_put(out, &error, sizeof error);
    }
    if (out->out_of_memory)
        return (message_reader){(const unsigned char *)"", 0};
    memcpy(out->bytes.items, &report, sizeof report);
    return (message_reader){out->bytes.items, out->bytes.count};
}

/* Sampling what a player could be facing: lines of play from the start that fit all they remember.
 *
 * A line is first found by local search, which changes one unseen move and keeps as many of the
 * later ones as still fit. The same step, with the Metropolis rule, then wanders among such lines
 * in about the ratio of their odds. Other players' unseen moves are taken to be equally likely. */
#ifndef SADDLE_SEARCH_SAMPLING_WORLDS_H
#define SADDLE_SEARCH_SAMPLING_WORLDS_H

#include "search/sampling/record.h"

typedef struct world_ply {
    saddle_move move;
    uint32_t index;      /* in its list */
    uint32_t turn_start; /* the first ply of its turn */
    uint32_t matched;    /* of the events, before that turn */
    uint64_t view;       /* likewise */
    double odds;         /* 1 where there was no choice, or it was the player's own */
} world_ply;

typedef struct world {
    ARRAY(world_ply) plies;
    size_t matched;
    bool is_whole; /* it has every event, and ends where the player is to move */
} world;

/* Fill in the first three, and zero the rest. */
typedef struct world_sampler {
    player_record *record;
    sight_room *room;
    uint64_t seed;

    world present, candidate;
    uint64_t steps, failures;
    uint64_t plays; /* moves played so far */
    unsigned char *states;
    saddle_move *moves;
    bool is_out_of_memory;
} world_sampler;

/* Takes one step, and returns whether the present world is whole and new. */
bool saddle_worlds_step(world_sampler *sampler);
void saddle_worlds_release(world_sampler *sampler);

#endif

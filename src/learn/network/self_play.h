/* A network's games against itself, a little at a time. Each position that is played is judged by
 * TD(λ) over the searches that follow (Sutton, 1988). */
#ifndef SADDLE_LEARN_NETWORK_SELF_PLAY_H
#define SADDLE_LEARN_NETWORK_SELF_PLAY_H

#include "learn/network/endgames.h"

enum { SELF_PLAY_LONGEST = 1000 };

typedef struct self_play {
    const network *net;
    teacher *teacher;
    endgames endgames;
    replay examples;
    uint64_t seed, games, nodes;

    /* The game in progress. */
    unsigned char *states;     /* its position, room for the next, and one to branch from */
    int first_ply, branch_ply; /* from the game's start; the latter is -1 if there is none */
    saddle_move *moves;
    replay line;      /* its positions, with what their searches found */
    int random_plies; /* that it opens with */
    double wildness;  /* the chance that any later move is random */
    struct {
        bool is_chance, strays, is_unquiet;
    } plies[SELF_PLAY_LONGEST];
    uint64_t hashes[SELF_PLAY_LONGEST];
    int since_chance;
    bool is_searching;
    lesson lesson;
} self_play;

/* For a zeroed one. Release it either way. */
bool saddle_self_play_init(self_play *own, const saddle_weights *weights, size_t memory,
                           uint64_t seed);
void saddle_self_play_release(self_play *own);

/* Does a little work, and adds about how many nodes that was. */
void saddle_self_play_step(self_play *own);

#endif

/* A scene as it stands after each step of its search. The page, the slides and the single pictures
 * all show these, so their labels always agree with the caption. */
#ifndef SADDLE_RENDER_TREE_PICTURE_FRAMES_H
#define SADDLE_RENDER_TREE_PICTURE_FRAMES_H

#include "render/tree/picture/scene.h"

typedef struct scene_frame {
    size_t number; /* of the step; 0 is before the first */
    phrase status; /* "Step 8 of 19 · at E · α = 6, β = 5" */
    const char *caption;
    size_t focus;             /* the place of the node that the step is about */
    const scene_node *before; /* every node as it was in the frame before */
} scene_frame;

typedef void frame_listener(void *context, const scene_frame *frame);

/* Changes the scene's nodes step by step, which leaves the layout as it is. */
void saddle_scene_play(scene *picture, frame_listener *listener, void *context);

bool saddle_looks_differ(const scene_node *one, const scene_node *other);

#endif

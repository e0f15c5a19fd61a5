#include "learn/network/replay.h"

bool saddle_replay_init(replay *kept, const network *net, size_t memory, int fresh_eighths) {
    enum { LEAST_KEPT = 1 << 12 };
    size_t stride = example_stride(net);
    size_t capacity = memory / stride < LEAST_KEPT ? LEAST_KEPT : memory / stride;
    *kept = (replay){saddle_pages_map(capacity * stride), stride, capacity,
                     .fresh_eighths = fresh_eighths};
    return kept->pages.start != NULL;
}

void saddle_replay_release(replay *kept) {
    saddle_pages_unmap(&kept->pages);
}

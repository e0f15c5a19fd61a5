#include "exact/room.h"

void *saddle_room_for(slong count, size_t size) {
    void *room = calloc(count > 0 ? (size_t)count : 1, size);
    room_insist(room);
    return room;
}

#include "mpi_link.h"

#include "terminal.h"
#include <limits.h>
#include <math.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TAG_MESSAGE, TAG_FAREWELL };

/* A message on its way. */
typedef struct parcel {
    struct parcel *next;
    MPI_Request request;
    unsigned char bytes[];
} parcel;

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it cannot follow a request that is kept
static bool post(mpi_link *link, int peer, int tag, const void *bytes, size_t length) {
    parcel *sent = length <= INT_MAX ? malloc(sizeof *sent + length) : NULL;
    if (!sent)
        return false;
    memcpy(sent->bytes, bytes, length);
    MPI_Issend(sent->bytes, (int)length, MPI_BYTE, peer, tag, MPI_COMM_WORLD, &sent->request);
    sent->next = link->outgoing;
    link->outgoing = sent;
    link->last_traffic = MPI_Wtime();
    return true;
}

static void forget_delivered(mpi_link *link) {
    for (parcel **at = &link->outgoing; *at;) {
        parcel *sent = *at;
        int delivered = 0;
        MPI_Test(&sent->request, &delivered, MPI_STATUS_IGNORE);
        if (delivered) {
            *at = sent->next;
            free(sent);
        } else {
            at = &sent->next;
        }
    }
}

/* The longer the silence, the longer the sleep: an answer is late by a small share of its wait. */
static void doze(const mpi_link *link) {
    const double shortest = 10e-6;
    const double longest = 2e-3;
    const double share = 1.0 / 32;
    double seconds = fmin(longest, fmax(shortest, (MPI_Wtime() - link->last_traffic) * share));
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

/* Open MPI takes in what has arrived only after it has looked, so it takes two looks to see it. */
static bool has_mail(MPI_Status *envelope) {
    int found = 0;
    for (int look = 0; look < 2 && !found; look++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, envelope);
    return found;
}

static bool send_message(void *context, int peer, const void *bytes, size_t length) {
    return post(context, peer, TAG_MESSAGE, bytes, length);
}

static bool receive_message(void *context, double seconds, int *peer, const void **bytes,
                            size_t *length) {
    mpi_link *link = context;
    double deadline = MPI_Wtime() + seconds;
    MPI_Status envelope;
    *bytes = NULL;
    for (forget_delivered(link); !has_mail(&envelope); doze(link))
        if (MPI_Wtime() >= deadline)
            return true;
    int count = 0;
    MPI_Get_count(&envelope, MPI_BYTE, &count);
    free(link->incoming);
    link->incoming = malloc((size_t)count + 1);
    /* The sender would wait for ever on a message that is never taken. */
    if (!link->incoming) {
        MPI_Abort(MPI_COMM_WORLD, (int)complain(EXIT_SYSTEM_FAILURE, "out of memory"));
        return false;
    }
    MPI_Recv(link->incoming, count, MPI_BYTE, envelope.MPI_SOURCE, envelope.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    link->last_traffic = MPI_Wtime();
    if (envelope.MPI_TAG == TAG_FAREWELL)
        return false;
    *peer = envelope.MPI_SOURCE;
    *bytes = link->incoming;
    *length = (size_t)count;
    return true;
}

void mpi_link_open(mpi_link *opened, int rank, int ranks) {
    *opened = (mpi_link){.link = {.size = sizeof opened->link,
                                  .workers = ranks - 1,
                                  .self = rank,
                                  .send = send_message,
                                  .receive = receive_message,
                                  .context = opened}};
}

bool mpi_link_is_wanted(mpi_link *link) {
    MPI_Status envelope;
    while (!has_mail(&envelope))
        doze(link);
    return envelope.MPI_TAG != TAG_FAREWELL;
}

/* A send is complete only once it is received. So when every rank has come to the barrier with its
 * own complete, nothing is left on its way. */
void mpi_link_close(mpi_link *closed) {
    for (int peer = 1; closed->link.self == 0 && peer <= closed->link.workers; peer++)
        if (!post(closed, peer, TAG_FAREWELL, "", 1))
            MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    MPI_Request barrier = MPI_REQUEST_NULL;
    for (int all_there = 0; !all_there;) {
        receive_message(closed, 1e-3, &(int){0}, &(const void *){NULL}, &(size_t){0});
        if (barrier != MPI_REQUEST_NULL)
            MPI_Test(&barrier, &all_there, MPI_STATUS_IGNORE);
        else if (!closed->outgoing)
            MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    }
    free(closed->incoming);
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

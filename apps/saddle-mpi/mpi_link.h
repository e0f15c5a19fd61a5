/* A saddle_link over MPI, in which a rank is its own peer number. MPI's own waits spin, so it
 * sleeps between looks instead. Any error of MPI ends the run. */
#ifndef SADDLE_MPI_LINK_H
#define SADDLE_MPI_LINK_H

#include <saddle/store.h>

typedef struct mpi_link {
    saddle_link link;
    struct parcel *outgoing;
    void *incoming;
    double last_traffic;
} mpi_link;

/* It must not move afterwards. */
void mpi_link_open(mpi_link *opened, int rank, int ranks);
/* For a worker: waits for the first message, which it leaves, and says whether there is work. */
bool mpi_link_is_wanted(mpi_link *link);
/* Every rank calls it, and a worker's link closes when rank 0 does. */
void mpi_link_close(mpi_link *closed);

#endif

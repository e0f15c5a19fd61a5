/* The inner loops of dense algebra, for each width of vector that a processor may have. */
#ifndef SADDLE_LINEAR_DENSE_KERNELS_H
#define SADDLE_LINEAR_DENSE_KERNELS_H

enum { MOST_TILE_ROWS = 12, MOST_TILE_COLUMNS = 32 };

typedef struct dense_kernels {
    long tile_rows, tile_columns;
    /* Adds A B to one tile of C. A comes column by column, and B row by row. */
    void (*add_tile)(double *c, long stride, const double *a, const double *b, long depth);
    /* The same in single precision, for a tile twice as wide. */
    void (*add_rough_tile)(double *c, long stride, const float *a, const float *b, long depth);
    double (*dot)(const double *a, const double *b, long count);
    /* y += factor * x */
    void (*add_multiple)(double *y, double factor, const double *x, long count);
} dense_kernels;

/* Those that this processor runs, from the fastest, which is 0. NULL past the last. */
const dense_kernels *saddle_dense_kernels(int rank);

#endif

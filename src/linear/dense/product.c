/* A block of B is packed to stay in the second cache, and a strip of A in the first. */
#include "linear/dense/product.h"

#include "base/platform/threads.h"

enum { BLOCK_DEPTH = 160, BLOCK_COLUMNS = 192, WORK_OF_A_THREAD = 4 << 20 };

typedef struct multiplication {
    const dense_product *product;
    const dense_kernels *kernels;
    int threads;
} multiplication;

static long least(long a, long b) {
    return a < b ? a : b;
}

/* Lays out `depth` lines of `width`, with zeros past the `count` that the view has. */
static void pack(double *restrict to, dense_view from, long count, long width, long depth,
                 double factor) {
    for (long k = 0; k < depth; k++, to += width, from.at += from.down) {
        for (long i = 0; i < count; i++)
            to[i] = factor * from.at[i * from.across];
        for (long i = count; i < width; i++)
            to[i] = 0;
    }
}

static void add_tile(const multiplication *job, long row, long column, const double *a,
                     const double *b, long depth) {
    const dense_product *product = job->product;
    const dense_kernels *kernels = job->kernels;
    double *c = product->c + row * product->stride + column;
    long rows = least(kernels->tile_rows, product->rows - row);
    long columns = least(kernels->tile_columns, product->columns - column);
    if (rows == kernels->tile_rows && columns == kernels->tile_columns) {
        kernels->add_tile(c, product->stride, a, b, depth);
        return;
    }
    double edge[MOST_TILE_ROWS][MOST_TILE_COLUMNS] = {{0}};
    kernels->add_tile(*edge, MOST_TILE_COLUMNS, a, b, depth);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            c[i * product->stride + j] += edge[i][j];
}

/* The threads take the strips in turn. */
static void add_block(const multiplication *job, int thread, long level, long left) {
    const dense_product *product = job->product;
    long height = job->kernels->tile_rows;
    long width = job->kernels->tile_columns;
    long depth = least(BLOCK_DEPTH, product->depth - level);
    long right = least(left + BLOCK_COLUMNS, product->columns);
    long bottom = product->is_upper ? least(right, product->rows) : product->rows;
    _Alignas(64) double block[BLOCK_DEPTH * (BLOCK_COLUMNS + MOST_TILE_ROWS)];
    double *strip = block;
    for (long column = left; column < right; column += width, strip += width * depth)
        pack(strip, view_from(product->b, level, column), least(width, right - column), width,
             depth, product->factor);
    dense_view a = {product->a.at, product->a.across, product->a.down};
    for (long row = thread * height; row < bottom; row += job->threads * height) {
        pack(strip, view_from(a, level, row), least(height, product->rows - row), height, depth, 1);
        for (long column = left; column < right; column += width)
            if (!product->is_upper || column + width > row)
                add_tile(job, row, column, strip, block + (column - left) * depth, depth);
    }
}

static void add_share(void *context, int thread) {
    const multiplication *job = context;
    for (long left = 0; left < job->product->columns; left += BLOCK_COLUMNS)
        for (long level = 0; level < job->product->depth; level += BLOCK_DEPTH)
            add_block(job, thread, level, left);
}

void saddle_multiply_by(const dense_kernels *kernels, const dense_product *product) {
    long work = product->rows * product->columns * product->depth;
    long threads = least(product->threads, work / WORK_OF_A_THREAD);
    multiplication job = {product, kernels, threads > 1 ? (int)threads : 1};
    saddle_run_in_parallel(job.threads, add_share, &job);
}

void saddle_multiply(const dense_product *product) {
    saddle_multiply_by(saddle_dense_kernels(0), product);
}

void saddle_add_product(double *y, double factor, const double *a, long rows, long columns,
                        bool transposed, const double *x) {
    const dense_kernels *kernels = saddle_dense_kernels(0);
    for (long i = 0; i < rows; i++, a += columns) {
        if (!transposed)
            y[i] += factor * kernels->dot(a, x, columns);
        else if (x[i] != 0)
            kernels->add_multiple(y, factor * x[i], a, columns);
    }
}

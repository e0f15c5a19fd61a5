/* A block of B is packed to stay in the second cache, and a strip of A in the first. */
#include "linear/dense/product.h"

#include "base/platform/threads.h"
#include <string.h>

enum { BLOCK_DEPTH = 160, BLOCK_COLUMNS = 192, WORK_OF_A_THREAD = 4 << 20 };

typedef struct multiplication {
    const dense_product *product;
    const dense_kernels *kernels;
    int threads;
} multiplication;

static long least(long a, long b) {
    return a < b ? a : b;
}

typedef union packed_block {
    double exact[BLOCK_DEPTH * (BLOCK_COLUMNS + MOST_TILE_ROWS)];
    float rough[2 * BLOCK_DEPTH * (BLOCK_COLUMNS + MOST_TILE_ROWS)];
} packed_block;

/* A contiguous line has a loop of its own, which is vectorised. */
#define PACK(type, start)                                                                          \
    for (long k = 0; k < depth; k++, from.at += from.down) {                                       \
        for (long i = 0; i < count && from.across == 1; i++)                                       \
            (start)[k * width + i] = (type)(factor * from.at[i]);                                  \
        for (long i = 0; i < count && from.across != 1; i++)                                       \
            (start)[k * width + i] = (type)(factor * from.at[i * from.across]);                    \
        for (long i = count; i < width; i++)                                                       \
            (start)[k * width + i] = 0;                                                            \
    }

/* Lays out `depth` lines of `width`, with zeros past the `count` that the view has. */
static void pack(packed_block *restrict block, long at, bool is_rough, dense_view from, long count,
                 long width, long depth, double factor) {
    if (is_rough)
        PACK(float, block->rough + at)
    else
        PACK(double, block->exact + at)
}

static long tile_width(const multiplication *job) {
    return job->kernels->tile_columns << job->product->is_rough;
}

static long block_width(const dense_product *product) {
    return (long)BLOCK_COLUMNS << product->is_rough;
}

static void add_tile(const multiplication *job, long row, long column, const packed_block *block,
                     long a, long b, long depth) {
    const dense_product *product = job->product;
    const dense_kernels *kernels = job->kernels;
    double *c = product->c + row * product->stride + column;
    long rows = least(kernels->tile_rows, product->rows - row);
    long columns = least(tile_width(job), product->columns - column);
    bool is_whole = rows == kernels->tile_rows && columns == tile_width(job);
    double edge[MOST_TILE_ROWS][MOST_TILE_COLUMNS];
    if (!is_whole)
        memset(edge, 0, sizeof edge);
    if (product->is_rough)
        kernels->add_rough_tile(is_whole ? c : *edge,
                                is_whole ? product->stride : MOST_TILE_COLUMNS, block->rough + a,
                                block->rough + b, depth);
    else
        kernels->add_tile(is_whole ? c : *edge, is_whole ? product->stride : MOST_TILE_COLUMNS,
                          block->exact + a, block->exact + b, depth);
    for (long i = 0; i < rows && !is_whole; i++)
        for (long j = 0; j < columns; j++)
            c[i * product->stride + j] += edge[i][j];
}

/* The threads take the strips in turn. */
static void add_block(const multiplication *job, int thread, long level, long left) {
    const dense_product *product = job->product;
    long height = job->kernels->tile_rows;
    long width = tile_width(job);
    long depth = least(BLOCK_DEPTH, product->depth - level);
    long right = least(left + block_width(product), product->columns);
    long bottom = product->is_upper ? least(right, product->rows) : product->rows;
    _Alignas(64) packed_block block;
    long strip = 0;
    for (long column = left; column < right; column += width, strip += width * depth)
        pack(&block, strip, product->is_rough, view_from(product->b, level, column),
             least(width, right - column), width, depth, product->factor);
    dense_view a = {product->a.at, product->a.across, product->a.down};
    for (long row = thread * height; row < bottom; row += job->threads * height) {
        pack(&block, strip, product->is_rough, view_from(a, level, row),
             least(height, product->rows - row), height, depth, 1);
        for (long column = left; column < right; column += width)
            if (!product->is_upper || column + width > row)
                add_tile(job, row, column, &block, strip, (column - left) * depth, depth);
    }
}

static void add_share(void *context, int thread) {
    const multiplication *job = context;
    for (long left = 0; left < job->product->columns; left += block_width(job->product))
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

#include "eval/network/layers.h"

enum { HEAD_SHIFT = 11 };
_Static_assert(1 << HEAD_SHIFT == NETWORK_HEAD_UNIT, "a shift takes the unit out");

/* Short of 1, so that a product can be had from one shift and one multiplication. */
enum { CEILING = NETWORK_ROW_UNIT - 1 };

static int clipped(int sum) {
    return int_max(0, int_min(CEILING, sum));
}

static void update(const network *net, const input_changes *changes, int16_t *restrict sums,
                   int16_t *restrict hidden) {
    for (size_t k = 0; k < changes->added_count; k++)
        for (int i = 0; i < NETWORK_ROW; i++)
            sums[i] = (int16_t)(sums[i] + net->rows[changes->added[k]][i]);
    for (size_t k = 0; k < changes->removed_count; k++)
        for (int i = 0; i < NETWORK_ROW; i++)
            sums[i] = (int16_t)(sums[i] - net->rows[changes->removed[k]][i]);
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        hidden[i] = (int16_t)((clipped(sums[i]) * clipped(sums[NETWORK_HIDDEN + i]) +
                               NETWORK_ROW_UNIT / 2) /
                              NETWORK_ROW_UNIT);
}

static void second_layer(const network_head *head, const int16_t *hidden, int16_t *second) {
    uint32_t sums[NETWORK_SECOND];
    for (int k = 0; k < NETWORK_SECOND; k++)
        sums[k] = (uint32_t)(head->bias[k] * NETWORK_ROW_UNIT);
    for (int i = 0; i < NETWORK_HIDDEN; i += 2)
        for (int k = 0; k < NETWORK_SECOND; k++)
            sums[k] += (uint32_t)(hidden[i] * head->second[i / 2][k][0] +
                                  hidden[i + 1] * head->second[i / 2][k][1]);
    for (int k = 0; k < NETWORK_SECOND; k++)
        second[k] = (int16_t)int_max(0, int_min(INT16_MAX, (int32_t)sums[k] >> HEAD_SHIFT));
}

static int32_t dot(const int16_t *a, const int16_t *b, int length) {
    uint32_t sum = 0;
    for (int i = 0; i < length; i++)
        sum += (uint32_t)(a[i] * b[i]);
    return (int32_t)sum;
}

static void output(const network_head *head, const int16_t *hidden, int count, int32_t *outputs) {
    int16_t second[NETWORK_SECOND];
    second_layer(head, hidden, second);
    for (int i = 0; i < count; i++)
        outputs[i] = dot(head->output[i], second, NETWORK_SECOND);
}

static int32_t merit(const int16_t *row, const int16_t *hidden) {
    return dot(row, hidden, NETWORK_HIDDEN);
}

const network_layers saddle_portable_layers = {update, output, merit};

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 static __attribute__((target("avx2")))

enum { LANES = 16, HIDDEN_VECTORS = NETWORK_HIDDEN / LANES, SECOND_VECTORS = NETWORK_SECOND / 8 };

AVX2 inline __m256i load(const int16_t *numbers, size_t vector) {
    return _mm256_loadu_si256((const __m256i *)(const void *)numbers + vector);
}

AVX2 inline void store(int16_t *numbers, size_t vector, __m256i value) {
    _mm256_storeu_si256((__m256i *)(void *)numbers + vector, value);
}

AVX2 inline __m256i multiplied(__m256i a, __m256i b) {
    enum { TO_15_BITS = 6 };
    _Static_assert(NETWORK_ROW_UNIT << TO_15_BITS == 1 << 15, "the instruction divides by that");
    __m256i ceiling = _mm256_set1_epi16(CEILING);
    a = _mm256_min_epi16(_mm256_max_epi16(a, _mm256_setzero_si256()), ceiling);
    b = _mm256_min_epi16(_mm256_max_epi16(b, _mm256_setzero_si256()), ceiling);
    return _mm256_mulhrs_epi16(_mm256_slli_epi16(a, TO_15_BITS), b);
}

/* Half of the pairs fit in the registers. The second half takes the last lanes along. */
AVX2 inline __attribute__((always_inline)) void update_half(const network *net,
                                                            const input_changes *changes,
                                                            size_t half, int16_t *sums,
                                                            int16_t *hidden) {
    enum { PAIRS = HIDDEN_VECTORS / 2, LAST = 2 * PAIRS };
    size_t places[LAST + 1] = {[LAST] = NETWORK_PAIRED / LANES};
    for (size_t i = 0; i < LAST; i++)
        places[i] = half * PAIRS + i / 2 + i % 2 * HIDDEN_VECTORS;
    __m256i held[LAST + 1];
    for (size_t i = 0; i < LAST + half; i++)
        held[i] = load(sums, places[i]);
    for (size_t k = 0; k < changes->added_count; k++)
        for (size_t i = 0; i < LAST + half; i++)
            held[i] = _mm256_add_epi16(held[i], load(net->rows[changes->added[k]], places[i]));
    for (size_t k = 0; k < changes->removed_count; k++)
        for (size_t i = 0; i < LAST + half; i++)
            held[i] = _mm256_sub_epi16(held[i], load(net->rows[changes->removed[k]], places[i]));
    for (size_t i = 0; i < LAST + half; i++)
        store(sums, places[i], held[i]);
    for (size_t i = 0; i < LAST; i += 2)
        store(hidden, places[i], multiplied(held[i], held[i + 1]));
}

AVX2 void update_avx2(const network *net, const input_changes *changes, int16_t *sums,
                      int16_t *hidden) {
    update_half(net, changes, 0, sums, hidden);
    update_half(net, changes, 1, sums, hidden);
}

/* Most hidden units are 0, so only the pairs that are not are visited. */
AVX2 inline void second_layer_avx2(const network_head *head, const int16_t *hidden,
                                   int16_t *second) {
    _Static_assert(NETWORK_HIDDEN <= 128, "a word has a bit for each pair");
    uint64_t active = 0;
    for (size_t i = 0; i < HIDDEN_VECTORS; i++)
        active |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(
                      _mm256_cmpgt_epi32(load(hidden, i), _mm256_setzero_si256())))
                  << 8 * i;
    __m256i sums[SECOND_VECTORS];
    for (size_t k = 0; k < SECOND_VECTORS; k++)
        sums[k] = _mm256_mullo_epi32(
            _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)(const void *)head->bias + k)),
            _mm256_set1_epi32(NETWORK_ROW_UNIT));
    for (; active; active &= active - 1) {
        size_t pair = (size_t)__builtin_ctzll(active);
        int32_t both = 0;
        memcpy(&both, hidden + 2 * pair, sizeof both);
        for (size_t k = 0; k < SECOND_VECTORS; k++)
            sums[k] = _mm256_add_epi32(
                sums[k], _mm256_madd_epi16(_mm256_set1_epi32(both),
                                           load((const int16_t *)head->second[pair], k)));
    }
    for (size_t k = 0; k < SECOND_VECTORS; k += 2) {
        __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(sums[k], HEAD_SHIFT),
                                            _mm256_srai_epi32(sums[k + 1], HEAD_SHIFT));
        store(second, k / 2,
              _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0xd8), _mm256_setzero_si256()));
    }
}

AVX2 inline int32_t dot_avx2(const int16_t *a, const int16_t *b, int length) {
    __m256i sum = _mm256_setzero_si256();
    for (size_t i = 0; i < (size_t)length / LANES; i++)
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(load(a, i), load(b, i)));
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4e));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
}

AVX2 void output_avx2(const network_head *head, const int16_t *hidden, int count,
                      int32_t *outputs) {
    int16_t second[NETWORK_SECOND];
    second_layer_avx2(head, hidden, second);
    for (int i = 0; i < count; i++)
        outputs[i] = dot_avx2(head->output[i], second, NETWORK_SECOND);
}

AVX2 int32_t merit_avx2(const int16_t *row, const int16_t *hidden) {
    return dot_avx2(row, hidden, NETWORK_HIDDEN);
}

const network_layers *saddle_fastest_layers(void) {
    static const network_layers avx2 = {update_avx2, output_avx2, merit_avx2};
    return __builtin_cpu_supports("avx2") ? &avx2 : &saddle_portable_layers;
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

enum { LANES = 8, ROW_VECTORS = NETWORK_ROW / LANES, SECOND_VECTORS = NETWORK_SECOND / 4 };

static v128_t load(const int16_t *numbers, size_t vector) {
    return wasm_v128_load(numbers + vector * LANES);
}

static v128_t clipped_lanes(v128_t sums) {
    return wasm_i16x8_min(wasm_i16x8_max(sums, wasm_i16x8_const_splat(0)),
                          wasm_i16x8_const_splat(CEILING));
}

static void update_wasm(const network *net, const input_changes *changes, int16_t *sums,
                        int16_t *hidden) {
    enum { TO_15_BITS = 6, PART = ROW_VECTORS / 2 };
    for (size_t first = 0; first < ROW_VECTORS; first += PART) {
        v128_t held[PART];
#pragma unroll
        for (size_t i = 0; i < PART; i++)
            held[i] = load(sums, first + i);
        for (size_t k = 0; k < changes->added_count; k++)
#pragma unroll
            for (size_t i = 0; i < PART; i++)
                held[i] = wasm_i16x8_add(held[i], load(net->rows[changes->added[k]], first + i));
        for (size_t k = 0; k < changes->removed_count; k++)
#pragma unroll
            for (size_t i = 0; i < PART; i++)
                held[i] = wasm_i16x8_sub(held[i], load(net->rows[changes->removed[k]], first + i));
#pragma unroll
        for (size_t i = 0; i < PART; i++)
            wasm_v128_store(sums + (first + i) * LANES, held[i]);
    }
    for (size_t i = 0; i < NETWORK_HIDDEN / LANES; i++)
        wasm_v128_store(
            hidden + i * LANES,
            wasm_i16x8_q15mulr_sat(wasm_i16x8_shl(clipped_lanes(load(sums, i)), TO_15_BITS),
                                   clipped_lanes(load(sums + NETWORK_HIDDEN, i))));
}

static int32_t dot_wasm(const int16_t *a, const int16_t *b, size_t length) {
    v128_t sum = wasm_i32x4_const_splat(0);
    for (size_t i = 0; i < length / LANES; i++)
        sum = wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(load(a, i), load(b, i)));
    sum = wasm_i32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 0, 1));
    return (int32_t)(wasm_u32x4_extract_lane(sum, 0) + wasm_u32x4_extract_lane(sum, 1));
}

static void output_wasm(const network_head *head, const int16_t *hidden, int count,
                        int32_t *outputs) {
    v128_t sums[SECOND_VECTORS] = {0};
    uint64_t active = 0;
    for (size_t i = 0; i < NETWORK_HIDDEN / LANES; i++)
        active |=
            (uint64_t)wasm_i32x4_bitmask(wasm_i32x4_gt(load(hidden, i), wasm_i32x4_const_splat(0)))
            << 4 * i;
    for (; active; active &= active - 1) {
        size_t pair = (size_t)__builtin_ctzll(active);
        int32_t both = 0;
        memcpy(&both, hidden + 2 * pair, sizeof both);
        __asm__("" : "+r"(both)); /* or the load would become part of the splat */
        v128_t pairs = wasm_i32x4_splat(both);
#pragma unroll
        for (size_t k = 0; k < SECOND_VECTORS; k++)
            sums[k] = wasm_i32x4_add(
                sums[k], wasm_i32x4_dot_i16x8(pairs, load((const int16_t *)head->second[pair], k)));
    }
    int16_t second[NETWORK_SECOND];
    v128_t unit = wasm_i16x8_const_splat(NETWORK_ROW_UNIT);
#pragma unroll
    for (size_t k = 0; k < SECOND_VECTORS; k += 2) {
        v128_t bias = load(head->bias, k / 2);
        __asm__("" : "+r"(bias));
        v128_t low = wasm_i32x4_add(sums[k], wasm_i32x4_extmul_low_i16x8(bias, unit));
        v128_t high = wasm_i32x4_add(sums[k + 1], wasm_i32x4_extmul_high_i16x8(bias, unit));
        v128_t packed = wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(low, HEAD_SHIFT),
                                                wasm_i32x4_shr(high, HEAD_SHIFT));
        wasm_v128_store(second + k / 2 * LANES, wasm_i16x8_max(packed, wasm_i16x8_const_splat(0)));
    }
    for (int i = 0; i < count; i++)
        outputs[i] = dot_wasm(head->output[i], second, NETWORK_SECOND);
}

static int32_t merit_wasm(const int16_t *row, const int16_t *hidden) {
    return dot_wasm(row, hidden, NETWORK_HIDDEN);
}

const network_layers *saddle_fastest_layers(void) {
    static const network_layers vectors = {update_wasm, output_wasm, merit_wasm};
    return &vectors;
}
#else
const network_layers *saddle_fastest_layers(void) {
    return &saddle_portable_layers;
}
#endif

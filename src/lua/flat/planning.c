#include "lua/flat/planning.h"

#include "base/bits.h"
#include "lua/flat/short_key.h"
#include "lua/state/scalars.h"

enum { WIDEST_RANGE = 150, MOST_STRINGS = 64, LONGEST_LITERAL = 12, MOST_LITERALS = 100 };

typedef struct planner {
    flat_layout *layout;
    string_set literals; /* packed */
    bool failed;
} planner;

/* Notes the short quoted strings. They are only guesses at values, so it needs no real lexer. */
static void find_literals(planner *plan, const char *at, const char *end) {
    for (; at < end && string_set_count(&plan->literals) < MOST_LITERALS; at++) {
        size_t room = (size_t)(end - at - 1);
        const char *close =
            *at == '"' || *at == '\''
                ? memchr(at + 1, *at, room > LONGEST_LITERAL ? LONGEST_LITERAL + 1 : room)
                : NULL;
        if (!close)
            continue;
        unsigned char packed[LONGEST_LITERAL + 2];
        unsigned char *packed_end = put_packed_string(packed, at + 1, (size_t)(close - at - 1));
        plan->failed |= string_set_add(&plan->literals, packed, (size_t)(packed_end - packed)) ==
                        STRING_SET_NONE;
        at = close;
    }
}

static void offer(planner *plan, flat_role *role, const void *entry, size_t length) {
    if (string_set_count(&role->palette) == FLAT_CODES)
        return;
    uint32_t code = string_set_add(&role->palette, entry, length);
    plan->failed |= code == STRING_SET_NONE;
    if (length != 1 || plan->failed)
        return;
    int tag = *(const unsigned char *)entry;
    role->code_by_tag[tag] = (int16_t)code;
    role->byte_by_code[code] = (unsigned char)(tag <= TAG_TRUE ? tag + 1 : 0);
}

static void offer_tag(planner *plan, flat_role *role, int tag) {
    offer(plan, role, &(unsigned char){(unsigned char)tag}, 1);
}

/* It leaves a code for nil, which every role must have. */
static void offer_all(planner *plan, flat_role *role, const string_set *entries) {
    for (uint32_t i = 0;
         i < string_set_count(entries) && string_set_count(&role->palette) < FLAT_CODES - 1; i++) {
        size_t length = 0;
        const void *entry = string_set_at(entries, i, &length);
        offer(plan, role, entry, length);
    }
}

static void offer_integer(planner *plan, flat_role *role, int64_t whole) {
    unsigned char packed[LONGEST_PACKED_NUMBER];
    offer(plan, role, packed, (size_t)(put_packed_integer(packed, whole) - packed));
}

static void plan_text(flat_role *role, const place_survey *seen) {
    int count = 0;
    for (int unseen = 0; unseen < 2; unseen++) {
        for (int letter = 0; letter < FLAT_CODES; letter++) {
            if (seen->has_letter[letter] == unseen)
                continue;
            role->letters[count] = (unsigned char)letter;
            role->letter_codes[letter] = (unsigned char)count++;
        }
        if (!unseen)
            role->letter_bits = bits_needed((uint64_t)count - 1);
    }
    int longest = seen->longest_text < UINT8_MAX ? (int)seen->longest_text : UINT8_MAX;
    role->longest_text = int_min(longest + 8, UINT8_MAX);
    role->likely_text = int_min(longest + 1, UINT8_MAX);
    role->text_offset = role->own_size;
    role->own_size += 1 + role->longest_text;
}

/* What was seen gets the first codes, which are all that a short key has room for. */
static void plan_seen_values(planner *plan, flat_role *role, const place_survey *seen) {
    uint32_t integers = string_set_count(&seen->integers);
    bool is_wide = (uint64_t)seen->most - (uint64_t)seen->least > WIDEST_RANGE ||
                   seen->most > INT32_MAX || seen->least < INT32_MIN;
    bool is_text = string_set_count(&seen->strings) > MOST_STRINGS;
    if (is_wide) {
        offer_tag(plan, role, TAG_INTEGER);
        role->number_bits = int_min(64, bits_needed(zigzag(seen->least) | zigzag(seen->most)) + 1);
    } else if (seen->most - seen->least < 3 * (int64_t)integers) {
        for (int64_t whole = seen->least; whole <= seen->most; whole++)
            offer_integer(plan, role, whole);
    } else {
        offer_all(plan, role, &seen->integers);
    }
    if (is_text)
        offer_tag(plan, role, TAG_STRING);
    else
        offer_all(plan, role, &seen->strings);
    offer_all(plan, role, &seen->entries);
    if (role->code_by_tag[TAG_FLOAT] != FLAT_NO_CODE) {
        role->number_bits = 64;
        plan->layout->has_floats = true;
    }
    role->own_size = 1 + (role->number_bits ? (int)sizeof(uint64_t) : 0);
    if (is_text)
        plan_text(role, seen);
}

static void plan_unseen_values(planner *plan, flat_role *role, const place_survey *seen) {
    bool has_integers = role->code_by_tag[TAG_INTEGER] == FLAT_NO_CODE;
    bool counts = has_integers && string_set_count(&seen->integers) > 0;
    /* Three codes are kept for nil, true and false. */
    for (int step = 1; counts && step <= 2 && string_set_count(&role->palette) < FLAT_CODES - 3;
         step++)
        offer_integer(plan, role, step == 1 ? seen->most + 1 : seen->least - 1);
    offer_tag(plan, role, PACKED_NOTHING);
    offer_tag(plan, role, TAG_TRUE);
    offer_tag(plan, role, TAG_FALSE);
    for (int64_t whole = seen->least; counts && whole <= seen->most; whole++)
        offer_integer(plan, role, whole);
    if (!counts && role->code_by_tag[TAG_STRING] == FLAT_NO_CODE) {
        offer_all(plan, role, &plan->literals);
        for (int tag = TAG_FIRST_CHARACTER; seen->longest_text > 0 && tag < TAG_FALSE; tag++)
            offer_tag(plan, role, tag);
    }
    for (int step = 0; has_integers && step < FLAT_CODES; step++) {
        offer_integer(plan, role, seen->most + step);
        offer_integer(plan, role, seen->least - step / 2);
    }
}

static flat_role *plan_role(planner *plan, const place_survey *seen, size_t places, bool is_shared);

static void add_member(planner *plan, flat_role *role, const void *key, size_t length,
                       const flat_role *inner, int index) {
    flat_member member = {
        .key_length = (int)length, .index = index, .role = inner, .offset = role->size};
    memcpy(member.key, key, length);
    plan->failed |= !inner || (role->size += inner->size) > FLAT_MOST_CELLS ||
                    !array_push(role->members, member);
}

static int by_key(const void *left, const void *right) {
    return packed_key_order(((const flat_member *)left)->key, ((const flat_member *)right)->key);
}

/* The list runs up to the last number that leaves at least half of it used. */
static int seen_length(const place_survey *seen) {
    int length = 0;
    for (int index = 1, used = 0; index <= 2 * (int)string_set_count(&seen->keys) + 8; index++) {
        unsigned char key[LONGEST_PACKED_NUMBER];
        size_t key_length = (size_t)(put_packed_integer(key, index) - key);
        if (string_set_find(&seen->keys, key, key_length) != STRING_SET_NONE &&
            2 * ++used + 8 >= index)
            length = index;
    }
    return length;
}

static void plan_members(planner *plan, flat_role *role, const place_survey *seen) {
    static const place_survey nothing;
    size_t shared_keys = 0;
    for (size_t i = 0; i < seen->by_key.count; i++)
        shared_keys += !seen->by_key.items[i];
    int length = seen_length(seen);
    if (seen->shared || seen->by_key.count == 0) {
        const place_survey *shared = seen->shared ? seen->shared : &nothing;
        size_t places = seen->tables * (size_t)int_max(int_max(length, 1), (int)shared_keys);
        bool may_grow = shared->values < places && (length > 0 || !seen->shared);
        role->element = plan_role(plan, shared, places, true);
        role->likely_length = length + (may_grow ? 1 + length / 16 : 0);
        role->length = length + (may_grow ? 4 + int_min(length, 28) : 0);
    }
    for (int index = 1; index <= role->length && !plan->failed; index++) {
        unsigned char key[LONGEST_PACKED_NUMBER];
        add_member(plan, role, key, (size_t)(put_packed_integer(key, index) - key), role->element,
                   index);
    }
    for (uint32_t i = 0; i < seen->by_key.count && !plan->failed; i++) {
        size_t key_length = 0;
        const unsigned char *key = string_set_at(&seen->keys, i, &key_length);
        const place_survey *own = seen->by_key.items[i];
        if (!is_packed_integer(key) || packed_integer(key) < 1 ||
            packed_integer(key) > role->length)
            add_member(plan, role, key, key_length,
                       own ? plan_role(plan, own, seen->tables, false) : role->element, 0);
    }
    if (!plan->failed && role->members.count > 0)
        qsort(role->members.items, role->members.count, sizeof(flat_member), by_key);
}

/* `places` is how many values it would have seen, had none been nil. */
static flat_role *plan_role(planner *plan, const place_survey *seen, size_t places,
                            bool is_shared) {
    flat_role *role = calloc(1, sizeof *role);
    if (!role || !array_push(plan->layout->roles, role)) {
        free(role);
        plan->failed = true;
        return NULL;
    }
    role->number = (int)plan->layout->roles.count - 1;
    memset(role->code_by_tag, FLAT_NO_CODE, sizeof role->code_by_tag);
    if (seen->values < places)
        offer_tag(plan, role, PACKED_NOTHING);
    plan_seen_values(plan, role, seen);
    /* A search takes a lone counter or flag further than random play did. */
    uint32_t likely = string_set_count(&role->palette);
    bool is_plain = seen->tables == 0 && role->own_size == 1;
    role->code_bits = int_min(8, bits_needed(!is_shared && is_plain ? likely + 1 : likely - 1));
    plan_unseen_values(plan, role, seen);
    role->size = role->own_size;
    if (seen->tables > 0)
        plan_members(plan, role, seen);
    return role;
}

static size_t most_packed_bytes(const flat_role *role) {
    enum { TABLE_TAGS = 5 };
    size_t most = role->own_size > 1 ? (size_t)role->own_size + LONGEST_PACKED_NUMBER : 0;
    for (int code = 0; code < (int)string_set_count(&role->palette); code++) {
        size_t length = 0;
        const unsigned char *entry = flat_entry(role, code, &length);
        length += *entry == TAG_TABLE || *entry == TAG_OBJECT ? TABLE_TAGS : 0;
        most = length > most ? length : most;
    }
    size_t element = role->element ? most_packed_bytes(role->element) : 0;
    for (size_t i = 0; i < role->members.count; i++) {
        const flat_member *member = role->members.items + i;
        most += (size_t)member->key_length +
                (member->role == role->element ? element : most_packed_bytes(member->role));
    }
    return most;
}

flat_layout *saddle_layout_plan(const place_survey *survey, const char *source, size_t length) {
    planner plan = {.layout = calloc(1, sizeof *plan.layout)};
    if (!plan.layout)
        return NULL;
    find_literals(&plan, source, source + length);
    const flat_role *root = plan_role(&plan, survey, survey->values, false);
    string_set_release(&plan.literals);
    if (root && !plan.failed) {
        plan.layout->size = size_round_up((size_t)root->size, sizeof(uint64_t));
        plan.layout->most_packed_bytes = most_packed_bytes(root);
        if (saddle_short_key_plan(plan.layout))
            return plan.layout;
    }
    saddle_layout_free(plan.layout);
    return NULL;
}

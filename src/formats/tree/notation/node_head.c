#include "formats/tree/notation/node_head.h"

#include "formats/text/number_commas.h"
#include <limits.h>
#include <strings.h>

void saddle_head_release(node_head *head) {
    free(head->before_colon.text.items);
    free(head->words.text.items);
    fmpq_clear(&head->number);
}

static size_t arrow_at(const char *text) {
    return text_starts(text, "->") || text_starts(text, "=>") ? 2 : text_starts(text, "→") ? 3 : 0;
}

static bool ends_word(const char *text) {
    return *text == '\0' || text_starts_with_any(text, " \t\n,;:=()[]{}<>@~#\"") ||
           arrow_at(text) || blank_at(text) || text_starts(text, "+=") || text_starts(text, "≈");
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (!ends_word(text + length))
        length++;
    return length;
}

/* Below chance, the first number that is not the node's last word is its probability. */
static void take_probability(node_head *head, tree_draft *draft) {
    if (!head->wants_probability || !head->words.ends_in_number)
        return;
    head->wants_probability = false;
    put_numbers(draft->tree, COLUMN_PROBABILITY, &head->number, 1);
    drop_from(&head->words, head->words.number_start);
    saddle_words_put(draft, COLUMN_MOVE,
                     is_empty(&head->words) ? &head->before_colon : &head->words);
    head->after_colon = head->after_word = false;
}

/* How many numbers stand between the round brackets here; 0 if anything else does. */
static int count_numbers(const char *text) {
    LOCAL_RATIONAL(number);
    int count = 0;
    for (text++; *(text = after_blanks(text)) != ')'; count++) {
        size_t length = saddle_rational_read(text, '.', number).length;
        if (length == 0 || !ends_word(text + length) || count > TREE_MAX_PLAYERS)
            return length && count > TREE_MAX_PLAYERS ? count : 0;
        text = after_blanks(text + length);
        text += *text == ',' || *text == ';';
    }
    return count;
}

/* Reads a number, or several in round brackets, into the draft's `numbers`. 0 on failure. */
static int read_numbers(tree_draft *draft) {
    saddle_scanner *in = draft->in;
    scan_blanks(in);
    bool several = scan_accept(in, "(");
    if (several && !saddle_check_commas(in))
        return 0;
    int count = 0;
    do {
        scan_blanks(in);
        if (count == TREE_MAX_PLAYERS)
            return SCAN_FAIL(in, "more than %d payoffs", TREE_MAX_PLAYERS);
        if (!saddle_scan_number(in, "a number", draft->numbers + count++))
            return 0;
        if (!ends_word(in->at))
            return saddle_scan_expected(in, "the end of the number");
        scan_blanks(in);
        if (several && (scan_accept(in, ",") || scan_accept(in, ";")))
            scan_blanks(in);
    } while (several && !scan_accept(in, ")"));
    return count;
}

/* A name in quotes after a value is that of the outcome. */
static bool read_outcome_name(tree_draft *draft) {
    saddle_scanner *in = draft->in;
    scan_blanks(in);
    if (!saddle_starts_quoted(in->at))
        return true;
    if (!saddle_scan_quoted(in))
        return false;
    tree_put_open(draft->tree, COLUMN_OUTCOME, scanned_label(in, draft->tree));
    return true;
}

static bool read_value(node_head *head, tree_draft *draft) {
    head->value_place = draft->in->place;
    head->value_width = read_numbers(draft);
    head->after_value = true;
    return head->value_width > 0 && read_outcome_name(draft);
}

static bool read_marked_value(node_head *head, tree_draft *draft, tree_column column) {
    text_place place = draft->in->place;
    if (head->value_width > 0)
        return saddle_scan_fail(draft->in, place, "this node already has a value");
    int count = read_numbers(draft);
    return count > 0 && saddle_draft_value(draft, place, column, count) && read_outcome_name(draft);
}

static void read_colon(node_head *head, tree_draft *draft) {
    if (!is_empty(&head->words)) {
        saddle_words_put(draft, COLUMN_MOVE, &head->before_colon);
        word_run spare = head->before_colon;
        head->before_colon = head->words;
        head->words = spare;
    }
    head->after_colon = true;
}

static bool read_equals(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    scan_blanks(in);
    bool is_value = *in->at == '(' ? count_numbers(in->at) > 0
                                   : saddle_rational_read(in->at, '.', draft->numbers).length > 0;
    read_colon(head, draft);
    return !is_value || read_value(head, draft);
}

static size_t listed_player_at(const saddle_tree *tree, const char *text) {
    size_t longest = 0;
    for (int player = 0; player < tree->player_count; player++) {
        size_t length = strlen(tree_player(tree, player));
        if (length > longest && strncasecmp(text, tree_player(tree, player), length) == 0 &&
            ends_word(text + length))
            longest = length;
    }
    return longest;
}

static bool read_mover(tree_draft *draft) {
    saddle_scanner *in = draft->in;
    text_place place = in->place;
    if (saddle_starts_quoted(in->at))
        return saddle_scan_quoted(in) &&
               saddle_draft_mover_named(draft, place, in->text.items, in->text.count);
    int number = 0;
    size_t length = word_length(in->at);
    bool numbered = length > 0 && saddle_read_number(in->at, &number) == length;
    if (!numbered && listed_player_at(draft->tree, in->at))
        length = listed_player_at(draft->tree, in->at);
    if (length == 0)
        return saddle_scan_expected(in, "a player's name or number");
    bool known = numbered ? saddle_draft_mover_numbered(draft, place, number - 1)
                          : saddle_scan_check_text(in, length) &&
                                saddle_draft_mover_word(draft, place, in->at, length);
    scan_skip(in, length);
    return known;
}

static bool read_set(tree_draft *draft) {
    saddle_scanner *in = draft->in;
    set_claim claim = {.place = in->place};
    scan_blanks(in);
    int number = 0;
    size_t digits = saddle_read_number(in->at, &number);
    if (number > 0 && number < INT_MAX && ends_word(in->at + digits)) {
        claim.number = (uint32_t)number;
        scan_skip(in, digits);
        scan_blanks(in);
    }
    if (saddle_starts_quoted(in->at)) {
        if (!saddle_scan_quoted(in))
            return false;
        claim.name = scanned_label(in, draft->tree);
    } else {
        size_t length = strcspn(in->at, ">\n");
        if (!saddle_scan_check_text(in, length))
            return false;
        claim.name =
            saddle_tree_add_label(draft->tree, in->at, length_before_blanks(in->at, length));
        scan_skip(in, length);
    }
    scan_blanks(in);
    if (!claim.number && !claim.name)
        return saddle_scan_expected(in, "an information set's number or name");
    saddle_draft_claim_set(draft, claim);
    return scan_accept(in, ">") || saddle_scan_expected(in, "'>'");
}

/* The length of a mover's name that stands alone in brackets, as in (min) or (Player 2). */
static size_t bracketed_mover(const node_head *head, const char *text) {
    size_t length = strcspn(text + 1, ",:=()[]{}\n\"");
    if (text[1 + length] != (*text == '(' ? ')' : ']') || length == 0)
        return 0;
    if (saddle_mover_keyword(text + 1, length) != MOVER_NONE)
        return length;
    bool may_be_a_leaf = isdigit((unsigned char)text[length]) && (*text == '[' || head->after_word);
    return starts_with_letter(text + 1) && !may_be_a_leaf ? length : 0;
}

static bool read_lone_number(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    head->number_place = in->place;
    if (!read_numbers(draft))
        return false;
    fmpq_set(&head->number, draft->numbers);
    rational_text shown = saddle_rational_show(&head->number, true);
    return saddle_words_add(draft, &head->words, WORD_NUMBER, shown.text, strlen(shown.text));
}

/* A bracket holds the node's mover, its payoffs or its children. */
static bool read_bracket(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    size_t mover = *in->at == '{' ? 0 : bracketed_mover(head, in->at);
    if (mover > 0) {
        bool known = saddle_scan_check_text(in, mover + 1) &&
                     saddle_draft_mover_word(draft, in->place, in->at + 1, mover);
        scan_skip(in, mover + 2);
        return known;
    }
    bool is_call = head->after_word || ends_in_keyword(&head->words) ||
                   (head->in_round_brackets && !is_empty(&head->words));
    int count = *in->at == '(' && !head->round_brackets_are_lists && !is_call && !head->after_value
                    ? count_numbers(in->at)
                    : 0;
    head->opens_children = count == 0;
    head->opener = *in->at;
    if (count <= 1)
        return count == 0 || read_lone_number(head, draft);
    if (!is_empty(&head->words) && draft->width <= 1 && !draft->players_listed &&
        (draft->mentions.count == 0 || draft->mentions.items[0].kind > MENTION_NUMBER))
        return SCAN_FAIL(in, PAYOFFS_OR_LEAVES);
    read_colon(head, draft);
    return read_value(head, draft);
}

static bool read_word(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    if (saddle_starts_quoted(in->at))
        return saddle_scan_quoted(in) &&
               saddle_words_add(draft, &head->words, WORD_QUOTED, in->text.items, in->text.count);
    rational_reading reading = saddle_rational_read(in->at, '.', &head->number);
    bool is_number = reading.length > 0 && ends_word(in->at + reading.length);
    if (is_number && reading.fault)
        return saddle_scan_number(in, "a number", &head->number);
    size_t length = is_number ? reading.length : word_length(in->at);
    if (length == 0)
        return saddle_scan_expected(in, "a name or a number");
    if (!saddle_scan_check_text(in, length) ||
        !saddle_words_add(draft, &head->words, is_number ? WORD_NUMBER : WORD_BARE, in->at, length))
        return false;
    in->saw_decimal |= is_number && reading.decimal;
    head->number_place = in->place;
    scan_skip(in, length);
    return true;
}

/* In brackets, spaces alone may separate leaves. */
static bool next_is_a_sibling(const node_head *head, const char *text) {
    if (!head->in_brackets || text_starts_with_any(text, ":=@<~") || arrow_at(text))
        return false;
    if (head->after_value)
        return !text_starts_with_any(text, "[{") && *text != '+';
    return is_only_a_number(&head->words) && !head->wants_probability && !head->after_word;
}

static bool read_arrow(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    if (head->has_arrow && !is_empty(&head->words) && open_get(draft->tree, COLUMN_MOVE))
        return SCAN_FAIL(in, "a node has one move, and so one arrow; put the next move on a "
                             "line of its own, indented");
    if (open_get(draft->tree, COLUMN_ESTIMATE))
        return SCAN_FAIL(in, "~ marks an estimate of a value, which goes after the arrow");
    head->has_arrow = true;
    head->move_is_quoted = head->words.is_quoted;
    scan_skip(in, arrow_at(in->at));
    saddle_words_put(draft, COLUMN_MOVE, &head->before_colon);
    saddle_words_put(draft, COLUMN_MOVE, &head->words);
    return true;
}

/* As in "Plan #2 -> min", where the comment would swallow the mover. */
static bool check_comment(const node_head *head, saddle_scanner *in) {
    if (*in->at != '#' || head->has_arrow || head->after_value || is_empty(&head->words) ||
        !(head->after_word || isdigit((unsigned char)in->at[1])))
        return true;
    for (const char *at = in->at; *at && *at != '\n'; at++)
        if (arrow_at(at))
            return SCAN_FAIL(in, "is this # part of a name, or a comment? Put the name in "
                                 "quotes, or spaces around the #");
    return true;
}

static bool read_part(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    if (arrow_at(in->at))
        return read_arrow(head, draft);
    if (text_starts_with_any(in->at, "([{"))
        return read_bracket(head, draft);
    if (scan_accept(in, "@"))
        return read_mover(draft);
    if (scan_accept(in, "<"))
        return read_set(draft);
    if (scan_accept(in, "~") || scan_accept(in, "≈"))
        return read_marked_value(head, draft, COLUMN_ESTIMATE);
    if (scan_accept(in, "+="))
        return read_marked_value(head, draft, COLUMN_PAYOFFS);
    if (head->after_value)
        return saddle_scan_expected(in, "the end of this node");
    if (scan_accept(in, ":")) {
        read_colon(head, draft);
        return true;
    }
    if (scan_accept(in, "="))
        return read_equals(head, draft);
    if (head->wants_probability && (scan_accept(in, "p=") || scan_accept(in, "p = ")))
        return true;
    return read_word(head, draft);
}

bool saddle_head_read(node_head *head, tree_draft *draft) {
    saddle_scanner *in = draft->in;
    node_id parent = tree_parent(draft->tree, draft->tree->open);
    clear_words(&head->before_colon);
    clear_words(&head->words);
    head->place = in->place;
    head->opens_children = head->after_colon = head->after_word = head->after_value = false;
    head->has_arrow = head->vague_chance = head->move_is_quoted = false;
    head->value_width = 0;
    head->wants_probability = parent != NO_NODE && tree_mover(draft->tree, parent) == MOVER_CHANCE;

    while (!head->opens_children) {
        if (blank_at(in->at)) {
            scan_blanks(in);
            head->after_word = false;
        }
        if (ends_line(in->at) || strchr(",;)]}", *in->at) || next_is_a_sibling(head, in->at))
            return check_comment(head, in);
        bool had_probability = !head->wants_probability;
        take_probability(head, draft);
        if (!had_probability && !head->wants_probability &&
            (scan_accept(in, "* ") || scan_accept(in, "× ")))
            continue;
        bool is_word = *in->at == '@' || *in->at == '"' || !ends_word(in->at);
        if (!read_part(head, draft) || !saddle_tree_read_on(in, draft->tree))
            return false;
        head->after_word = is_word;
    }
    return true;
}

/* On an inner node, a keyword at either end of its words is the mover. */
static bool take_keyword(node_head *head, tree_draft *draft, word_run *words) {
    if (open_mover(draft->tree) != MOVER_NONE)
        return true;
    bool last = ends_in_keyword(words);
    if (!last && !is_keyword(words, 0, words->first_length))
        return true;
    size_t start = last ? words->last_start : 0;
    size_t length = last ? words->last_end - start : words->first_length;
    if (!saddle_draft_mover_word(draft, head->place, words->text.items + start, length))
        return false;
    head->vague_chance = !saddle_is_plain_keyword(words->text.items + start, length) &&
                         !open_get(draft->tree, COLUMN_MOVE);
    if (last) {
        drop_from(words, start);
    } else {
        words->text.count -= length + 1;
        memmove(words->text.items, words->text.items + length + 1, words->text.count);
    }
    return true;
}

/* A number that ends an inner node is its estimate only after a colon or a keyword, so that
 * "Node 1" is a name. */
static bool ends_in_value(node_head *head, bool has_children) {
    word_run *words = &head->words;
    if (head->value_width > 0)
        return false;
    if (has_children)
        return words->ends_in_number &&
               (is_only_a_number(words)
                    ? head->after_colon
                    : words->last_start > 0 &&
                          is_keyword(words, words->last_start, words->last_end));
    if (words->is_quoted && !is_empty(words)) {
        rational_reading reading = saddle_rational_read(words->text.items, '.', &head->number);
        words->ends_in_number = reading.length == words->text.count && !reading.fault;
        words->number_start = 0;
        head->number_place = head->place;
    }
    return words->ends_in_number;
}

static head_look look_of(const node_head *head, bool is_estimated) {
    const word_run *words = &head->words;
    if (is_estimated)
        return LOOK_ESTIMATE;
    if (head->value_width > 0)
        return LOOK_VALUE;
    if (is_empty(words) || !words->ends_in_number)
        return LOOK_PLAIN;
    if (is_only_a_number(words))
        return head->after_colon ? LOOK_VALUE : LOOK_NUMBER;
    return LOOK_WORD_AND_NUMBER;
}

/* As in "Bob: accept or refuse", which would make Bob the name of the move. */
static bool check_colon(const node_head *head, const tree_draft *draft) {
    const saddle_tree *tree = draft->tree;
    const word_run *before = &head->before_colon;
    if (is_empty(before) || is_empty(&head->words) || before->is_quoted ||
        open_mover(tree) != MOVER_NONE)
        return true;
    bool is_player = listed_player_at(tree, before->text.items) == before->text.count &&
                     listed_player_at(tree, head->words.text.items) != head->words.text.count;
    return !(is_player || open_get(tree, COLUMN_MOVE)) ||
           saddle_scan_fail(draft->in, head->place,
                            "is the word before the colon a move, or who moves here? Write a move "
                            "as 'left ->', and a mover as '@Bob'");
}

bool saddle_head_apply(node_head *head, tree_draft *draft, bool has_children) {
    saddle_tree *tree = draft->tree;
    word_run *words = &head->words;
    if (has_children)
        take_probability(head, draft);
    bool is_estimated = open_get(tree, COLUMN_ESTIMATE) != 0;
    head->look = look_of(head, is_estimated);
    if (!is_estimated && ends_in_value(head, has_children)) {
        if (words->ambiguous)
            return saddle_scan_fail(draft->in, head->number_place,
                                    "cannot tell the name from the value; write 'NAME = 3' for a "
                                    "leaf, or 'NAME [3, 5]' for a node with leaves");
        head->look = has_children ? LOOK_VALUE : head->look;
        drop_from(words, words->number_start);
        fmpq_swap(draft->numbers, &head->number);
        head->value_place = head->number_place;
        head->value_width = 1;
    }
    if (head->value_width > 0 &&
        !saddle_draft_value(draft, head->value_place,
                            has_children ? COLUMN_ESTIMATE : COLUMN_PAYOFFS, head->value_width))
        return false;
    if (has_children &&
        (!take_keyword(head, draft, words) || !take_keyword(head, draft, &head->before_colon) ||
         !check_colon(head, draft)))
        return false;

    head->move_is_quoted |= !head->has_arrow && (head->before_colon.is_quoted ||
                                                 (words->is_quoted && !is_empty(words)));
    head->name_is_quoted = is_empty(words) ? head->before_colon.is_quoted : words->is_quoted;
    head->is_quoted_number = words->is_quoted && is_empty(words) && head->value_width > 0 &&
                             fmpz_is_one(fmpq_denref(draft->numbers));
    head->is_named = !is_empty(words) || !is_empty(&head->before_colon);
    saddle_words_put(draft, is_empty(words) ? COLUMN_NAME : COLUMN_MOVE, &head->before_colon);
    saddle_words_put(draft, COLUMN_NAME, words);
    return saddle_tree_read_on(draft->in, tree);
}

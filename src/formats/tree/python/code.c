#include "formats/tree/python/code.h"

#include <strings.h>

const char *saddle_python_after_gap(const char *text) {
    for (;;) {
        text = after_blanks(text + strspn(text, " \t\n"));
        const char *quotes = text_starts(text, "\"\"\"") ? "\"\"\"" : "'''";
        const char *end = text_starts(text, quotes) ? strstr(text + 3, quotes) : NULL;
        bool imports = (text_starts(text, "import ") || text_starts(text, "from ")) &&
                       !text_starts_with_any(text + strcspn(text, "=[({:>\n"), "=[({:>");
        if (end)
            text = end + 3;
        else if (imports || starts_comment(text))
            text += strcspn(text, "\n");
        else if (*text != '\n')
            return text;
    }
}

size_t saddle_python_assignment_length(const char *text) {
    const char *at = after_blanks(text + python_name_length(text));
    if (*at == ':')
        at += strcspn(at, "=\n{('\"");
    if (python_name_length(text) == 0 || *at != '=')
        return 0;
    at = after_blanks(at + 1);
    return text_starts_with_any(at, "[({") || text_starts(at, "dict(") ? (size_t)(at - text) : 0;
}

const char *saddle_python_string_end(const char *text) {
    size_t quotes = text[1] == *text && text[2] == *text ? 3 : 1;
    const char *end = text + quotes;
    while (*end && strncmp(end, text, quotes) != 0)
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end ? end + quotes : NULL;
}

/* Past a name, a string, a comment or one other character. */
static const char *token_end(const char *text) {
    if (text_starts_with_any(text, "'\"")) {
        const char *end = saddle_python_string_end(text);
        return end ? end : text + strlen(text);
    }
    if (*text == '#')
        return text + strcspn(text, "\n");
    return text + (text_starts(text, "\\\n") ? 2 : FLINT_MAX(1, python_name_length(text)));
}

/* Brackets carry a statement over the end of a line. NULL if they do not match. */
static const char *statement_end(const char *text) {
    long open = 0;
    for (; *text && open >= 0 && (open > 0 || !text_starts_with_any(text, ";\n"));
         text = token_end(text))
        open += text_starts_with_any(text, "[({") - text_starts_with_any(text, "])}");
    return open == 0 ? text + (*text == ';') : NULL;
}

/* A definition takes in the indented lines under it. */
static const char *block_end(const char *text) {
    do {
        text = statement_end(text);
        if (text)
            text += strspn(text, "\n");
    } while (text && (text_starts_with_any(text, " \t#") || (*text && text[-1] == ';')));
    return text;
}

/* Past the colon of "if __name__ ...:" or "def main():"; NULL if neither is here. */
static const char *after_main(const char *text) {
    bool is_main = text_starts(text, "if __name__") || text_starts(text, "def main(");
    const char *colon = text + strcspn(text, ":\n");
    return is_main && *colon == ':' ? colon + 1 : NULL;
}

/* As a part of a name in snake_case or camelCase. */
static bool has_part(const char *name, size_t length, const char *part) {
    for (size_t i = 0; i + strlen(part) <= length; i++)
        if ((i == 0 || !isalpha((unsigned char)name[i - 1]) || isupper((unsigned char)name[i])) &&
            strncasecmp(name + i, part, strlen(part)) == 0)
            return true;
    return false;
}

/* Searches in which the players are not Max and Min, or the leaves are not Max's. */
static bool names_other_search(const char *name, size_t length) {
    return has_part(name, length, "expecti") || has_part(name, length, "negamax");
}

static bool hints_at_min(const char *name, size_t length) {
    return saddle_is_word(name, length, "false") ||
           (has_part(name, length, "min") && !has_part(name, length, "minimax") &&
            !has_part(name, length, "minmax") && !has_part(name, length, "min_max"));
}

static bool is_empty_container(const char *text) {
    return (text_starts(text, "[]") || text_starts(text, "{}")) &&
           strchr("#;\n", *after_blanks(text + 2));
}

static void note_words(const char *text, const char *end, python_code *code) {
    for (const char *at = text; at < end; at = token_end(at)) {
        bool quoted = text_starts_with_any(at, "'\"");
        const char *word = at + quoted;
        size_t length = python_name_length(word);
        if (quoted && at > text && at[-1] == 'f') {
            /* The braces of a formatted string hold code. */
            const char *close = token_end(at) - 1;
            while (word < close && *word != '{')
                word++;
            note_words(word, close, code);
        } else if (quoted && word[length] != *at) {
            continue; /* a message */
        } else if (hints_at_min(word, length) || names_other_search(word, length)) {
            code->hint = word;
        } else if (quoted && length > 0 && code->name_count < PYTHON_MOST_NAMES) {
            code->names[code->name_count++] = word;
        }
    }
}

/* A call or a setting. It may hold no data of its own, nor give a new value to what it reads. */
static const char *pass_simple(const char *text, python_code *code) {
    size_t name = python_name_length(text);
    const char *next = after_blanks(text + name);
    if (*next == ',')
        next += strcspn(next, "=(\n");
    bool sets = *next == '=';
    bool calls = text[name] == '(' || text_starts(text, "assert ");
    const char *end = name > 0 && (sets || calls) ? statement_end(text) : NULL;
    if (!end || (sets && is_empty_container(after_blanks(next + 1))))
        return end;
    for (const char *at = text + name; at < end; at = token_end(at)) {
        bool is_index = *at == '[' && (isalnum((unsigned char)at[-1]) || at[-1] == ']');
        if ((text_starts_with_any(at, "[{") && !is_index) ||
            (sets && python_name_length(at) == name && strncmp(at, text, name) == 0))
            return NULL;
    }
    /* MIN = -1000 says nothing of who moves, but minimizing = True does. */
    note_words(sets && !text_starts(after_blanks(next + 1), "True") ? next : text, end, code);
    return end;
}

const char *saddle_python_pass_code(const char *text, python_code *code) {
    *code = (python_code){0};
    code->opens_main = after_main(text) != NULL;
    if (code->opens_main)
        return after_main(text);
    if (text_starts(text, "def ") && names_other_search(text + 4, python_name_length(text + 4)))
        code->hint = text + 4;
    if (text_starts(text, "def ") || text_starts(text, "class "))
        return block_end(text);
    if (text_starts(text, "from ") &&
        text_starts(after_blanks(text + 5 + strcspn(text + 5, " \n")), "import ("))
        return statement_end(text);
    size_t assignment = saddle_python_assignment_length(text);
    return assignment && !is_empty_container(text + assignment) ? NULL : pass_simple(text, code);
}

#include "lua/translate/types/selection.h"

static bool is_of_class(const program *whole, value_type value, char letter) {
    bool is_numeric = !(whole->has_operators && value.kinds & IS_TABLE);
    switch (letter) {
    case 'I':
        return type_is(value, IS_INTEGER);
    case 'F':
        return type_is(value, IS_FLOAT);
    case 'i':
        return is_numeric && !(value.kinds & IS_FLOAT);
    case 'n':
        return is_numeric;
    case 'p':
        return !(value.kinds & (IS_NUMBER | (whole->features & RT_HAS_EQUAL ? IS_TABLE : 0)));
    case 's':
        return type_is(value, IS_STRING);
    default:
        return true;
    }
}

bool saddle_operands_match(const program *whole, const selection *made, int first,
                           const char *classes) {
    for (int i = first; i < made->operand_count; i++, classes += classes[1] != '\0')
        if (!is_of_class(whole, made->types[i], *classes))
            return false;
    return true;
}

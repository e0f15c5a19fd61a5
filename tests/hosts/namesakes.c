/* A host whose own functions have the names of those in saddle's libraries, as one with another Lua
 * or with json-c has: namesakes GAME WEIGHTS */
#include <saddle/saddle.h>
#include <stdlib.h>

#define NAMESAKE(name)                                                                             \
    SADDLE_VISIBLE void name(void);                                                                \
    void name(void) {                                                                              \
        fputs("saddle called the host's " #name "\n", stderr);                                     \
        exit(1);                                                                                   \
    }
NAMESAKE(lua_newstate)
NAMESAKE(lua_settop)
NAMESAKE(luaL_error)
NAMESAKE(luaopen_base)
NAMESAKE(json_object_get)
NAMESAKE(json_object_iter_next)
NAMESAKE(SHA256Init)
NAMESAKE(SHA256Data)

int main(int count, char **arguments) {
    saddle_input *input = NULL;
    saddle_game *othello = NULL;
    saddle_weights *weights = NULL;
    saddle_error error = {"give a game and weights"};
    bool opened = count == 3 && saddle_open(arguments[1], NULL, &input, &error) == SADDLE_OK &&
                  saddle_game_new_builtin("othello", &othello, &error) == SADDLE_OK &&
                  saddle_weights_open(othello, arguments[2], &weights, &error) == SADDLE_OK;
    puts(opened ? saddle_game_name(input->game) : error.message);
    saddle_weights_free(weights);
    saddle_game_free(othello);
    saddle_input_free(input);
    return !opened;
}

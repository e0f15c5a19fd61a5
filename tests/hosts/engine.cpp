// What a game engine does with saddle::lua, through the public headers alone. It is built with
// examples/domineering.cpp.
//
// Usage: engine SCRIPT NETWORK
// The script is Connect Four, and the network was learned for it. All that it prints must be the
// same on every platform.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <saddle/saddle.h>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace {

thread_local saddle_error error;

void require(bool holds, const char *what) {
    if (!holds) {
        std::cerr << what << ": " << error.message << '\n';
        std::exit(EXIT_FAILURE);
    }
}
#define REQUIRE(condition) require(condition, #condition)

std::string contents(const char *path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

struct Proof {
    int score;
    uint64_t nodes;
};

Proof solve(const saddle_game *game, const char *moves, int threads) {
    saddle_solver_options options = {.size = sizeof options, .threads = threads};
    saddle_solver *solver = nullptr;
    saddle_position *position = nullptr;
    const saddle_solution *solution = nullptr;
    REQUIRE(!saddle_solver_new(game, &options, &solver, &error));
    REQUIRE(!saddle_position_new(game, moves, nullptr, &position, &error));
    REQUIRE(!saddle_solve(solver, position, nullptr, &solution, &error));
    REQUIRE(solution->verdict->proven);
    Proof proof = {solution->verdict->score.lower, solution->nodes};
    saddle_position_free(position);
    saddle_solver_free(solver);
    return proof;
}

// The moves that it expects, and the nodes that it took.
std::string think(const saddle_game *game, const saddle_weights *weights, saddle_budget budget) {
    saddle_opponent_options options = {.size = sizeof options, .weights = weights};
    saddle_opponent *opponent = nullptr;
    saddle_position *start = nullptr;
    const saddle_advice *advice = nullptr;
    REQUIRE(!saddle_opponent_new(game, &options, &opponent, &error));
    REQUIRE(!saddle_position_new(game, nullptr, nullptr, &start, &error));
    REQUIRE(!saddle_think(opponent, start, &budget, &advice, &error));
    std::string line;
    for (size_t i = 0; i < advice->line_length; i++)
        line += std::string(advice->line[i]) + ' ';
    line += "after " + std::to_string(advice->nodes);
    saddle_position_free(start);
    saddle_opponent_free(opponent);
    return line;
}

// The kernels as C++ must search just as the library's own do.
void use_cpp_rules() {
    const char *const opening = "b1 c2 e1 a4 d4 e3";
    const saddle_budget by_depth = {.size = sizeof by_depth, .depth = 5};
    const saddle_budget by_playouts = {.size = sizeof by_playouts, .nodes = 20000};
    saddle_game_spec by_pointers = saddle_plugin;
    by_pointers.engine = nullptr;
    saddle_game *compiled = nullptr;
    saddle_game *plain = nullptr;
    REQUIRE(!saddle_game_new(&saddle_plugin, &compiled, &error));
    REQUIRE(!saddle_game_new(&by_pointers, &plain, &error));
    Proof proof = solve(compiled, opening, 1);
    REQUIRE(solve(plain, opening, 1).score == proof.score);
    REQUIRE(solve(compiled, opening, 3).score == proof.score);
    REQUIRE(think(compiled, nullptr, by_depth) == think(plain, nullptr, by_depth));
    REQUIRE(think(compiled, nullptr, by_playouts) == think(plain, nullptr, by_playouts));
    std::cout << "C++: " << proof.score << ", " << think(compiled, nullptr, by_depth) << '\n';
    saddle_game_free(plain);
    saddle_game_free(compiled);
}

const char *find_module(void *context, const char *file) {
    return std::string(file) == "games/four.lua" ? static_cast<std::string *>(context)->c_str()
                                                 : nullptr;
}

void use_a_script(std::string rules, const std::string &network) {
    saddle_script script = {.size = sizeof script,
                            .source = "return require 'games.four'",
                            .find_module = find_module,
                            .context = &rules};
    saddle_game *game = nullptr;
    saddle_weights *weights = nullptr;
    REQUIRE(!saddle_game_new_script(&script, &game, &error));
    REQUIRE(
        saddle_weights_read_network(game, network.data(), network.size() - 1, &weights, &error));
    REQUIRE(!saddle_weights_read_network(game, network.data(), network.size(), &weights, &error));
    std::cout << "Lua: " << think(game, weights, {.size = sizeof(saddle_budget), .depth = 4})
              << '\n';
    std::vector<std::thread> threads;
    for (int i = 1; i <= 3; i++)
        threads.emplace_back([=] { REQUIRE(solve(game, "4 4 5 5", i).score > 0); });
    for (std::thread &each : threads)
        each.join();
    saddle_weights_free(weights);
    saddle_game_free(game);

    for (const char *bad : {"require 'other'", "\nreturn {", "return {}", "io.open('x')"}) {
        script.source = bad;
        REQUIRE(saddle_game_new_script(&script, &game, &error) == SADDLE_BAD_INPUT && !game);
        std::cout << error.message << '\n';
    }
}

} // namespace

int main(int count, char **words) {
    REQUIRE(count == 3);
    use_cpp_rules();
    use_a_script(contents(words[1]), contents(words[2]));
}

// Any query and body get work or a well-formed error. The input is a route's number, the query,
// a line break and the body.
#include <string.h>

#include "fuzzing.h"
#include "run_question.h"

// What a Link header repeats of the query must be safe to stand there.
static void check_query_copy(span query, parameter_set kept) {
    buffer copy = {.maximum = MAX_BODY_BYTES};
    query_copy(query, kept, &copy);
    for (size_t i = 0; i < copy.length; i++)
        REQUIRE(copy.data[i] > ' ' && copy.data[i] < 0x7F && !strchr("<>\"#", copy.data[i]));
    buffer_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Searching would starve the parsers of time, so only the quick routes run.
    static const struct {
        const question *route;
        unsigned pieces;
    } routes[] = {{&solve_question, 0},     {&solutions_question, 0}, {&verify_question, 2},
                  {&board_svg_question, 2}, {&trace_question, 0},     {&heatmap_question, 0},
                  {&puzzle_question, 0}};
    enum { ROUTES = sizeof routes / sizeof *routes };
    if (size == 0)
        return 0;
    const unsigned number = (uint8_t)(data[0] - '0'), index = number % ROUTES;
    const bool labelled_json = number / ROUTES % 2;
    span body = {(const char *)data + 1, size - 1}, query = span_cut(&body, '\n');
    check_query_copy(query, routes[index].route->accepted);
    release_checked(ask(routes[index].route, query, body, labelled_json, routes[index].pieces));
    return 0;
}

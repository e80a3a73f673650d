// /grade, on what programs print.
#include <stdio.h>
#include <string.h>

#include "reference.h"

static const http_reply *grade(const char *query, const char *output) {
    return send_request(shared_server(),
                        (http_request){.target = text("/grade?%s", query),
                                       .body = output,
                                       .headers = WORDS("Content-Type: text/plain")});
}

// How a program prints its solutions.
typedef struct {
    const char *head;   // before all boards
    const char *before; // each board; may take its number
    const char *row;    // a list's entry, which takes the column; or the start of a grid's row
    const char *between_rows, *after;
    const char *tail; // after all boards; may take their number
    int base;
    const char *empty, *queen; // a grid's cells; the queen's may take its column
} printer;

static const printer printers[] = {
    {"", "", "%d", " ", "\n", "", 1},
    {"", "", "%d", " ", " \r\n", "%d\r\n", 0},
    {"\uFEFFAll solutions\n=====\n\n", "[", "%d", ", ", "]\n", "Total: %d\nTime: 0:00:01\n", 0},
    {"", "", "%d", "", "\n", "%d\n", 1},
    {"", "%d: ", "%d", " ", "\n", "", 1},
    {"", "%d. ", "%d", ",", "\n", "", 0},
    {"", "%d ", "%d", " ", "\n", "", 1},
    {"id,q1,q2\n", "%d,", "%d", ",", "\n", "", 0},
    {"SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n", "%2d      ", "%d", " ", "\n", "", 1},
    {"", "Solution %d: (", "%d", ", ", ")\n", "Found %d solutions in 3 ms\n", 0},
    {"", "第%d种解法：\n", "%d", "\t", "\n\n", "共%d种\n", 1},
    {"", "q = [", "%d", ", ", "];\n----------\n", "==========\n", 1},
    {"[", "[", "%d", ",", "],", "]", 0},
    {"[", "[", "np.int64(%d)", ", ", "], ", "]\n", 0},
    {"[\n", "  [\n", "    %d", ",\n", "\n  ],\n", "]\n", 1},
    {"[", "\"<", "%d", ",", ">\",", "]", 1},
    {"[", "\"", "%d", " ", "\",", "]", 1},
    {"", "", "%d", ",", "; ", "", 1},
    {"", "\"%d\",", "\"%d\"", ",", "\n", "Total,9,9,9,9\n", 1},
    {"", "%d.0,", "%d.0", ",", ",checked\n", "", 1},
    {"| id | columns |\n|---|---|\n", "| %d | ", "%d", " ", " |\n", "", 1},
    {"", "", "%d", "", "\n", "n = 6, solutions = %d, nodes = 894\n", 1},
    {"", "", "%d", "-", "\n", "", 1},
    {"", "<li>", "%d", " ", "</li>\n", "", 1},
    {"", "**Solution %d:** **", "%d", ", ", "**\n", "", 0},
    // The lesson's printers
    {"", "<", "%d", ",", ">\n********************\n", "", 1},
    {"", "", "%d", " ", " \n*****\n", "8皇后共有%d种解，耗时2毫秒\n", 0},
    {"", "", "%d", "\n", "\n* * * * *\n", "", 1},
    {"", "", "", "\n", "\n********************\n", "%d\n", 1, "0 ", "%d "},
    {"", "", "", "\n", "\n********\n", "", 1, "0", "1"},
    {"", "方案%d:\n", "", "\n", "\n****************\n\n", "", 1, "* ", "$ "},
    // Other grids
    {"Enter n: ", "", "", "\n", "\n\n", "0.0012\nTime: 3ms (user: 2ms)\nfalse.\n", 1, ". ", "Q "},
    {"", "┌─┐\n", "│", "\n├─┤\n", "\n└─┘\n", "", 1, " │", "♛│"},
    {"", "", "", "\n", "\n\n", "", 1, ".", "Q"},
    {"", "", "", "\n", "\n", "%d\n", 1, ". ", "Q "},
    {"", "", "", "\n", "\n\n", "", 1, "-", "Q"},
    {"", "Solution #%d\r\n", "", "\r\n", "\r\n", "", 1, "_ ", "♛ "},
    {"", "%d\n", "", "\n", "\n", "", 1, "0 ", "1 "},
    {"", "=== %d ===\n", "", "\n\n", "\n\n", "", 1, "O", "X"},
    {"", "+-+-+\n", "|", "\n+-+-+\n", "\n+-+-+\n\n", "", 1, " |", "Q|"},
    {"", "", "[", "]\n", "]\n\n", "", 1, "0, ", "1, "},
    {"", "[", "[", "]\n ", "]]\n", "", 1, "0. ", "1. "},
    {"Width (n): ", "", "", "\n", "\n\n", "", 1, "[ ]", "[Q]"},
    {"", "", "", "\n", "\n\n", "Total solutions=%d", 1, "-\t", "Q%d\t"},
    {"Output: [", "[", "\"", "\",", "\"],", "]", 1, ".", "Q"},
    {"[", "[", "[", "],", "]],", "]", 1, "0,", "1,"},
};

// A column of 0 is printed as a question mark.
static const char *print_board(const printer *style, int n, const int *columns, int number) {
    char board[4096], *end = board + sprintf(board, style->before, number);
    for (int row = 0; row < n; row++) {
        if (style->queen)
            end = stpcpy(end, style->row);
        else
            end += sprintf(end, columns[row] ? style->row : "?!", columns[row] - 1 + style->base);
        for (int column = 1; style->queen && column <= n; column++)
            end += sprintf(end,
                           column == columns[row] ? style->queen
                           : columns[row]         ? style->empty
                                                  : "?!",
                           column);
        end = stpcpy(end, row < n - 1 ? style->between_rows : style->after);
    }
    return text("%s", board);
}

static const char *print(const printer *style, solution_list list) {
    static char output[1 << 20];
    char *end = stpcpy(output, style->head);
    for (int i = 0; i < list.count; i++)
        end = stpcpy(end, print_board(style, list.n, list.columns[i], i + 1));
    sprintf(end, style->tail, list.count);
    return output;
}

static void answers_the_documented_example(void **state) {
    assert_string_equal(
        grade("", "2 4 1 3\n2 4 3 1\n2 4 1 3\n")->body,
        quoted(
            "{'n':4,'base':1,'boards':3,'count':2,'correct':false,'in_order':false,"
            "'invalid_total':1,'invalid':[{'position':2,'line':2,'solution':'<2,4,3,1>',"
            "'conflicts':[{'queens':[[2,4],[3,3]],'line':'diagonal'}],"
            "'detail':'The queens on 2:4 and 3:3 share a diagonal.'}],"
            "'repeated_total':1,'repeated':[{'position':3,'same_as':1}],"
            "'missing_total':1,'missing':['<3,1,4,2>'],'passed_over_total':0,'passed_over':[]}\n"));
}

static void takes_every_printers_output(void **state) {
    for (int n = 4; n <= (SANITIZED ? 6 : 8); n += 2) {
        const solution_list all = naive(.n = n);
        for (const printer *style = printers; style < printers + LENGTH(printers); style++) {
            const char *output = print(style, all);
            const http_reply *reply = grade(n == 6 ? "n=6" : "", output);
            if (!cJSON_IsTrue(json_at(reply, "correct")))
                fail_reply(reply, "on this output:\n%.300s", output);
            assert_json(reply, "n", text("%d", n));
            assert_json(reply, "base", text("%d", style->base));
            assert_json(reply, "boards", text("%d", all.count));
            assert_json(reply, "in_order", "true");
        }
    }
}

// In the sample that decides the layout, and past it.
static void reports_spoiled_boards_at_their_positions(void **state) {
    const solution_list all = naive(.n = 8), spoiled = naive(.n = 8);
    spoiled.columns[0][3] = 0;
    spoiled.columns[1][7] = spoiled.columns[1][0];
    memcpy(spoiled.columns[50], spoiled.columns[20], sizeof *spoiled.columns);
    spoiled.columns[90][5] = 0;
    for (const printer *style = printers; style < printers + LENGTH(printers); style++) {
        const char *output = print(style, spoiled);
        const http_reply *reply = grade("", output);
        if (json_number(reply, "boards") != 92 || json_number(reply, "invalid_total") != 3)
            fail_reply(reply, "on this output:\n%.300s", output);
        assert_json(reply, "correct", "false");
        assert_json(reply, "invalid.0.position", "1");
        assert_json(reply, "invalid.0.solution", "null");
        assert_contains(json_string(reply, "invalid.0.text"), "?!");
        assert_json(reply, "invalid.1.solution",
                    solution_json(8, spoiled.columns[1], "compact", style->base));
        assert_json(reply, "invalid.2.position", "91");
        assert_json(reply, "repeated", "[{'position':51,'same_as':21}]");
        assert_json(reply, "missing_total", "4");
        assert_json(reply, "missing.2", solution_json(8, all.columns[50], "compact", style->base));
    }
}

static void a_lost_bracket_spoils_one_board(void **state) {
    for (word_list output =
             WORDS("[[2,4,1,3],[2,4,1,3,[3,1,4,2]]", "[[2,4,1,3],2,4,1,3],[3,1,4,2]]",
                   "[2,4,1,3]\n[2,4,1\n[3,1,4,2]\n");
         *output; output++) {
        assert_detail(grade("", *output), "bracket");
        // A repeat is a fault whatever the rest means, so there is a verdict.
        const http_reply *reply = grade("", text("%s[3,1,4,2]", *output));
        assert_json(reply, "boards", "4");
        assert_json(reply, "invalid.0.position", "2");
        assert_json(reply, "missing_total", "0");
    }
}

static void reads_back_every_format(void **state) {
    for (word_list format = ALL_FORMATS; *format; format++) {
        const char *lines =
            get_ok(shared_server(), "/solutions?n=10&base=0&format=%s", *format)->body;
        assert_json(grade("", lines), "correct", "true");
        const http_reply *page = get_ok(shared_server(), "/solve?n=6&mode=all&format=%s", *format);
        const char *body = text("{\"solutions\":%s}", json_text(page, "solutions"));
        assert_json(post_json(shared_server(), "/grade", body), "correct", "true");
        assert_json(grade(text("n=4&format=%s", *format), "3 1 4 2"), "missing.0",
                    solution_json(4, (int[]){2, 4, 1, 3}, *format, 1));
    }
}

static void decides_the_base_and_the_size_once(void **state) {
    const http_reply *reply = grade("", "2 4 1 3\n2 0 3 1\n2 4 1 3\n1 2 3 4 5\n");
    assert_json(reply, "invalid_total", "2");
    assert_contains(json_string(reply, "invalid.0.detail"), "base");
    assert_contains(json_string(reply, "invalid.1.detail"), "n is 4");
    reply = grade("", "1 3 0 2\n1 3 3 2\n");
    assert_json(reply, "invalid.0.solution", "'<1,3,3,2>'");
    assert_json(reply, "missing", "['<2,0,3,1>']");
    assert_detail(grade("base=1", "1 3 0 2\n2 0 3 1\n"), "base=0");
    assert_json(grade("", "1 0 1 2\n0 0 1 3\n"), "invalid.1.solution", "'<0,0,1,3>'");
    reply = grade("", "3 1 4 2\n2 4 1 3\n");
    assert_json(reply, "correct", "true");
    assert_json(reply, "in_order", "false");
}

static void agrees_with_the_naive_solver_on_constrained_boards(void **state) {
    uint64_t random = 14;
    for (int trial = 0; trial < 30; trial++) {
        const naive_problem problem = random_problem(&random);
        if (problem.n < 4 || problem.n > 8)
            continue;
        const solution_list wanted = naive_solve(problem), all = naive(.n = problem.n);
        assert_json(grade(naive_query(&problem), print(&printers[0], wanted)), "correct", "true");
        const http_reply *reply = grade(naive_query(&problem), print(&printers[1], all));
        assert_json(reply, "count", text("%d", wanted.count));
        assert_json(reply, "invalid_total", text("%d", all.count - wanted.count));
        assert_json(reply, "missing_total", "0");
    }
    const http_reply *reply = grade("queens=1:2&blocked=1:3", "2 4 1 3\n3 1 4 2\n");
    assert_json(reply, "invalid.0.missing_queens", "[[1,2]]");
    assert_json(reply, "invalid.0.conflicts", "[{'queens':[[1,3]],'line':'blocked'}]");
    assert_error(grade("queens=1:1,2:2", "2 4 1 3"), 422, "conflicting-queens");
}

static void unique_takes_any_one_member_of_each_class(void **state) {
    const solution_list least = naive(.n = 8, .unique = true),
                        mirrored = naive(.n = 8, .unique = true);
    for (int i = 0; i < mirrored.count; i += 2)
        for (int row = 0; row < 8; row++)
            mirrored.columns[i][row] = 9 - mirrored.columns[i][row];
    assert_json(grade("unique=true", print(&printers[0], mirrored)), "correct", "true");
    assert_json(grade("unique=true", print(&printers[0], slice(mirrored, 1, 11))), "missing",
                text("[%s]", solution_json(8, least.columns[0], "compact", 1)));
    assert_json(grade("unique=true", print(&printers[0], naive(.n = 8))), "repeated_total", "80");
}

static void lists_stop_at_100(void **state) {
    const solution_list all = naive(.n = 9);
    const char *some = text("%s", print(&printers[0], slice(all, 0, 150)));
    const http_reply *reply =
        grade("", text("%s%s%s", some, some, repeated("1 2 3 4 5 6 7 8 9\n", 101)));
    for (word_list list = WORDS("invalid", "repeated", "missing"); *list; list++)
        assert_int_equal(json_length(reply, *list), 100);
    assert_json(reply, "invalid_total", "101");
    assert_json(reply, "repeated_total", "150");
    assert_json(reply, "missing_total", "202");
    assert_json(reply, "missing.99", solution_json(9, all.columns[249], "compact", 1));
}

static void grades_the_smallest_boards_and_no_output(void **state) {
    for (word_list output = WORDS("1\n", "0\n1\n", "[[\"Q\"]]", "1\nQ\n", "<1>\n****\n"); *output;
         output++)
        assert_json(grade("n=1", *output), "correct", "true");
    for (word_list output = WORDS("", "0\n", "[]", "No solution.\n"); *output; output++) {
        assert_json(grade("n=3", *output), "correct", "true");
        assert_json(grade("n=4", *output), "missing_total", "2");
    }
    assert_json(grade("", "1 3 2\n"), "correct", "false");
}

static void checks_the_rest_where_it_cannot_count(void **state) {
    for (int n = 28; n <= 100; n += 72) {
        const char *board = staircase(n, 0, 0);
        const http_reply *reply = grade("", text("%s\n%s\n", board, board));
        assert_json(reply, "repeated", "[{'position':2,'same_as':1}]");
        assert_json(reply, "correct", "false");
        assert_json(reply, "count", "null");
        assert_json(reply, "missing_total", "null");
    }
}

static void a_missing_solution_is_a_fault_even_without_a_count(void **state) {
    for (int n = 28; n <= 100; n += 72) {
        const http_reply *reply = grade("", staircase(n, 0, 0));
        assert_json(reply, "count", "null");
        assert_json(reply, "correct", "false");
        assert_true(json_length(reply, "missing") > 0);
    }
}

#define LISTS "2 4 1 3\n3 1 4 2\n"
#define FIRST_GRID ". Q . .\n. . . Q\nQ . . .\n. . Q .\n"
#define SECOND_GRID ". . Q .\nQ . . .\n. . . Q\n. Q . .\n"
#define EMPTY_GRID ". . . .\n. . . .\n. . . .\n. . . .\n"

// Outputs for n = 4. The outcome is `correct`, or a part of the refusal.
static const struct {
    const char *output, *outcome;
} verdicts[] = {
    // What stands beside the boards
    {"2 4 1 3\n" FIRST_GRID "3 1 4 2\n" SECOND_GRID, "true"},
    {FIRST_GRID "[1, 3, 0, 2]\n\n" SECOND_GRID "[2, 0, 3, 1]\n", "true"},
    {FIRST_GRID "\n" SECOND_GRID "\n" LISTS, "true"},
    {"3 1 4 2\n" FIRST_GRID, "one way"},
    {"2 4 1 3\n" FIRST_GRID "2 4 1 3\n" FIRST_GRID LISTS, "false"},
    {"Start:\n" EMPTY_GRID "\n" FIRST_GRID "\n" SECOND_GRID, "true"},
    {"q1,q2,q3,q4\n2,4,1,3\n3,1,4,2\n", "true"},
    {"c1,c2,c3,c4\n2,4,1,3\n3,1,4,2\n", "true"},
    {",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1\n", "true"},
    {"   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1\n", "true"},
    {"0,1,2,3\n1,3,0,2\n2,0,3,1\n", "heading"},
    {"1 2 3 4\n" LISTS, "heading"},
    {"1 2 3 4\n1 2 4 3\n" LISTS, "false"},
    {"Row: 1 2 3 4\nCol: 2 4 1 3\nRow: 1 2 3 4\nCol: 3 1 4 2\n", "heading"},
    {"2 0 3 1\n1 3 0 2\n", "true"},
    {"2 4 1 3 1\n3 1 4 2 2\n", "may be its number"},
    {"Size (4-12): 2413\n3142\n", "true"},
    {"No.1\n" FIRST_GRID "No. 2\n" SECOND_GRID, "true"},
    {"n? " LISTS, "true"},
    {"Solution 1: {1: 2, 2: 4, 3: 1, 4: 3}\n-----\n{1: 3, 2: 1, 3: 4, 4: 2}\n", "true"},
    {"Printed 2024-01-05 10:30:00\n" LISTS "Took 0:00:01\n", "true"},
    // Totals
    {LISTS "Found 3 solutions\n", "false"},
    {LISTS "Found 1 solution\n", "false"},
    {LISTS "n=4 solutions=4 nodes=17\n", "false"},
    {LISTS "Found 3 solutions in 2 ms\n", "false"},
    {"There are 3 ways to place 4 queens:\n" LISTS, "false"},
    {LISTS "Number of solutions for n = 4: 0\n", "false"},
    {LISTS "n = 4, solutions = 3, nodes = 2\n", "false"},
    {LISTS "Total no. of ways to solve 4 queens is: 1\n", "false"},
    {LISTS "共3种\n", "false"},
    {LISTS "n = 4, solutions = 2, nodes = 17\n", "true"},
    {"All 4-Queens solutions for a 4x4 board:\n" LISTS "Total time: 3\nNode count: 17\n", "true"},
    {"Solutions for 4 queens\n" LISTS "Solutions found in 3 ms\nTotal: 0.25\n", "true"},
    {LISTS "2 solutions, 1 up to symmetry\n1 fundamental solutions\n", "true"},
    {"2 4 1 3\nCount: 1\n3 1 4 2\nCount: 2\n", "true"},
    {"4\n" LISTS "2\n", "true"},
    {LISTS "3 distinct solutions\n", "may be the total"},
    {LISTS "Total de soluciones: 3\n", "may be the total"},
    {LISTS "Es gibt 3 Lösungen.\n", "may be the total"},
    {LISTS "Всего решений: 1\n", "may be the total"},
    {LISTS "Models : 3\nCalls : 1\n", "may be the total"},
    {LISTS "Models : 2\nCalls : 1\n", "true"},
    {"Lösung 1: 2 4 1 3\nLösung 2: 3 1 4 2\n4 Damen, 17 Schritte, 3 ms\n", "true"},
    {"Board 1\n2 4 1 3\nBoard 2\n3 1 4 2\nFound 3 solutions\n", "false"},
    {LISTS "Queens: 4 Solutions: 2\n", "true"},
    {LISTS "Total solutions: 2\nTotal placements: 16\n", "true"},
    {LISTS "count = 16\n", "may be the total"},
    {LISTS "3\n", "Line 3, '3'"},
    {LISTS "Found 2 solutions\nTotal: 3\n", "two different totals"},
    {"Solution 1 of 2\n" FIRST_GRID "Solution 2 of 2\n" SECOND_GRID, "true"},
    {"Solution 1 of 3\n" FIRST_GRID "Solution 2 of 3\n" SECOND_GRID, "false"},
    {"--- Solution #1/1 ---\n" FIRST_GRID "--- Solution #2/1 ---\n" SECOND_GRID, "false"},
    {"Solution 1 of 3: 2 4 1 3\nSolution 2 of 3: 3 1 4 2\n", "false"},
    {"Solution 1 of 1: 2 4 1 3\nSolution 2 of 2: 3 1 4 2\n", "true"},
    {"Solution 1 of 4 queens\n" FIRST_GRID "Solution 2 of 4 queens\n" SECOND_GRID, "true"},
    {"Solution 1 of 4\n" FIRST_GRID "Solution 2 of 4\n" SECOND_GRID, "may be the total"},
    // Damaged boards
    {"2 4 1 3\n2 4 1\n3 1 4 2\n", "false"},
    {"2 4 1 3\n3 1 4\n", "false"},
    {"2413\n241\n3142\n", "Line 2, '241'"},
    {"Enter n: 241\n2413\n3142\n", "Line 1"},
    {"Enter n: Queens: 2 4 1\n" LISTS, "Line 1"},
    {"Queens: c1 a2 d3\nb1 d2 a3 c4\nc1 a2 d3 b4\n", "Line 1"},
    {"241\n2413\n3142\n", "Line 1, '241'"},
    {"241\n2413\n3142\nTotal: 2\n", "Line 1, '241'"},
    {"2 4 1 3\r\n2 4 oops 3\r\n3 1 4 2\r\n", "Line 2"},
    {"Board 1: 2413\nBoard 2: 24\nBoard 3: 3142\n", "Line 2"},
    {FIRST_GRID "\n.Q..\n\n" SECOND_GRID, "Line 6"},
    // Text that is not understood
    {"[2]\n[2, 4, 1]\n[2, 4, 1, 3]\n[3]\n[3, 1, 4]\n[3, 1, 4, 2]\n", "trace"},
    {"column is 2\ncolumn is 4\ncolumn is 1\ncolumn is 3\n", "Line 1, 'column is 2'"},
    {"2 4 1 3\ncolumn is 3\ncolumn is 1\ncolumn is 4\ncolumn is 2\n", "Line 2, 'column is 3'"},
    {" Q  \n   Q\nQ   \n  Q \n\n  Q \nQ   \n   Q\n Q  \n", "Line 1"},
    {".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..\n", "Line 1"},
    {".Q.....QQ.....Q...Q.Q......Q.Q..", "--data-binary"},
    {"How many 1 2\n2 4\n3 1\n4 3\n\n1 3\n2 1\n3 4\n4 2\n", "prompt"},
    {FIRST_GRID "Q . . .\n. . . Q\n. Q . .\n" FIRST_GRID SECOND_GRID, "square"},
    {"0\n1\n0\n0\n0\n0\n0\n1\n1\n0\n0\n0\n0\n0\n1\n0\n", "Line 1"},
    {"Segmentation fault\n", "Segmentation fault"},
    {"Total: 2\n", "No board"},
    {LISTS "1 3 5 2 4\n2 4 6 1 3 5\n", "4, 5 and 6"},
};

static void a_verdict_rests_on_what_was_understood(void **state) {
    for (size_t i = 0; i < LENGTH(verdicts); i++)
        for (word_list query = WORDS("", "n=4"); *query; query++) {
            const http_reply *reply = grade(*query, verdicts[i].output);
            const char *got =
                reply->status == 200 ? json_text(reply, "correct") : json_string(reply, "detail");
            if (!strstr(got, verdicts[i].outcome))
                fail_reply(reply, "expected %s", verdicts[i].outcome);
        }
    assert_detail(grade("n=6", LISTS), "size 4, but n is 6");
}

// The first output is also two of the ten solutions of n = 5, counted from 0.
static void an_unused_slot_does_not_decide_the_size(void **state) {
    for (word_list output = WORDS("[0, 2, 4, 1, 3]\n[0, 3, 1, 4, 2]\n", "2 4 1 3 0\n3 1 4 2 0\n");
         *output; output++) {
        assert_detail(grade("", *output), "unused slot");
        assert_json(grade("n=5", *output), "correct", "false");
    }
}

// From a program that forgets one diagonal. Without their zeros, some lines solve the 5-board.
static void a_queen_in_column_0_is_not_a_line_number(void **state) {
    const char *output = "0 3 5 2 4 1\n0 4 1 3 5 2\n0 4 2 5 3 1\n0 5 2 4 1 3\n4 2 0 5 3 1\n";
    assert_json(grade("", output), "n", "6");
    assert_json(grade("", output), "correct", "false");
}

static void shows_what_it_passed_over_and_why_a_board_is_invalid(void **state) {
    const http_reply *reply = grade("", "2 4 1 3\n2 4 1\n3 1 4 2\n");
    assert_json(reply, "invalid.0.line", "2");
    assert_json(reply, "invalid.0.detail", "'The board has 3 queens, and needs 4.'");
    reply = grade("", "Enter n: " LISTS "\nFound 3 solutions\n");
    assert_json(reply, "passed_over",
                "[{'line':1,'text':'Enter n:'},{'line':4,'text':'Found 3 solutions'}]");
    assert_json(reply, "stated_total", "3");
    assert_json(grade("queens=1:2", LISTS), "invalid.0.detail",
                "'The given queen on 1:2 is missing.'");
    assert_json(grade("blocked=1:3", LISTS), "invalid.0.detail",
                "'The queen on 1:3 is on a blocked square.'");
}

static void refusals_name_the_cause(void **state) {
    assert_detail(grade("", ""), "give n");
    // Four boards of size 4, in two rows of two, make one square grid.
    assert_detail(grade("", repeated(".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..\n\n", 2)),
                  "side by side");
    assert_detail(grade("", "Segmentation fault\n"), "Segmentation fault");
    assert_detail(grade("", "2 4 6 1 3\n3 6 2 5 1\n"), "off the board");
    assert_detail(grade("", "2 4 1 33 1 4 2"), "--data-binary");
    assert_detail(grade("", "2 4 1 3 3 1 4 2 "), "--data-binary");
    assert_invalid(grade("n=1001", "1"), "n");
    assert_invalid(grade("unique=true&queens=1:2", "2 4 1 3"), "unique");
    assert_invalid(grade("queens=9:9", "2 4 1 3"), "queens");
    assert_error(get(shared_server(), "/grade"), 405, "method-not-allowed");
    assert_detail(grade("", text("2 4 1 3\n%s\n3 1 4 2\n", repeated("1 ", 140000))), "256 KiB");
}

static void verify_points_several_boards_here(void **state) {
    const solution_list all = naive(.n = 6);
    for (const printer *style = printers; style < printers + LENGTH(printers); style++) {
        const http_reply *reply = post(shared_server(), "/verify", print(style, all));
        assert_detail(reply, "several boards");
        assert_detail(reply, "/grade");
    }
    for (word_list output = WORDS("15863724\n16837425\n17468253\n",
                                  "[0, 4, 7, 5, 2, 6, 1, 3]\n[0, 6, 3, 5, 7, 1, 4, 4]\n");
         *output; output++)
        assert_detail(post(shared_server(), "/verify", *output), "several boards");
    assert_detail(post(shared_server(), "/verify?base=0", "0 1 0 0\n0 0 0 1\n1 0 0 0"), "square");
    assert_detail(post(shared_server(), "/verify", "{'board': [2,4,1,3], 'n': 4}"), "record");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_the_documented_example),
        cmocka_unit_test(takes_every_printers_output),
        cmocka_unit_test(reports_spoiled_boards_at_their_positions),
        cmocka_unit_test(a_lost_bracket_spoils_one_board),
        cmocka_unit_test(reads_back_every_format),
        cmocka_unit_test(decides_the_base_and_the_size_once),
        cmocka_unit_test(agrees_with_the_naive_solver_on_constrained_boards),
        cmocka_unit_test(unique_takes_any_one_member_of_each_class),
        cmocka_unit_test(lists_stop_at_100),
        cmocka_unit_test(grades_the_smallest_boards_and_no_output),
        cmocka_unit_test(checks_the_rest_where_it_cannot_count),
        cmocka_unit_test(a_missing_solution_is_a_fault_even_without_a_count),
        cmocka_unit_test(a_verdict_rests_on_what_was_understood),
        cmocka_unit_test(an_unused_slot_does_not_decide_the_size),
        cmocka_unit_test(a_queen_in_column_0_is_not_a_line_number),
        cmocka_unit_test(shows_what_it_passed_over_and_why_a_board_is_invalid),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(verify_points_several_boards_here),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, NULL, NULL));
}

#include "reference.h"

bool is_safe(const int *columns, int row, int column) {
    for (int above = 0; above < row; above++)
        if (columns[above] == column || abs(columns[above] - column) == row - above)
            return false;
    return true;
}

static bool is_least_of_its_class(int n, const int *columns) {
    for (int symmetry = 1; symmetry < 8; symmetry++) {
        int image[NAIVE_MAX_N];
        for (int row = 0; row < n; row++) {
            int y = symmetry & 1 ? n - 1 - row : row;
            int x = symmetry & 2 ? n - columns[row] : columns[row] - 1;
            image[symmetry & 4 ? x : y] = (symmetry & 4 ? y : x) + 1;
        }
        int row = 0;
        while (row < n && image[row] == columns[row])
            row++;
        if (row < n && image[row] < columns[row])
            return false;
    }
    return true;
}

static void extend(const naive_problem *problem, int *columns, int row, FILE *found, int *count) {
    if (row == problem->n && (!problem->unique || is_least_of_its_class(problem->n, columns))) {
        assert_int_equal(fwrite(columns, sizeof *columns, NAIVE_MAX_N, found), NAIVE_MAX_N);
        ++*count;
    }
    for (int column = 1; row < problem->n && column <= problem->n; column++) {
        int given = problem->queen[row + 1];
        if (problem->limit > 0 && *count == problem->limit)
            return;
        if ((given && given != column) || problem->blocked[row + 1][column] ||
            !is_safe(columns, row, column))
            continue;
        columns[row] = column;
        extend(problem, columns, row + 1, found, count);
    }
}

solution_list naive_solve(naive_problem problem) {
    int columns[NAIVE_MAX_N] = {0}, count = 0;
    char *bytes;
    size_t size;
    FILE *found = open_memstream(&bytes, &size);
    assert_non_null(found);
    extend(&problem, columns, 0, found, &count);
    assert_int_equal(fclose(found), 0);
    return (solution_list){problem.n, count, keep(bytes, free)};
}

solution_list slice(solution_list list, int offset, int limit) {
    int start = offset < list.count ? offset : list.count, left = list.count - start;
    return (solution_list){list.n, left < limit ? left : limit, list.columns + start};
}

const char *naive_query(const naive_problem *problem) {
    const char *queens = "", *blocked = "";
    for (int row = 1; row <= problem->n; row++) {
        if (problem->queen[row])
            queens = text("%s%d:%d,", queens, row, problem->queen[row]);
        for (int column = 1; column <= problem->n; column++)
            if (problem->blocked[row][column])
                blocked = text("%s%d:%d,", blocked, row, column);
    }
    return text("n=%d%s&queens=%s&blocked=%s", problem->n, problem->unique ? "&unique=true" : "",
                queens, blocked);
}

static int write_row(char *out, int n, int row, int column, const char *format, int base) {
    static const char dots[NAIVE_MAX_N + 1] = "........................";
    int before = column - 1, after = n - column;
    if (strcmp(format, "algebraic") == 0)
        return sprintf(out, "%c%d ", 'a' + before, n - row);
    if (strcmp(format, "fen") == 0)
        return sprintf(out, "%.0dQ%.0d/", before, after); // "%.0d" prints nothing for 0
    if (strcmp(format, "rows") == 0)
        return sprintf(out, "\"%.*sQ%.*s\",", before, dots, after, dots);
    if (strcmp(format, "board") == 0)
        return sprintf(out, "[%s%d%s],", repeated("0,", before), column, repeated(",0", after));
    return sprintf(out, strcmp(format, "plain") == 0 ? "%d " : "%d,", before + base);
}

const char *solution_json(int n, const int *columns, const char *format, int base) {
    char rows[4 * NAIVE_MAX_N * NAIVE_MAX_N], *end = rows;
    for (int row = 0; row < n; row++)
        end += write_row(end, n, row, columns[row], format, base);
    end[-1] = '\0'; // the last separator
    if (strcmp(format, "compact") == 0)
        return text("\"<%s>\"", rows);
    if (strstr("algebraic fen plain", format))
        return text("\"%s\"", rows);
    return text("[%s]", rows);
}

void assert_formatted(const http_reply *reply, solution_list list, const char *format, int base) {
    if (json_length(reply, "solutions") != list.count)
        fail_reply(reply, "expected %d solutions", list.count);
    const cJSON *solution = json_at(reply, "solutions")->child;
    for (int i = 0; i < list.count; i++, solution = solution->next) {
        const char *expected = solution_json(list.n, list.columns[i], format, base);
        if (strcmp(keep(cJSON_PrintUnformatted(solution), free), expected) != 0)
            fail_reply(reply, "expected solution %d to be %s", i, expected);
    }
}

void assert_solutions(const http_reply *reply, solution_list list) {
    assert_formatted(reply, list, "compact", 1);
}

const int *read_valid_solution(int n, const char *compact) {
    int *columns = scratch_memory(n * sizeof *columns);
    bool *in_column = scratch_memory(n + 1);
    bool *rising = scratch_memory(2 * (size_t)n), *falling = scratch_memory(2 * (size_t)n);
    for (int row = 0; row < n; row++) {
        assert_int_equal(*compact++, row == 0 ? '<' : ',');
        int column = 0;
        while (*compact >= '0' && *compact <= '9')
            column = 10 * column + *compact++ - '0';
        assert_in_range(column, 1, n);
        assert_false(in_column[column] || rising[row + column] || falling[n + row - column]);
        in_column[column] = rising[row + column] = falling[n + row - column] = true;
        columns[row] = column;
    }
    assert_string_equal(compact, ">");
    return columns;
}

int staircase_column(int n, int row) {
    return row <= n / 2 ? 2 * row : 2 * (row - n / 2) - 1;
}

const char *staircase(int n, int first_open, int open_step) {
    assert_true(n % 6 == 0 || n % 6 == 4);
    char *list = scratch_memory(8 * (size_t)n + 2), *end = list;
    for (int row = 1; row <= n; row++)
        if (open_step > 0 && row >= first_open && (row - first_open) % open_step == 0)
            end += sprintf(end, "_,");
        else
            end += sprintf(end, "%d,", staircase_column(n, row));
    end[-1] = '\0';
    return list;
}

static bool attacked(const naive_problem *problem, int row, int column) {
    for (int other = 1; other <= problem->n; other++) {
        int queen = problem->queen[other];
        if (queen && (other == row || queen == column || abs(queen - column) == abs(other - row)))
            return true;
    }
    return false;
}

naive_problem random_problem(uint64_t *random) {
    naive_problem problem = {.n = 1 + (int)random_below(random, 10)};
    for (int tries = (int)random_below(random, 3); tries > 0; tries--) {
        int row = 1 + (int)random_below(random, problem.n),
            column = 1 + (int)random_below(random, problem.n);
        if (!attacked(&problem, row, column))
            problem.queen[row] = column;
    }
    uint32_t percent = random_below(random, 25);
    for (int row = 1; row <= problem.n; row++)
        for (int column = 1; column <= problem.n; column++)
            problem.blocked[row][column] =
                problem.queen[row] != column && random_below(random, 100) < percent;
    return problem;
}

# shellcheck shell=bash
# [N...]  the 2-D and 1-D backtrackers and the fast counter, by default for n = 8..15
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

# count N ALGORITHM: prints the count, its milliseconds, and the squares tried and the checks or two
# zeros. Small boards take the best of five runs.
count() {
    local run runs=$(($1 <= 12 ? 5 : 1))
    for ((run = 0; run < runs; run++)); do
        get "/solve?n=$1&algorithm=$2&cache=false&timeout=3600"
    done | jq -rs 'min_by(.cpu_ms) |
        "\(.count // error(.detail)) \(.cpu_ms) \(.squares_tried // 0) \(.checks // 0)"'
}

(($# > 0)) || set -- {8..15}
start_server --threads 1 --max-timeout 3600
echo '|  n | squares tried |   2d checks |   1d checks |   2d (ms) |   1d (ms) | 1d saves | fast (ms) |'
echo '|---:|--------------:|------------:|------------:|----------:|----------:|---------:|----------:|'
for n; do
    results="$(count "$n" 2d) $(count "$n" 1d) $(count "$n" fast)"
    read -r count_2d ms_2d tried_2d checks_2d count_1d ms_1d tried_1d checks_1d count_fast ms_fast _ \
        <<<"$results"
    [[ $count_2d == "$count_fast" && $count_1d == "$count_fast" && $tried_2d == "$tried_1d" ]] ||
        die "the results for n = $n differ: $results"
    printf '| %2d | %13d | %11d | %11d | %9.2f | %9.2f | %7.0f%% | %9.2f |\n' "$n" "$tried_2d" \
        "$checks_2d" "$checks_1d" "$ms_2d" "$ms_1d" \
        "$(calculate %f "$ms_2d ? 100 * (1 - $ms_1d / $ms_2d) : 0")" "$ms_fast"
done

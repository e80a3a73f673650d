# shellcheck shell=bash
# [N...]  the 2-D and 1-D backtrackers and the fast counter, by default for n = 8..15
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

# count N ALGORITHM: prints the count and its milliseconds. Small boards take the best of five runs.
count() {
    local run runs=$(($1 <= 12 ? 5 : 1))
    for ((run = 0; run < runs; run++)); do
        get "/solve?n=$1&algorithm=$2&cache=false&timeout=3600"
    done | jq -rs 'min_by(.cpu_ms) | "\(.count // error(.detail)) \(.cpu_ms)"'
}

(($# > 0)) || set -- {8..15}
start_server --threads 1 --max-timeout 3600
echo '|  n | solutions |   2d (ms) |   1d (ms) | fast (ms) | 1d saves |'
echo '|---:|----------:|----------:|----------:|----------:|---------:|'
for n; do
    results="$(count "$n" 2d) $(count "$n" 1d) $(count "$n" fast)"
    read -r count_2d ms_2d count_1d ms_1d count_fast ms_fast <<<"$results"
    [[ $count_2d == "$count_fast" && $count_1d == "$count_fast" ]] ||
        die "the counts for n = $n differ: $results"
    printf '| %2d | %9d | %9.2f | %9.2f | %9.2f | %7.0f%% |\n' "$n" "$count_fast" \
        "$ms_2d" "$ms_1d" "$ms_fast" "$(calculate %f "$ms_2d ? 100 * (1 - $ms_1d / $ms_2d) : 0")"
done

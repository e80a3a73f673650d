# shellcheck shell=bash
# [accuracy]  random solutions and estimates: their speed, or how uniform and how honest they are
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

measure_speed() {
    local search plain draws n limit result answer seconds mib error samples
    search=$(bench_program bench_search)
    plain=$(plain_seconds)
    printf 'P = %s s\n\n' "$plain"
    echo '| Random solutions | CPU (s) | in P | MiB |'
    echo '|---|--:|--:|--:|'
    for draws in 12:1000 20:1000 100:100 1000:1; do
        n=${draws%:*} limit=${draws#*:}
        result=$("$search" random "$n" "limit=$limit")
        read -r answer seconds _ mib _ <<<"$result"
        [[ $answer == "$limit" ]] || die "n = $n gave $answer draws, not $limit"
        printf '| %s of n = %s | %.2f | %s | %.0f |\n' "$limit" "$n" "$seconds" \
            "$(calculate %.3f "$seconds / $plain")" "$mib"
    done
    echo
    echo '| n | Default estimate | Samples | CPU (s) | Error | Error for P of work |'
    echo '|--:|---|--:|--:|--:|--:|'
    for n in 20 27 29 40 100 300 1000; do
        result=$("$search" estimate "$n")
        read -r answer seconds _ _ _ _ error samples <<<"$result"
        printf '| %s | %s | %s | %.2f | %s%% | %s%% |\n' "$n" "$answer" "$samples" "$seconds" \
            "$(calculate %.2g "100 * $error")" \
            "$(calculate %.2g "100 * $error * sqrt($seconds / $plain)")"
    done
}

# accuracy_row N BLOCKED_PERCENT PATHS SAMPLES [COUNT]
accuracy_row() {
    local result
    result=$("$(bench_program bench_sampling)" "$@")
    echo "| $1 | $2% | $3 | ${result// / | } | $(($3 / $4)) of $4 |"
}

measure_accuracy() {
    echo '| n | Blocked | Paths | Variance | Distance | Least share | Reliable (%) | Within two errors (%) | Of the others (%) | Estimates |'
    echo '|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|'
    accuracy_row 20 0 200000 200 39029188884
    accuracy_row 27 0 200000 200 234907967154122528
    accuracy_row 100 0 20000 200
    accuracy_row 1000 0 200 5
    accuracy_row 30 60 30000 300
    accuracy_row 50 70 40000 500
    accuracy_row 100 80 20000 500
    accuracy_row 100 85 20000 500
}

case ${1-} in
'') measure_speed ;;
accuracy) measure_accuracy ;;
*) die "the only argument is 'accuracy'" ;;
esac

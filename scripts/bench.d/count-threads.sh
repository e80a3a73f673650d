# shellcheck shell=bash
# [N...]  a count's speed-up on two threads (wall time: use an idle machine), on 64, and its memory
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

(($# > 0)) || set -- 19 20

build build nqueens
model=$(bench_program bench_count_model)

# The best of three, since other work only ever adds to it.
wall_seconds() {
    local TIMEFORMAT=%3R
    for _ in 1 2 3; do
        { time "$nqueens" count "$1" --threads "$2" >/dev/null 2>&1; } 2>&1
    done | sort -n | sed -n 1p
}

# simulated N THREADS STEPS: the threads kept busy, less the work beyond one thread's STEPS.
simulated() {
    local busy steps
    read -r busy steps _ < <("$model" cores "$1" "$2")
    calculate %.2f "$busy * $3 / $steps"
}

echo '|  n | 1 thread (s) | 2 threads (s) | speed-up | simulated on 2 | simulated on 64 | MiB a thread |'
echo '|---:|-------------:|--------------:|---------:|---------------:|----------------:|-------------:|'
for n; do
    one=$(wall_seconds "$n" 1)
    two=$(wall_seconds "$n" 2)
    read -r _ steps mib < <("$model" cores "$n" 1)
    printf '| %2d | %12s | %13s | %8s | %14s | %15s | %12s |\n' "$n" "$one" "$two" \
        "$(calculate %.2f "$one / $two")" "$(simulated "$n" 2 "$steps")" \
        "$(simulated "$n" 64 "$steps")" "$mib"
done

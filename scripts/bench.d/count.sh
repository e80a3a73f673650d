# shellcheck shell=bash
# [N...]  the counter on one thread with each kernel, and plain backtracking, by default n = 14..20
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

(($# > 0)) || set -- {14..20}
last_plain=17 # half a minute, and each further row takes seven times as long

build build nqueens
plain=$(bench_program bench_plain_backtracking)

# checked_seconds COMMAND...: like cpu_seconds, for a command that must print $count.
checked_seconds() {
    cpu_seconds "$@"
    [[ $(<"$scratch/output") == "$count" ]] || die "'$*' did not print $count"
}

echo '|  n |       solutions | plain (s) | portable (s) | avx2 (s) | avx512 (s) |'
echo '|---:|----------------:|----------:|-------------:|---------:|-----------:|'
for n; do
    count=$("$nqueens" count "$n")
    times=(-)
    ((n > last_plain)) || times=("$(checked_seconds "$plain" "$n")")
    for kernel in portable avx2 avx512; do
        if "$nqueens" count 4 --kernel "$kernel" &>/dev/null; then
            times+=("$(checked_seconds "$nqueens" count "$n" --threads 1 --kernel "$kernel")")
        else
            times+=(-)
        fi
    done
    printf '| %2d | %15s | %9s | %12s | %8s | %10s |\n' "$n" "$count" "${times[@]}"
done

# shellcheck shell=bash
# heat maps, puzzles and counts of k queens
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

# seconds_for PATH: prints the server's CPU seconds, and leaves the reply in $scratch/output.
# Its threads' own clocks are read, because the process's clock has ticks of 10 ms.
seconds_for() {
    local before
    before=$(thread_nanoseconds)
    get "$1&cache=false" >"$scratch/output"
    calculate %f "($(thread_nanoseconds) - $before) / 1e9"
}

thread_nanoseconds() {
    awk '{ sum += $1 } END { printf "%.0f\n", sum }' "/proc/$server_pid"/task/*/schedstat
}

# print_row NAME PATH...: the slowest of these requests.
print_row() {
    local path seconds
    seconds=$(for path in "${@:2}"; do seconds_for "$path"; done | sort -g | tail -n 1)
    printf '| %-44s | %7.4f | %7.5f |\n' "$1" "$seconds" "$(calculate %f "$seconds / $plain")"
}

# expect FILTER VALUE: checks the last reply.
expect() {
    [[ $(jq "$1" "$scratch/output") == "$2" ]] || die "$1 is not $2 in $(<"$scratch/output")"
}

plain=$(plain_seconds)
start_server --threads 1
echo "P = $plain s"
echo '| Question                                     | CPU (s) |    in P |'
echo '|----------------------------------------------|--------:|--------:|'
print_row 'heat map of n = 12' '/heatmap?n=12'
print_row 'heat map of n = 16' '/heatmap?n=16'
expect '.squares[0] | add' 14772512
print_row 'heat map of n = 16 with one queen given' '/heatmap?n=16&queens=1:2'
print_row 'easy puzzle of n = 32, slowest of 50 seeds' '/puzzle?n=32&difficulty=easy&seed='{1..50}
expect .guesses 0
print_row 'hard puzzle of n = 32, slowest of 50 seeds' '/puzzle?n=32&seed='{1..50}
print_row 'n = 12, slowest k' '/solve?n=12&k='{0..12}
expect .count 14200
print_row 'n = 64, k = 2' '/solve?n=64&k=2'
expect .count 7957824
print_row 'n = 64, k = 3' '/solve?n=64&k=3'

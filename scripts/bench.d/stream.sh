# shellcheck shell=bash
# /solutions?n=15 to a fast client, beside plain backtracking that only counts them
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

plain=$(bench_program bench_plain_backtracking)
start_server --threads 1
echo '| plain count (s) | server CPU (s) | wall (s) | server CPU / plain | peak (MiB) |'
echo '|---:|---:|---:|---:|---:|'
for _ in 1 2 3; do
    theirs=$(cpu_seconds "$plain" 15)
    before=$(server_cpu_seconds)
    wall=$(get '/solutions?n=15' --output /dev/null --write-out '%{time_total}')
    ours=$(calculate %.2f "$(server_cpu_seconds) - $before")
    printf '| %s | %s | %.2f | %.2f | %s |\n' "$theirs" "$ours" "$wall" \
        "$(calculate %f "$ours / $theirs")" "$(server_peak_mib)"
done

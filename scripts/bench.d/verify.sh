# shellcheck shell=bash
# /verify on boards of 10,000 to 1,000,000 queens, to show that its time is linear
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

# verify_ms VALID: the server's CPU time for one check of $scratch/board, as a mean over enough
# requests to outweigh its coarse clock.
verify_ms() {
    local requests=$((10000000 / n)) before urls=()
    get /verify --data-binary "@$scratch/board" >"$scratch/output"
    [[ $(jq .valid "$scratch/output") == "$1" ]] || die "/verify did not say $1 for n = $n"
    while ((${#urls[@]} < requests - 1)); do urls+=("$url/verify"); done
    before=$(server_cpu_seconds)
    get /verify --data-binary "@$scratch/board" "${urls[@]}" >/dev/null
    calculate %.1f "1000 * ($(server_cpu_seconds) - $before) / $requests"
}

start_server --threads 1
echo '|         n | valid (ms) | last queen attacked (ms) | valid, per queen (ns) |'
echo '|----------:|-----------:|-------------------------:|----------------------:|'
for n in 10000 100000 1000000; do
    # Even columns and then odd ones are a solution where n mod 6 is 4.
    { seq 2 2 "$n" && seq 1 2 "$n"; } | paste -sd, >"$scratch/board"
    valid=$(verify_ms true)
    sed -i 's/[0-9]*$/2/' "$scratch/board"
    attacked=$(verify_ms false)
    printf '| %9d | %10s | %24s | %21s |\n' "$n" "$valid" "$attacked" \
        "$(calculate %.0f "1e6 * $valid / $n")"
done

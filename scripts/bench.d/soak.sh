# shellcheck shell=bash
# [MINUTES]  memory and descriptors under mixed load, by default for ten minutes
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

minutes=${1:-10}
# The cache's share of this budget fills early, so that its growth is not taken for a leak.
start_server --threads 2 --memory 128
get '/solve?n=100000&mode=one&format=array' | jq -c '{solution: .solutions[0]}' >"$scratch/large"

one_round() {
    local path paths=(
        "/solve?n=12&limit=$((RANDOM % 9999 + 1))" "/solve?n=50000&mode=one&seed=$RANDOM"
        "/solve?n=14&blocked=$((RANDOM % 14 + 1)):$((RANDOM % 14 + 1))&cache=false"
        '/solve?n=9&mode=2d' '/solve?n=0' '/solve?n=26' '/solve?n=19&timeout=0.01' /nowhere
        '/solutions?n=10&format=rows' '/trace?n=8&limit=999' '/board.svg?n=30' /metrics /health
    ) requests=()
    for path in "${paths[@]}"; do
        requests+=(--output /dev/null "$url$path")
    done
    curl --silent --noproxy '*' --parallel "${requests[@]}" 2>/dev/null
    get /verify --data-binary "@$scratch/large" --output /dev/null
    # Clients that leave: in a stream, in a count, and in their upload.
    get '/solutions?n=16' 2>/dev/null | head -c 100000 >/dev/null || true
    get '/solve?n=14&mode=1d' --max-time 0.02 2>/dev/null || true
    printf 'POST /solve HTTP/1.1\r\nContent-Length: 99999\r\n\r\n{' >"/dev/tcp/127.0.0.1/${url##*:}"
}

echo '| minute | requests | resident (MiB) | budget in use (MiB) | descriptors |'
echo '|---:|---:|---:|---:|---:|'
for ((minute = 1; minute <= minutes; minute++)); do
    for ((end = SECONDS + 60; SECONDS < end; )); do
        one_round
    done
    sleep 0.2
    descriptors=("/proc/$server_pid/fd"/*)
    { get /metrics && cat "/proc/$server_pid/status"; } |
        awk -v minute="$minute" -v descriptors="${#descriptors[@]}" '
            /^nqueens_requests_total/ { requests += $2 }
            /^nqueens_memory_used_bytes/ { used = $2 / 1048576 }
            /^VmRSS/ { resident = $2 / 1024 }
            END { printf "| %d | %d | %.1f | %.1f | %d |\n", minute, requests, resident, used, descriptors }'
done

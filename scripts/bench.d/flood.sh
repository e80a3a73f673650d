# shellcheck shell=bash
# a cheap request on one thread, while wrk posts a 20,000-queen board to /verify on 32 connections
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

start_server --threads 1
get '/solve?n=20000&mode=one' | grep -o '<[0-9,]*>' >"$scratch/board"
cat >"$scratch/post.lua" <<END
wrk.method = "POST"
wrk.body = io.open("$scratch/board"):read("*a")
END
wrk --threads 1 --connections 32 --duration 6s --script "$scratch/post.lua" "$url/verify" \
    >"$scratch/output" &
wrk_pid=$!
sleep 0.5
while kill -0 "$wrk_pid" 2>/dev/null; do
    get '/solve?n=8&timeout=5&cache=false' --output /dev/null --write-out '%{time_total}\n'
    sleep 0.05
done | sort -n | awk '{ ms[NR] = 1000 * $1 } END {
    printf "%d of /solve?n=8: median %.0f ms, slowest %.0f ms\n", NR, ms[int((NR + 1) / 2)], ms[NR]
}'
wait "$wrk_pid"
! grep -E 'Non-2xx|Socket errors' "$scratch/output" || die "/verify gave errors"
awk '/^Requests\/sec/ { printf "/verify meanwhile: %.0f requests/s\n", $2 }' "$scratch/output"

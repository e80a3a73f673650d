# shellcheck shell=bash
# how many units a second one server takes in, and how soon a killed worker's unit comes back
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

unpack_daemons bench-daemon
instant_worker=$(bench_program bench_instant_worker)
broker_pid='' worker_pid=''
trap 'stop_server; kill $worker_pid $broker_pid 2>/dev/null; wait; rm -rf "$scratch"' EXIT

: >"$scratch/broker.log"
nats-server --addr 127.0.0.1 --port -1 --jetstream --store_dir "$scratch" 2>"$scratch/broker.log" &
broker_pid=$!
for _ in {1..200}; do
    broker=$(grep -om1 '127\.0\.0\.1:[0-9]*' "$scratch/broker.log") && break
    sleep 0.05
done

metric() {
    get /metrics | awk -v name="nqueens_$1" '$1 == name { print $2 }'
}

# wait_for_job JQ_CONDITION: on the job, for at most a minute.
wait_for_job() {
    for _ in {1..1200}; do
        [[ $(get "$job" | jq "$1") == true ]] && return
        sleep 0.05
    done
    die "the job never had $1: $(get "$job")"
}

# On the largest board the first audit takes long enough that the made-up sums are not found out.
start_server --threads 1 --nats "$broker"
job=/jobs/$(get /jobs -d n=29 | jq -r .id)
units=$(get "$job" | jq .units_total)
sleep 1
began=$EPOCHREALTIME
"$instant_worker" "$broker" "$units"
wait_for_job '.units_done == .units_total'
wall_s=$(calculate %f "$EPOCHREALTIME - $began")
intake_s=$(calculate %f "$(server_cpu_seconds) - $(metric worker_cpu_seconds_total)")
broker_s=$(server_pid=$broker_pid server_cpu_seconds)
echo "$units units stored in $(calculate %.2f "$wall_s") s:" \
    "$(calculate %.0f "$units / $wall_s") a second"
echo "CPU time for each, without audits: $(calculate %.0f "$intake_s / $units * 1e6") µs in the" \
    "server and $(calculate %.0f "$broker_s / $units * 1e6") µs in the broker"
get "$job" -X DELETE

job=/jobs/$(get /jobs -d n=18 | jq -r .id)
"$nqueens" worker --nats "$broker" --threads 2 --kernel portable 2>/dev/null &
worker_pid=$!
wait_for_job '.units_done > 0'
{ kill -KILL "$worker_pid" && wait "$worker_pid"; } 2>/dev/null || true
began=$EPOCHREALTIME
"$nqueens" worker --nats "$broker" 2>/dev/null &
worker_pid=$!
wait_for_job '.state == "done"'
echo "a job ends $(calculate %.1f "$EPOCHREALTIME - $began") s after a worker is killed in mid-unit"

# shellcheck shell=bash
# [N]  a job against `nqueens count`, its progress and time left, and requests beside it; n = 20
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

n=${1:-20}

# At once and on one CPU, so that whatever else the machine does slows both alike.
cpu=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
start_server --threads 1
taskset --all-tasks --pid --cpu-list "$cpu" "$server_pid" >/dev/null
cpu_seconds taskset --cpu-list "$cpu" "$nqueens" count "$n" --threads 1 >"$scratch/count_s" &
counting=$!
job=/jobs/$(get /jobs -d "n=$n" | jq -r .id)
began=$EPOCHREALTIME
until get "$job" | sed "s/^{/{\"at\":$EPOCHREALTIME,/" | tee -a "$scratch/reports" |
    grep -qE '"state":"(done|failed)"'; do
    sleep 0.25
done
job_s=$(server_cpu_seconds)
wait "$counting"
count_s=$(<"$scratch/count_s") count=$(<"$scratch/output")
[[ $(get "$job" | jq -r .count_text) == "$count" ]] || die "the job's count is not $count"
echo "n = $n: count $count_s s, job $job_s s of CPU: $(calculate %.3f "$job_s / $count_s") times"

# Progress is held against the job's CPU time, and the time left against its wall time.
jq -rs --argjson began "$began" '
    def percent: . * 1000 | round / 10;
    def worst: max_by(fabs) | percent;
    last as $done
    | map(select(.progress >= 0.1 and .progress <= 0.9)
          | {progress: (.progress / (.cpu_ms / $done.cpu_ms) - 1),
             eta: (.eta_s / ($began + $done.elapsed_ms / 1000 - .at) - 1)})
    | "\($done.units_total) units of \($done.cpu_ms / $done.units_total | round) ms",
      "at a tenth: progress is off by \(.[0].progress | percent)%, eta_s by \(.[0].eta | percent)%",
      "from there to nine tenths, at worst: \(map(.progress) | worst)% and \(map(.eta) | worst)%"
' "$scratch/reports"

start_server --threads 2
job=/jobs/$(get /jobs -d n=22 | jq -r .id)
for path in '/solve?n=10&cache=false' "$job"; do
    for _ in {1..200}; do
        get "$path" --output /dev/null --write-out '%{time_total}\n'
    done | sort -g | awk -v path="$path" \
        'NR == 190 { printf "beside a job, %s takes %.1f ms (95th percentile)\n", path, $1 * 1000 }'
done

start_server --threads 1 --drain 0 --max-timeout 100000
get '/solve?n=16&mode=2d' >/dev/null 2>&1 &
heavy_request=$!
job=/jobs/$(get /jobs -d n=17 | jq -r .id)
until get "$job" | grep -qE '"state":"(done|failed)"'; do sleep 0.05; done
echo "beside a heavy request, a job gets" \
    "$(calculate %.0f "$(get "$job" | jq .cpu_ms) / 10 / $(server_cpu_seconds)")% of the CPU time"
stop_server
wait "$heavy_request" || true

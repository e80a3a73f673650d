# shellcheck shell=bash
# /grade on all 365,596 solutions of n = 14, and on all 14,200 of n = 12 as grids
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

# grade_row NAME MISSING: grades $scratch/answer, which lacks MISSING solutions, on a new server.
grade_row() {
    start_server --threads 1
    get /grade --data-binary "@$scratch/answer" >"$scratch/output"
    [[ $(jq -c '[.invalid_total, .repeated_total, .missing_total]' "$scratch/output") == "[0,0,$2]" ]] ||
        die "/grade was wrong about $1"
    printf '| %-32s | %7s | %7.2f | %12s |\n' "$1" "$(jq .boards "$scratch/output")" \
        "$(server_cpu_seconds)" "$(server_peak_mib)"
}

start_server --threads 1
get '/solutions?n=14&format=plain' >"$scratch/lists"
get '/solutions?n=12&format=rows' | jq -r '.[], ""' >"$scratch/grids"

echo '| output                           |  boards | CPU (s) | memory (MiB) |'
echo '|----------------------------------|--------:|--------:|-------------:|'
cp "$scratch/lists" "$scratch/answer"
grade_row 'n = 14, a list a line' 0
sed '$d' "$scratch/lists" >"$scratch/answer"
grade_row 'the same without the last' 1
cp "$scratch/grids" "$scratch/answer"
grade_row 'n = 12, as grids' 0

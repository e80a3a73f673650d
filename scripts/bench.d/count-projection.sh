# shellcheck shell=bash
# [N...]  the time and memory of a count from samples of its units, by default for n = 22..29
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

(($# > 0)) || set -- {22..29}
samples=6 # of each split

model=$(bench_program bench_count_model)
echo '|  n | units | projected CPU (s) | the plan estimates (s) | MiB a thread | shares of the splits |'
echo '|---:|------:|------------------:|-----------------------:|-------------:|---|'
for n; do
    read -r units seconds estimate mib shares < <("$model" project "$n" "$samples")
    printf '| %2d | %5s | %17s | %22s | %12s | %s |\n' "$n" "$units" "$seconds" "$estimate" \
        "$mib" "$shares"
done

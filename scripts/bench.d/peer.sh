# shellcheck shell=bash
# 'COMMAND {n}' [N...]  another counter and ours on one thread in turn, by default for n = 14..18
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

[[ ${1-} == *'{n}'* ]] || die "give the peer's command with {n} for the size: --peer './queens {n}'"
peer=$1
shift
(($# > 0)) || set -- {14..18}

build build nqueens
echo '|  n |       solutions | peer (s) | ours (s) | peer / ours |'
echo '|---:|----------------:|---------:|---------:|------------:|'
for n; do
    ours=$(cpu_seconds "$nqueens" count "$n" --threads 1)
    count=$(<"$scratch/output")
    theirs=$(cpu_seconds sh -c "${peer//'{n}'/$n}")
    # Some counters group their digits.
    cat "$scratch/output" "$scratch/errors" | sed "p;s/[,']//g" >"$scratch/printed"
    grep -qw "$count" "$scratch/printed" || say "for n = $n the peer did not print $count"
    printf '| %2d | %15s | %8.3f | %8.3f | %11.1f |\n' "$n" "$count" "$theirs" "$ours" \
        "$(calculate %f "$theirs / ($ours > 0 ? $ours : 0.001)")"
done

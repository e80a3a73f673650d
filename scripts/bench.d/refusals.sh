# shellcheck shell=bash
# how soon hopeless questions are refused; the promise is 2 s of wall time
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

start_server --timeout 30
echo '| question                       | refused after (s) | estimate (s) |'
echo '|--------------------------------|------------------:|-------------:|'
for query in n=26 n=29 n=50 'n=30&mode=2d' 'n=17&mode=all' 'n=40&blocked=1:1' \
    'n=26&offset=9000000000000000'; do
    seconds=$(get "/solve?$query" --no-fail-with-body -o "$scratch/reply" -w '%{time_total}')
    [[ $(jq -r .code "$scratch/reply") == too-expensive ]] || die "$query: $(<"$scratch/reply")"
    printf '| %-30s | %17.3f | %12.3g |\n' "$query" "$seconds" \
        "$(jq '.estimated_s // 0' "$scratch/reply")"
done

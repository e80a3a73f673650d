# shellcheck shell=bash
# What every script shares: messages, building, and running stages. All of it reports on standard
# error, so that standard output holds only a script's results.

if [[ $OSTYPE != linux* ]]; then
    echo "nqueens runs only on Linux. Elsewhere, use its container: see the README." >&2
    exit 1
fi

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# Prints the comment that opens the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$root/scripts/${0##*/}"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    return 1
}

# configure DIRECTORY [CMAKE_OPTION...]. A directory that exists keeps its generator.
configure() {
    local directory=$1 defaults=()
    shift
    have ninja && defaults+=(CMAKE_GENERATOR=Ninja)
    have ccache && defaults+=(CMAKE_C_COMPILER_LAUNCHER=ccache)
    quietly env "${defaults[@]}" cmake -S "$root" -B "$root/$directory" "$@"
}

# build DIRECTORY [TARGET...]
build() {
    local directory=$1
    shift
    say "building ${*:-everything} in $directory/"
    quietly cmake --build "$root/$directory" --parallel "$(nproc)" --target "${@:-all}"
}

# run_stages PREFIX STAGE...: calls PREFIX_STAGE for each, even after one has failed, and then
# says which failed.
run_stages() {
    local prefix=$1 stage started status failed=()
    shift
    for stage; do
        declare -F "${prefix}_$stage" >/dev/null || die "there is no stage '$stage'; see --help"
    done
    for stage; do
        say "== $stage"
        started=$SECONDS
        # Not `if (...)` or `(...) ||`: either would switch off `set -e` inside the stage.
        set +e
        (
            set -e
            "${prefix}_$stage"
        )
        status=$?
        set -e
        ((status == 0)) || failed+=("$stage")
        say "== $stage took $((SECONDS - started)) s"
    done
    ((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
    say "passed: $*"
}

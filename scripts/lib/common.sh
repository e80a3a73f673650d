# shellcheck shell=bash
# What every script shares: installing what is missing, and building. All of it reports on standard
# error, so that standard output holds only a script's results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=$root/build-tools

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

# missing_packages GROUP...: the packages of scripts/packages.txt that do not seem to be here.
missing_packages() {
    local group package substitute
    while read -r group package substitute; do
        [[ " $* " == *" $group "* ]] || continue
        [[ -n $substitute ]] && have "$substitute" && continue
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            echo "$package"
    done <"$root/scripts/packages.txt" | sort -u
}

apt_as_root() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" "$@" >&2
}

apt_install() {
    apt_as_root install -y --no-install-recommends "$@"
}

apt_unpack() (
    mkdir -p "$tools" && cd "$tools" && apt-get -qq download "$@" >&2 || exit
    for archive in *.deb; do
        dpkg-deb --extract "$archive" . && rm "$archive" || exit
    done
)

# get_missing_packages install|unpack GROUP...: gets what is missing. Without apt it can only name the packages.
get_missing_packages() {
    local action=$1 missing
    mapfile -t missing < <(missing_packages "${@:2}")
    ((${#missing[@]} > 0)) || return 0
    if have apt-get; then
        say "${action}ing the Debian packages ${missing[*]}"
        apt_as_root update || say "could not update the package lists; trying the old ones"
        "apt_$action" "${missing[@]}" || die "could not $action ${missing[*]}"
    else
        say "this needs your system's equivalents of the Debian packages ${missing[*]}"
    fi
}

install_packages() {
    get_missing_packages install "$@"
}

# Installing a server's package would start it for good, so these are only unpacked, and put in PATH.
unpack_daemons() {
    PATH=$PATH:/usr/sbin:$tools/usr/bin:$tools/usr/sbin
    get_missing_packages unpack "$@"
}

# The same for the group `optional`, which may fail.
install_optional_packages() {
    (install_packages optional) || say "going on without them"
}

install_node_modules() {
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return
    say "installing the npm packages of package.json"
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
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
    quietly cmake --build "$root/$directory" --parallel "$(cpus)" --target "${@:-all}"
}

cpus() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# run_stages PREFIX STAGE...: calls PREFIX_STAGE for each, also after a failure, and sums up.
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

# shellcheck shell=bash disable=SC2154 # common.sh sets $root, and sources this file
# Gets the Debian packages of scripts/packages.txt and the npm packages of package.json.

tools=$root/build-tools

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# missing_packages GROUP...: the packages of these groups that do not seem to be here.
missing_packages() {
    local group package command
    while read -r group package command; do
        [[ " $* " == *" $group "* ]] || continue
        [[ -n $command ]] && have "$command" && continue
        is_installed "$package" || echo "$package"
    done <"$root/scripts/packages.txt" | sort -u
}

# available_name NEW|OLD: the first of a package's names that this release has, or else the last.
available_name() {
    local names=$1
    while [[ $names == *'|'* && -z $(apt-cache show "${names%%|*}" 2>/dev/null) ]]; do
        names=${names#*|}
    done
    echo "${names%%|*}"
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_as_root() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

apt_install() {
    quietly apt_as_root install -y --no-install-recommends "$@"
}

apt_unpack() (
    mkdir -p "$tools" && cd "$tools" && quietly apt-get -qq download "$@" || exit
    for archive in *.deb; do
        dpkg-deb --extract "$archive" . && rm "$archive" || exit
    done
)

# get_missing_packages install|unpack GROUP...: without apt, it can only name the packages.
get_missing_packages() {
    local action=$1 missing i
    mapfile -t missing < <(missing_packages "${@:2}")
    ((${#missing[@]} > 0)) || return 0
    if ! have apt-get; then
        say "this needs your system's equivalents of the Debian packages ${missing[*]}"
        return
    fi
    say "${action}ing the Debian packages ${missing[*]}"
    as_root true || die "that needs root, or sudo"
    apt_as_root update || say "could not update the package lists; trying the old ones"
    for i in "${!missing[@]}"; do
        missing[i]=$(available_name "${missing[i]}")
    done
    "apt_$action" "${missing[@]}" || die "could not $action ${missing[*]}"
}

install_packages() {
    get_missing_packages install "$@"
}

# Installing a server's package would leave it running, so these are only unpacked, and put in PATH.
unpack_daemons() {
    PATH=$PATH:/usr/sbin:$tools/usr/bin:$tools/usr/sbin
    get_missing_packages unpack "$@"
}

# Tries the group `optional` once, so that whoever declines is not asked for a password again.
install_optional_packages() {
    local declined=$tools/optional-packages-declined
    [[ -e $declined ]] || (install_packages optional) || {
        mkdir -p "$tools" && touch "$declined"
        say "going on without them; to be asked again, delete ${declined#"$root/"}"
    }
}

install_node_modules() {
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return
    say "installing the npm packages of package.json"
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
}

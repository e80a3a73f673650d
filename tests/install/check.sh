#!/usr/bin/env bash
# Usage: check.sh prefix|package SOURCE BUILD
# Installs the build by `cmake --install` or from its Debian package, and uses what was installed
# as docs/library.md says.
set -euo pipefail
method=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
prefix=$scratch/usr

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect OUTPUT COMMAND...
expect() {
    local output
    output=$("${@:2}")
    [[ $output == *"$1"* ]] || fail "'${*:2}' printed '$output', without '$1'"
}

# The page's code blocks in one language.
code_blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source/docs/library.md"
}

install_prefix() {
    cmake --install "$build" --prefix "$scratch/elsewhere"
    mv elsewhere "$prefix"
}

install_package() {
    command -v dpkg-shlibdeps && command -v file || exit 77
    cpack -G DEB --config "$build/CPackConfig.cmake" -B "$scratch"
    expect libmicrohttpd dpkg-deb --field nqueens_*.deb Depends
    expect libcjson dpkg-deb --field nqueens_*.deb Depends
    dpkg-deb --extract nqueens_*.deb .
}

check_program() {
    expect 724 "$prefix/bin/nqueens" count 10
    expect 'openapi: 3.1' grep -a -m1 -o 'openapi: 3\.1' "$prefix/bin/nqueens"
    expect PIE readelf --dynamic "$prefix/bin/nqueens"
    expect BIND_NOW readelf --dynamic "$prefix/bin/nqueens"
    expect __stack_chk_fail readelf --dyn-syms --wide "$prefix/bin/nqueens"
}

check_library() {
    local unprefixed
    unprefixed=$(find "$prefix" -name libnqueens.a -exec nm -P -g --defined-only {} + |
        awk 'NF > 1 && $1 !~ /^(nq_|__)/ { print $1 }')
    [[ -z $unprefixed ]] || fail "the library defines $unprefixed"

    code_blocks c >example.c
    PKG_CONFIG_PATH=$(find "$prefix" -name pkgconfig) sh -c "$(code_blocks sh | grep '^cc ')"
    expect 365596 ./example

    code_blocks cmake >CMakeLists.txt
    cmake -S . -B consumer -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build consumer
    expect 365596 consumer/example
}

"install_$method"
if grep -rlF -e "$source/core" -e "$source/api" -e "$build" "$prefix"/{bin,lib*}; then
    fail "these files refer to the checkout"
fi
check_program
check_library
"$source/tests/install/check_links.sh" "$prefix/share/doc/nqueens"

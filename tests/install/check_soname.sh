#!/usr/bin/env bash
# Usage: check_soname.sh COMPILER HEADER SOVERSION
# A program passes the structures of the header that it was compiled with, so a shared library with
# other structures must have another soname. This compares fields, not sizes: a new field may fit
# into padding, which an old program leaves unset.
set -euo pipefail
compiler=$1 header=$2 soversion=$3
record=$(dirname "$0")/structures.txt

# One line for each structure: "SOVERSION NAME { FIELDS }".
declared=$(grep -v '^#include' "$header" | "$compiler" -E -P - | tr -s ' \n' ' ' |
    grep -oP 'typedef struct \w* ?(\{(?:[^{}]|(?1))*\}) \w+' |
    sed -E "s/^[^{]*(.*) (\w+)$/$soversion \2 \1/")

changed=$(grep "^$soversion " "$record" | grep -vxFe "$declared" || true)
if [[ -n $changed ]]; then
    printf 'These structures have changed, so raise NQUEENS_SOVERSION in cmake/library.cmake:\n%s\n' \
        "$changed"
    exit 1
fi
if unrecorded=$(grep -vxFf "$record" <<<"$declared"); then
    printf 'Add these lines to %s:\n%s\n' "$record" "$unrecorded"
    exit 1
fi

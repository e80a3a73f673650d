#!/usr/bin/env bash
# Usage: check_links.sh DIRECTORY
# Follows each relative link of the Markdown pages in DIRECTORY, to its file and to its heading.
set -euo pipefail
cd "$1"

# shellcheck disable=SC2016 # the backticks are Markdown's
without_code_blocks() {
    sed -E '/^ *`{3}/,/^ *`{3}/d' "$1"
}

links() {
    without_code_blocks "$1" | grep -oP '\]\(\K(?![a-z]+:)[^) ]+' || true
}

# As GitHub makes them: the heading in lower case, without punctuation, with hyphens for spaces.
anchors() {
    without_code_blocks "$1" | sed -En 's/^#+ (.*)/\L\1/; T; s/[^a-z0-9 _-]//g; s/ /-/g; p'
}

checked=0 broken=0
while read -r page; do
    while IFS='#' read -r file anchor; do
        target=$page
        [[ -z $file ]] || target=$(dirname "$page")/$file
        ((++checked))
        if [[ ! -e $target ]] || { [[ -n $anchor ]] && ! grep -qxFe "$anchor" <(anchors "$target"); }; then
            echo "$page has a broken link to $file${anchor:+#$anchor}"
            ((++broken))
        fi
    done < <(links "$page")
done < <(find . -name '*.md')
echo "$checked links checked, $broken broken"
((checked > 0 && broken == 0))

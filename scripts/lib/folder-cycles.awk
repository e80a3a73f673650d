# Usage: awk -f folder-cycles.awk FILE...
# Fails if folders depend on each other in a cycle, through `#include "…"` in C or `from "…"` in
# JavaScript, and prints one line of source for each step of the cycle. A subfolder counts as a
# folder of its own.

BEGIN {
    for (i = 1; i < ARGC; i++)
        exists[ARGV[i]]
    root_count = split("core/include core/internal api server core tests tests/http", roots, " ")
}

function folder_of(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : "."
}

function without_dots(path) {
    gsub(/\/\.\//, "/", path)
    while (sub(/[^\/.]+\/\.\.\//, "", path)) {}
    return path
}

# The file that `name` means in the current file, or "" if it is not one of ours.
function resolve(name,    path, layer, i) {
    if ((path = without_dots(folder_of(FILENAME) "/" name)) in exists)
        return path
    layer = substr(FILENAME, 1, index(FILENAME, "/"))
    if ((path = layer name) in exists)
        return path
    for (i = 1; i <= root_count; i++)
        if ((path = roots[i] "/" name) in exists)
            return path
    return ""
}

/^# *include "/ || /^(import|export|\}).* "\.\.?\// {
    split($0, quoted, "\"")
    from = folder_of(FILENAME)
    to = folder_of(target = resolve(quoted[2]))
    if (target != "" && from != to && !((from, to) in example)) {
        example[from, to] = FILENAME ":" FNR ": " $0
        uses[from, ++use_count[from]] = to
    }
}

# A depth-first search, in which meeting a folder that is still on the stack closes a cycle.
function visit(folder, depth,    i) {
    stack[depth] = folder
    if (folder in depth_of) {
        print "These folders depend on each other:"
        for (i = depth_of[folder]; i < depth; i++)
            print "    " example[stack[i], stack[i + 1]]
        failed = 1
    } else if (!(folder in visited)) {
        visited[folder]
        depth_of[folder] = depth
        for (i = 1; i <= use_count[folder]; i++)
            visit(uses[folder, i], depth + 1)
        delete depth_of[folder]
    }
}

END {
    for (i = 1; i < ARGC; i++)
        visit(folder_of(ARGV[i]), 1)
    exit failed
}

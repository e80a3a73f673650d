# shellcheck shell=bash
# draws docs/performance.svg from the first table of docs/performance.md
# shellcheck source=scripts/lib/bench.sh
source "$(dirname "$0")/lib/bench.sh"

# The table has n, the solutions, and then a column of seconds for each line.
awk -F ' *[|] *' '
    function x(n) { return 70 + (n - 14) * 68 }
    function y(seconds) { return 340 - (log(seconds) / log(10) + 3) * 60 }
    function text(left, top, anchor, colour, words) {
        printf "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", left, top, anchor, colour, words
    }
    !/^[|]/ { if (columns) exit; next }
    !columns { columns = split($0, names); next }
    $2 + 0 > 0 {
        for (i = 4; i < columns; i++)
            if ($i + 0 > 0)
                points[i] = points[i] sprintf("%d,%d ", x($2), y($i))
    }
    END {
        split("#777777 #b3541e #3f8f5b #5b9bd5 #14508c", colours, " ")
        print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 680 390\" font-family=\"sans-serif\" font-size=\"13\">"
        print "<title>CPU seconds to count all solutions on one thread</title>"
        print "<rect width=\"680\" height=\"390\" fill=\"white\"/>"
        for (seconds = 0.001; seconds < 200; seconds *= 10) {
            printf "<path d=\"M70 %dH546\" stroke=\"#dddddd\"/>\n", y(seconds)
            text(60, y(seconds) + 4, "end", "#333333", seconds " s")
        }
        for (n = 14; n <= 21; n++)
            text(x(n), 365, "middle", "#333333", "n = " n)
        for (i = 4; i < columns; i++) {
            gsub(/`/, "", names[i])
            printf "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.5\"/>\n", points[i], colours[i - 3]
            printf "<path d=\"M556 %dh14\" stroke=\"%s\" stroke-width=\"2.5\"/>\n", 22 * i - 48, colours[i - 3]
            text(576, 22 * i - 44, "start", colours[i - 3], names[i])
        }
        print "</svg>"
    }' "$root/docs/performance.md" >"$root/docs/performance.svg"

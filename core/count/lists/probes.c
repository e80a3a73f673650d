#include "count/lists/probes.h"

#include "count/lists/shapes.h"
#include "count/lists/tree.h"

#include <string.h>

bool nq_selection_fit(nq_selection *selection, nq_array *storage, size_t count, unsigned code_words,
                      nq_effort *effort) {
    size_t capacity = count + NQ_SELECTION_SLACK;
    if (!nq_array_renew(storage, (1 + code_words) * capacity, sizeof(uint32_t), effort))
        return false;
    uint32_t *keys = storage->items;
    selection->keys = keys;
    selection->code_words[0] = keys + capacity;
    selection->code_words[1] = code_words == 2 ? keys + 2 * capacity : NULL;
    selection->count = count;
    return true;
}

bool nq_probes_fill(nq_probes *probes, const nq_colour_format *format, const nq_lister *lister,
                    nq_effort *effort) {
    size_t lists = lister->list_count, count = nq_placement_count(lister);
    if (!nq_array_fit(&probes->starts, lists + 1, sizeof(uint32_t), effort) ||
        !nq_selection_fit(&probes->all, &probes->storage, count, format->code_words, effort))
        return false;
    const uint32_t *starts = lister->starts.items;
    memcpy(probes->starts.items, starts, (lists + 1) * sizeof *starts);
    probes->squares = lister->squares;
    probes->longest = lister->longest;

    const nq_placement *placements = lister->placements.items;
    const nq_selection all = probes->all;
    bool sparse = format->layout == NQ_SPARSE;
    uint64_t load_bits = sparse ? UINT64_MAX << NQ_LOAD_SHIFT : 0;
    for (uint32_t list = 0; list < lists; list++) {
        nq_line_set columns = lister->column_sets[list].lines[format->colour];
        unsigned lacks = format->by_shape ? nq_probe_lacks(columns, lister->squares.columns) : 0;
        uint64_t label = sparse ? (uint64_t)list << (32 * format->code_words - 8) : 0;
        for (size_t i = starts[list], end = starts[list + 1]; i < end; i++) {
            uint64_t code = (placements[i].code & ~load_bits) | label;
            all.keys[i] = nq_key(placements[i], lacks);
            all.code_words[0][i] = (uint32_t)code;
            if (all.code_words[1])
                all.code_words[1][i] = (uint32_t)(code >> 32);
        }
    }
    nq_spend(effort, 3 * count + 20 * lists);
    return true;
}

void nq_probes_free(nq_probes *probes) {
    nq_free(probes->starts.items);
    nq_free(probes->storage.items);
}

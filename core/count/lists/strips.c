// The dense layout. If each vector stood for fixed slots, all its lists would be padded to the
// longest. Instead a vector is any four strips. A strip has a byte for each of a few adjacent
// slots, with the next eight placements of that slot's list, and adjacent slots have lists of like
// lengths.
#include "count/lists/lanes.h"

enum { BYTE_LANES = 8 };

// The placements of one slot that are not in a strip yet.
typedef struct {
    uint32_t first, end;
    unsigned needs;
} slot_list;

typedef struct {
    uint16_t slot, needs;
} strip;

// A strip or vector that mixes two needs must meet the probes of both. So the lanes that need
// nothing, and meet all probes anyway, go between the others.
static const unsigned NEEDS_IN_ORDER[] = {NQ_FAR_LINE, 0, NQ_NEAR_LINE, NQ_NEVER};

static unsigned strip_slots(const nq_arranger *arranger) {
    return arranger->format.kernel->width / NQ_STRIPS;
}

static void assign_slots(nq_arranger *arranger, size_t part, const uint32_t *starts) {
    const nq_lane_format *format = &arranger->format;
    const nq_lister *lister = arranger->lister;
    size_t count = arranger->lanes->list_counts[part], slot = 0;
    nq_tile_sets sets = {lister->column_sets, count, lister->colour, lister->squares.columns};
    uint16_t *rows = (uint16_t *)arranger->lanes->slot_rows.items + part * format->stride;
    slot_list *lists = (slot_list *)arranger->slot_lists.items + part * format->stride;
    uint8_t order[NQ_MAX_TILE_SETS], needs[NQ_MAX_TILE_SETS];
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint8_t)i;
        needs[i] =
            format->by_shape ? nq_lane_needs(sets.sets[i].lines[sets.colour], sets.lines) : 0;
    }
    if (format->sorted)
        nq_sort_by_length(starts, count, order);
    for (size_t round = 0; round <= NQ_NEVER; round++)
        for (size_t i = 0; i < count; i++) {
            // Lengths rise and fall in turn, so that they are alike where the needs change.
            size_t list = order[format->by_shape && round % 2 ? count - 1 - i : i];
            if (needs[list] == NEEDS_IN_ORDER[round]) {
                rows[slot] = (uint16_t)(list + 1);
                lists[slot++] = (slot_list){starts[list], starts[list + 1], needs[list]};
            }
        }
    for (; slot < format->stride; slot++) {
        rows[slot] = 0;
        lists[slot] = (slot_list){.needs = NQ_NEVER};
    }
    if (format->by_shape)
        nq_find_image_slots(rows, sets, (nq_image_slots *)arranger->lanes->images.items + part);
}

// Adds the strips that these slots' lists fill, if this is what the slots need.
static bool add_strips(nq_arranger *arranger, size_t first_slot, unsigned wanted_needs,
                       nq_effort *effort) {
    const slot_list *lists = (const slot_list *)arranger->slot_lists.items + first_slot;
    unsigned needs = NQ_NEVER;
    size_t longest = 0;
    for (size_t i = 0; i < strip_slots(arranger); i++) {
        needs &= lists[i].needs;
        longest = nq_max(longest, lists[i].end - lists[i].first);
    }
    size_t count = needs == wanted_needs ? nq_divide_up(longest, BYTE_LANES) : 0;
    if (!nq_array_fit(&arranger->strips, arranger->strip_count + count, sizeof(strip), effort))
        return false;
    strip *strips = arranger->strips.items;
    while (count--)
        strips[arranger->strip_count++] = (strip){(uint16_t)first_slot, (uint16_t)needs};
    return true;
}

bool nq_begin_strips(nq_arranger *arranger, nq_effort *effort) {
    nq_lanes *lanes = arranger->lanes;
    size_t slots = lanes->part_count * arranger->format.stride;
    if (!nq_array_fit(&lanes->images, lanes->part_count, sizeof(nq_image_slots), effort) ||
        !nq_array_fit(&lanes->slot_rows, slots, sizeof(uint16_t), effort) ||
        !nq_array_fit(&arranger->slot_lists, slots, sizeof(slot_list), effort))
        return false;
    const uint32_t *starts = arranger->lister->starts.items;
    for (size_t part = 0; part < lanes->part_count; starts += lanes->list_counts[part++])
        assign_slots(arranger, part, starts);
    arranger->strip_count = 0;
    for (size_t round = 0; NEEDS_IN_ORDER[round] != NQ_NEVER; round++)
        for (size_t slot = 0; slot < slots; slot += strip_slots(arranger))
            if (!add_strips(arranger, slot, NEEDS_IN_ORDER[round], effort))
                return false;
    lanes->vector_count = nq_divide_up(arranger->strip_count, NQ_STRIPS);
    nq_spend(effort, 60 * slots);
    return true;
}

static void stage_strip(nq_arranger *arranger, size_t first_slot, size_t place) {
    const nq_placement *placements = arranger->lister->placements.items;
    slot_list *lists = (slot_list *)arranger->slot_lists.items + first_slot;
    for (size_t i = 0; i < strip_slots(arranger); i++) {
        uint32_t count = (uint32_t)nq_min(lists[i].end - lists[i].first, BYTE_LANES);
        nq_stage(arranger, (place * strip_slots(arranger) + i) * BYTE_LANES,
                 placements + lists[i].first, count);
        lists[i].first += count;
    }
}

// What all strips of a vector need.
static unsigned vector_needs(const nq_arranger *arranger, size_t vector) {
    const strip *strips = arranger->strips.items;
    unsigned needs = NQ_NEVER;
    for (size_t i = vector * NQ_STRIPS; i < nq_min((vector + 1) * NQ_STRIPS, arranger->strip_count);
         i++)
        needs &= strips[i].needs;
    return needs;
}

// A pass meets the probes that any of its vectors needs, so it ends where the needs change. A pass
// of one vector is slow, so the last two share what is left.
static unsigned next_pass_size(const nq_arranger *arranger, unsigned needs) {
    size_t first = arranger->vectors_done, most = arranger->format.pass, alike = 1;
    while (alike < 2 * most && first + alike < arranger->lanes->vector_count &&
           vector_needs(arranger, first + alike) == needs)
        alike++;
    return (unsigned)(alike > most ? nq_divide_up(alike, 2) : alike);
}

bool nq_add_pass(nq_arranger *arranger, nq_effort *effort) {
    const nq_lane_format *format = &arranger->format;
    nq_array *passes = &arranger->lanes->passes;
    if (!nq_array_fit(passes, arranger->steps_done + 1, sizeof(nq_dense_pass), effort))
        return false;
    nq_dense_pass *pass = (nq_dense_pass *)passes->items + arranger->steps_done;
    unsigned needs = vector_needs(arranger, arranger->vectors_done);
    *pass = (nq_dense_pass){.needs = needs, .vectors = next_pass_size(arranger, needs)};
    size_t first = arranger->vectors_done * NQ_STRIPS;
    size_t count = nq_min(arranger->strip_count - first, (size_t)pass->vectors * NQ_STRIPS);
    const strip *strips = (const strip *)arranger->strips.items + first;
    for (size_t i = 0; i < count; i++) {
        size_t part = strips[i].slot / format->stride, slot = strips[i].slot % format->stride;
        pass->strips[i] = (uint32_t)(part * format->part_cells + slot);
        stage_strip(arranger, strips[i].slot, i % NQ_STRIPS);
        if (i + 1 == count || (i + 1) % NQ_STRIPS == 0)
            nq_finish_vector(arranger, effort);
    }
    return true;
}

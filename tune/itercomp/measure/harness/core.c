/* Measures a kernel on inputs that it makes up. */
#include "report.h"

#ifndef ITERCOMP_LARGEST_COPY
#define ITERCOMP_LARGEST_COPY (64 << 20)
#endif

enum { MOST_CALLS = 32, RARITY = 256 };

struct storage {
    const struct itercomp_slot *slot;
    uint64_t seed;
    char *data;
    char *copy; /* of the inputs; large ones are made up again instead */
    size_t bytes;
    int changed;
};

static double fraction(uint64_t random) { return (double)(int64_t)(random >> 11) * 0x1p-53; }

/* Off the diagonal a row sums to less than 1, so a symmetric matrix is positive definite too. */
static double matrix_element(const struct storage *s, int64_t i)
{
    const int64_t pitch = s->slot->pitch, at = i - s->slot->origin;
    if (at < 0)
        return 1;
    const int64_t row = at / pitch % pitch, column = at % pitch;
    if (row == column)
        return 1.5 + fraction(draw(s->seed, at));
    const int mirrored = s->slot->fill == ITERCOMP_DEFINITE && row < column;
    const int64_t source = mirrored ? at + (column - row) * (pitch - 1) : at;
    return (0.1 + 0.9 * fraction(draw(s->seed, source))) / (double)pitch;
}

/* For the patterns that have no values but the slot's two ends and 0, whose bits are 0 in any type. */
static int64_t extreme_element(const struct storage *s, int64_t i)
{
    const int64_t low = s->slot->low, high = s->slot->high;
    if (s->slot->fill == ITERCOMP_SPARSE)
        return draw(s->seed, i) % RARITY ? low : high;
    const int length_bits = (int)(draw(~s->seed, i >> 6) % 7);
    const int has_zero = s->slot->kind != ITERCOMP_UNSIGNED && low < 0 && high >= 0;
    const uint64_t choice = draw(s->seed, i >> length_bits << length_bits) % 5;
    return choice == 4 && has_zero ? 0 : choice % 2 ? high : low;
}

static double ascent(const struct storage *s, int64_t i)
{
    return ((double)i + fraction(draw(s->seed, i))) / (double)s->slot->count;
}

static void fill_floats(const struct storage *s)
{
    const struct itercomp_slot slot = *s->slot;
    const double low = real_of(slot.low), width = real_of(slot.high) - low;
    const int is_matrix = slot.fill >= ITERCOMP_DOMINANT && slot.pitch > 0;
    for (int64_t i = 0; i < slot.count; i++) {
        const double value = slot.fill == ITERCOMP_CONSTANT ? low
                             : slot.fill == ITERCOMP_ASCENDING ? low + width * ascent(s, i)
                             : slot.fill >= ITERCOMP_RUNS   ? real_of(extreme_element(s, i))
                             : is_matrix                    ? matrix_element(s, i)
                                         : low + width * fraction(draw(s->seed, i));
        if (slot.size == sizeof(float))
            ((float *)s->data)[i] = (float)value;
        else if (slot.size == sizeof(double))
            ((double *)s->data)[i] = value;
        else
            ((long double *)s->data)[i] = value;
    }
}

static uint64_t uniform_integer(const struct storage *s, int64_t i)
{
    const uint64_t low = (uint64_t)s->slot->low, choices = (uint64_t)s->slot->high - low + 1;
    const uint64_t random = draw(s->seed, i);
    return low + (choices ? random % choices : random);
}

static uint64_t ascending_integer(const struct storage *s, int64_t i)
{
    const uint64_t low = (uint64_t)s->slot->low, width = (uint64_t)s->slot->high - low;
    const uint64_t count = (uint64_t)s->slot->count, step = width / count;
    return low + (step ? step * i + draw(s->seed, i) % step : (width + 1) * i / count);
}

static void fill_integers(const struct storage *s)
{
    const struct itercomp_slot slot = *s->slot;
    for (int64_t i = 0; i < slot.count; i++) {
        const uint64_t value = slot.fill == ITERCOMP_CONSTANT ? (uint64_t)slot.low
                               : slot.fill == ITERCOMP_ASCENDING ? ascending_integer(s, i)
                               : slot.fill >= ITERCOMP_RUNS   ? (uint64_t)extreme_element(s, i)
                                                              : uniform_integer(s, i);
        switch (slot.size) {
        case 1: ((uint8_t *)s->data)[i] = (uint8_t)value; break;
        case 2: ((uint16_t *)s->data)[i] = (uint16_t)value; break;
        case 4: ((uint32_t *)s->data)[i] = (uint32_t)value; break;
        default: ((uint64_t *)s->data)[i] = value;
        }
    }
}

static void fill(const struct storage *s)
{
    (s->slot->kind == ITERCOMP_FLOAT ? fill_floats : fill_integers)(s);
}

static void print_output(const struct storage *s, int64_t number)
{
    struct itercomp_summary summary = {.kind = s->slot->kind, .size = s->slot->size};
    itercomp_summarise(&summary, s->data, s->slot->count);
    itercomp_print_summary(&summary, number, s->changed);
}

static int all_zero(const struct storage *s)
{
    for (size_t i = 0; i < s->bytes; i++)
        if (s->data[i])
            return 0;
    return 1;
}

static int is_placed(const struct itercomp_slot *slot)
{
    return slot->home == ITERCOMP_ARGUMENT ||
           (slot->home == ITERCOMP_GLOBAL_POINTER && !slot->initialised);
}

/* `global` is the address of the variable, for a slot that is one. */
static void prepare(struct storage *s, void *global, enum itercomp_placement placement)
{
    const struct itercomp_slot *slot = s->slot;
    const int64_t lead = slot->origin * slot->size;
    s->bytes = (size_t)(slot->count * slot->size);
    if (slot->home == ITERCOMP_GLOBAL) {
        s->data = global;
    } else if (!is_placed(slot) && *(char **)global) {
        s->data = *(char **)global - lead;
    } else {
        s->data = itercomp_place(s->bytes, lead, placement);
        if (global)
            *(char **)global = s->data + lead;
    }
    const int made_up = !slot->initialised || (slot->output && all_zero(s));
    if (made_up)
        fill(s);
    if (slot->output && (!made_up || s->bytes <= ITERCOMP_LARGEST_COPY)) {
        s->copy = itercomp_allocate(s->bytes);
        __builtin_memcpy(s->copy, s->data, s->bytes);
    }
}

static void restore(const struct storage *all, int64_t count)
{
    for (const struct storage *s = all; s < all + count; s++)
        if (s->changed && s->copy)
            __builtin_memcpy(s->data, s->copy, s->bytes);
        else if (s->changed)
            fill(s);
}

/* A kernel that is too short for the clock runs a few times on end, but only a few: its data
   would drift towards infinities or subnormals, whose speed differs. */
static void time_calls(const struct itercomp_request *request, const struct storage *all,
                       void *const *pointers, int64_t first)
{
    const int64_t microsecond = itercomp_ticks_per_microsecond(), start = itercomp_now();
    int64_t run = 1, best = first, spent = first;
    for (int sample = 0; sample < ITERCOMP_MOST_SAMPLES && spent < request->duration; sample++) {
        if (has_lost(request, best, sample))
            return;
        const int64_t sample_start = itercomp_now();
        int64_t ticks = 0, calls = 0, end;
        do {
            restore(all, request->slot_count);
            const int64_t before = itercomp_now();
            for (int64_t call = 0; call < run; call++)
                itercomp_call(pointers);
            end = itercomp_now();
            ticks += end - before;
            calls += run;
            if (end - before < 4 * microsecond && run < MOST_CALLS)
                run *= 2;
        } while (end - sample_start < 200 * microsecond);
        itercomp_print_time(ticks, calls);
        best = ticks / calls < best ? ticks / calls : best;
        spent = first + end - start;
    }
}

static void time_cold_calls(const struct itercomp_request *request, const struct storage *all,
                            void *const *pointers)
{
    char *sweep = itercomp_allocate((size_t)request->flush);
    for (int call = 0; call < ITERCOMP_COLD_CALLS; call++) {
        restore(all, request->slot_count);
        flush_caches(sweep, request->flush);
        const int64_t before = itercomp_now();
        itercomp_call(pointers);
        itercomp_print_time(itercomp_now() - before, 1);
    }
}

void itercomp_measure(const struct itercomp_request *request)
{
    const int64_t count = request->slot_count;
    struct storage *all = itercomp_allocate(count * sizeof *all);
    void **pointers = itercomp_allocate(count * sizeof *pointers);
    itercomp_locate(pointers);
    for (int64_t i = 0; i < count; i++) {
        all[i].slot = &request->slots[i];
        all[i].seed = draw(mix(request->seed), i + 1);
        if (all[i].slot->home != ITERCOMP_GUEST)
            prepare(&all[i], pointers[i], request->placement);
    }
    for (int64_t i = 0; i < count; i++) {
        const struct itercomp_slot *slot = all[i].slot;
        pointers[i] = all[slot->home == ITERCOMP_GUEST ? slot->host : i].data + slot->origin * slot->size;
    }

    itercomp_watchdog(request->watchdog);
    const int64_t start = itercomp_now();
    itercomp_call(pointers);
    const int64_t first = itercomp_now() - start;
    itercomp_watchdog(0);
    itercomp_print_time(first, 1);

    for (int64_t i = 0; i < count; i++) {
        struct storage *s = &all[i];
        if (is_placed(s->slot) && !itercomp_surroundings_intact(s->data, s->bytes))
            itercomp_print_line("stray", (uint64_t[]){i}, 1);
        s->changed = s->slot->output && (!s->copy || __builtin_memcmp(s->copy, s->data, s->bytes));
        if (s->slot->output && request->report)
            print_output(s, i);
    }
    if (!request->flush)
        time_calls(request, all, pointers, first);
    else if (!has_lost(request, first, 0))
        time_cold_calls(request, all, pointers);
    itercomp_print("done\n");
}

/* Prints these lines, with all numbers in hexadecimal:
     output SLOT HASH ABNORMAL CHANGED SQUARES DIGEST...
     stray SLOT
     time TICKS CALLS
     done */
#include "harness.h"

#include <float.h>

enum { DIGESTS = 7, MOST_SAMPLES = 64, MOST_CALLS = 32, LARGEST_COPY = 64 << 20 };

struct storage {
    const struct itercomp_slot *slot;
    uint64_t seed;
    char *data;
    char *copy; /* of the inputs; large ones are made up again instead */
    size_t bytes;
    int changed;
};

union word {
    double real;
    uint64_t bits;
};

static double real_of(int64_t bits) { return (union word){.bits = (uint64_t)bits}.real; }
static uint64_t bits_of(double real) { return (union word){.real = real}.bits; }

/* The finaliser of SplitMix64. With no state, any element can be made up on its own. */
static uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

static uint64_t draw(uint64_t seed, int64_t i) { return mix(seed + (uint64_t)i * 0x9e3779b97f4a7c15u); }
static double fraction(uint64_t random) { return (double)(int64_t)(random >> 11) * 0x1p-53; }

static void print_word(uint64_t word)
{
    char text[18] = " ";
    for (int digit = 0; digit < 16; digit++)
        text[1 + digit] = "0123456789abcdef"[word >> (60 - 4 * digit) & 15];
    itercomp_print(text);
}

static void print_line(const char *name, const uint64_t *words, int count)
{
    itercomp_print(name);
    for (int i = 0; i < count; i++)
        print_word(words[i]);
    itercomp_print("\n");
}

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

static void fill_floats(const struct storage *s)
{
    const struct itercomp_slot slot = *s->slot;
    const double low = real_of(slot.low), width = real_of(slot.high) - low;
    const int is_matrix = slot.fill >= ITERCOMP_DOMINANT && slot.pitch > 0;
    for (int64_t i = 0; i < slot.count; i++) {
        const double value = slot.fill == ITERCOMP_CONSTANT ? low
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

static void fill_integers(const struct storage *s)
{
    const struct itercomp_slot slot = *s->slot;
    const uint64_t choices = (uint64_t)slot.high - (uint64_t)slot.low + 1;
    for (int64_t i = 0; i < slot.count; i++) {
        const uint64_t random = draw(s->seed, i);
        const uint64_t value = (uint64_t)slot.low + (choices ? random % choices : random);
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

/* Returns the element's value. `bits` is the same for equal elements, and for all NaNs. */
static double read_element(const struct storage *s, int64_t i, uint64_t *bits)
{
    const int64_t size = s->slot->size;
    if (s->slot->kind == ITERCOMP_FLOAT) {
        const double value = size == sizeof(float)    ? ((float *)s->data)[i]
                             : size == sizeof(double) ? ((double *)s->data)[i]
                                                      : (double)((long double *)s->data)[i];
        *bits = value != value ? UINT64_MAX : bits_of(value);
        if (size > (int64_t)sizeof(double) && value - value == 0)
            *bits ^= mix(bits_of((double)(((long double *)s->data)[i] - value)));
        return value;
    }
    *bits = size == 1   ? ((uint8_t *)s->data)[i]
            : size == 2 ? ((uint16_t *)s->data)[i]
            : size == 4 ? ((uint32_t *)s->data)[i]
                        : ((uint64_t *)s->data)[i];
    const int unused = s->slot->kind == ITERCOMP_SIGNED ? 64 - 8 * (int)size : 0;
    return (double)((int64_t)(*bits << unused) >> unused);
}

/* The digests are randomly weighted sums: they lie as close together as the arrays do. */
static void print_output(const struct storage *s, int64_t number)
{
    const double least = s->slot->size == sizeof(float) ? FLT_MIN : DBL_MIN;
    double squares = 0, digests[DIGESTS] = {0};
    uint64_t hash = 0, abnormal = 0;
    for (int64_t i = 0, digest = 0; i < s->slot->count; i++) {
        uint64_t bits;
        const double value = read_element(s, i, &bits), magnitude = __builtin_fabs(value);
        const uint64_t random = draw(1, i);
        hash += mix(bits ^ random);
        abnormal += !(magnitude <= DBL_MAX) || (magnitude < least && magnitude != 0);
        if (magnitude <= DBL_MAX) {
            squares += value * value;
            digests[digest] += value * real_of((random & 0x800fffffffffffffu) | bits_of(0.5));
        }
        digest = digest == DIGESTS - 1 ? 0 : digest + 1;
    }
    uint64_t words[5 + DIGESTS] = {number, hash, abnormal, s->changed, bits_of(squares)};
    for (int digest = 0; digest < DIGESTS; digest++)
        words[5 + digest] = bits_of(digests[digest]);
    print_line("output", words, 5 + DIGESTS);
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
    if (slot->output && (!made_up || s->bytes <= LARGEST_COPY)) {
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

static void print_time(int64_t ticks, int64_t calls)
{
    print_line("time", (uint64_t[]){ticks, calls}, 2);
}

/* A kernel that is too short for the clock runs a few times on end, but only a few: its data
   would drift towards infinities or subnormals, whose speed differs. */
static void time_calls(const struct itercomp_request *request, const struct storage *all,
                       void *const *pointers, int64_t first)
{
    const int64_t microsecond = itercomp_ticks_per_microsecond(), start = itercomp_now();
    int64_t run = 1, best = first, spent = first;
    for (int sample = 0; sample < MOST_SAMPLES && spent < request->duration; sample++) {
        if (best > request->cutoff && (sample >= 3 || best > 2 * request->cutoff + 2000 * microsecond))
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
        print_time(ticks, calls);
        best = ticks / calls < best ? ticks / calls : best;
        spent = first + end - start;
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
    print_time(first, 1);

    for (int64_t i = 0; i < count; i++) {
        struct storage *s = &all[i];
        if (is_placed(s->slot) && !itercomp_surroundings_intact(s->data, s->bytes))
            print_line("stray", (uint64_t[]){i}, 1);
        s->changed = s->slot->output && (!s->copy || __builtin_memcmp(s->copy, s->data, s->bytes));
        if (s->slot->output && request->report)
            print_output(s, i);
    }
    time_calls(request, all, pointers, first);
    itercomp_print("done\n");
}

#include "report.h"

#include <float.h>

static void print_word(uint64_t word)
{
    char text[18] = " ";
    for (int digit = 0; digit < 16; digit++)
        text[1 + digit] = "0123456789abcdef"[word >> (60 - 4 * digit) & 15];
    itercomp_print(text);
}

void itercomp_print_line(const char *name, const uint64_t *words, int count)
{
    itercomp_print(name);
    for (int i = 0; i < count; i++)
        print_word(words[i]);
    itercomp_print("\n");
}

void itercomp_print_time(int64_t ticks, int64_t calls)
{
    itercomp_print_line("time", (uint64_t[]){ticks, calls}, 2);
}

/* Returns the element's value. `bits` is the same for equal elements, and for all NaNs. */
static double read_element(const struct itercomp_summary *of, const void *data, int64_t i,
                           uint64_t *bits)
{
    const int64_t size = of->size;
    if (of->kind == ITERCOMP_FLOAT) {
        const double value = size == sizeof(float)    ? ((const float *)data)[i]
                             : size == sizeof(double) ? ((const double *)data)[i]
                                                      : (double)((const long double *)data)[i];
        *bits = value != value ? UINT64_MAX : bits_of(value);
        if (size > (int64_t)sizeof(double) && value - value == 0)
            *bits ^= mix(bits_of((double)(((const long double *)data)[i] - value)));
        return value;
    }
    *bits = size == 1   ? ((const uint8_t *)data)[i]
            : size == 2 ? ((const uint16_t *)data)[i]
            : size == 4 ? ((const uint32_t *)data)[i]
                        : ((const uint64_t *)data)[i];
    const int unused = of->kind == ITERCOMP_SIGNED ? 64 - 8 * (int)size : 0;
    return (double)((int64_t)(*bits << unused) >> unused);
}

/* The elements follow those that the summary already has. */
void itercomp_summarise(struct itercomp_summary *summary, const void *data, int64_t count)
{
    struct itercomp_summary s = *summary;
    const double least = s.size == sizeof(float) ? FLT_MIN : DBL_MIN;
    for (int64_t i = 0, digest = s.count % ITERCOMP_DIGESTS; i < count; i++) {
        uint64_t bits;
        const double value = read_element(&s, data, i, &bits), magnitude = __builtin_fabs(value);
        const uint64_t random = draw(1, s.count++);
        s.hash += mix(bits ^ random);
        s.abnormal += !(magnitude <= DBL_MAX) || (magnitude < least && magnitude != 0);
        if (magnitude <= DBL_MAX) {
            s.squares += value * value;
            s.digests[digest] += value * real_of((random & 0x800fffffffffffffu) | bits_of(0.5));
        }
        digest = digest == ITERCOMP_DIGESTS - 1 ? 0 : digest + 1;
    }
    *summary = s;
}

void itercomp_print_summary(const struct itercomp_summary *s, int64_t number, int changed)
{
    enum { HEAD = 8 };
    uint64_t words[HEAD + ITERCOMP_DIGESTS] = {number,  s->kind,     s->size, s->count,
                                               s->hash, s->abnormal, changed, bits_of(s->squares)};
    for (int digest = 0; digest < ITERCOMP_DIGESTS; digest++)
        words[HEAD + digest] = bits_of(s->digests[digest]);
    itercomp_print_line("output", words, HEAD + ITERCOMP_DIGESTS);
}

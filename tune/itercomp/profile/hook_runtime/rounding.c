/* Whether two pieces of memory differ by no more than rounding, although their types are unknown. */
#include "runtime.h"

#include <string.h>

/* The second is as strict on the low half of a double, which may be a float of its own. */
static const double FLOAT_TOLERANCE = 5e-4, DOUBLE_TOLERANCE = 5e-13;
/* Read as floating-point numbers, small integers and pointers lie below these. */
static const double LEAST_FLOAT = 1e-30, LEAST_DOUBLE = 1e-200;

static double number_at(const void *memory, size_t offset, size_t size)
{
    float narrow;
    double wide;
    if (size == sizeof narrow)
        return memcpy(&narrow, (const char *)memory + offset, size), narrow;
    return memcpy(&wide, (const char *)memory + offset, size), wide;
}

static int differs(const void *one, const void *other, size_t offset, size_t size)
{
    return memcmp((const char *)one + offset, (const char *)other + offset, size) != 0;
}

/* A sum that has cancelled is mostly rounding, so it is judged by the size of its neighbours. */
static double usual_magnitude(const void *one, const void *other, size_t bytes, size_t size)
{
    double sum = 0, count = 0;
    for (size_t at = 0; at < bytes; at += size) {
        const double a = number_at(one, at, size), b = number_at(other, at, size);
        if (differs(one, other, at, size) && __builtin_fabs(a - b) < 0.01 * __builtin_fabs(a))
            sum += __builtin_fabs(a), count++;
    }
    return count ? sum / count : 0;
}

static int is_close(const void *one, const void *other, size_t at, size_t size, double usual)
{
    const double a = number_at(one, at, size), b = number_at(other, at, size);
    const double magnitude = __builtin_fabs(a) + __builtin_fabs(b);
    const double tolerance = size == sizeof(float) ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
    const int is_number = magnitude > (size == sizeof(float) ? LEAST_FLOAT : LEAST_DOUBLE) || a == b;
    return !differs(one, other, at, size)
           || (is_number && magnitude < 1e300 && __builtin_fabs(a - b) <= tolerance * (magnitude + usual));
}

int itercomp_are_close(const void *one, const void *other, size_t size)
{
    const double floats = usual_magnitude(one, other, size, sizeof(float));
    const double doubles = usual_magnitude(one, other, size, sizeof(double));
    for (size_t at = 0; at < size; at += sizeof(double))
        if (!is_close(one, other, at, sizeof(double), doubles)
            && !(is_close(one, other, at, sizeof(float), floats)
                 && is_close(one, other, at + sizeof(float), sizeof(float), floats)))
            return 0;
    return 1;
}

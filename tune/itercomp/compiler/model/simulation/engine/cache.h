/* One level of a set-associative LRU cache. A store allocates as a load does. */
#ifndef ITERCOMP_CACHE_H
#define ITERCOMP_CACHE_H

#include <stdint.h>

struct cache {
    uint64_t *lines; /* set by set, the most recent first; 0 where a way is empty */
    uint64_t *spare; /* as large, for rebuilding */
    uint64_t sets, ways, line;
    int shift; /* log2 of `line` if both it and `sets` are powers of two, or else -1 */
    int64_t misses;
};

static inline uint64_t line_of(const struct cache *c, uint64_t address)
{
    return c->shift >= 0 ? address >> c->shift : address / c->line;
}

static inline uint64_t *set_of(const struct cache *c, uint64_t line)
{
    return c->lines + (c->shift >= 0 ? line & (c->sets - 1) : line % c->sets) * c->ways;
}

/* Makes `line` the most recent of its set, and says whether it was missing. */
static inline int misses_line(const struct cache *c, uint64_t line)
{
    uint64_t *set = set_of(c, line), moved = set[0];
    if (moved == line)
        return 0;
    set[0] = line;
    for (uint64_t way = 1; way < c->ways; way++) {
        const uint64_t found = set[way];
        set[way] = moved;
        if (found == line)
            return 0;
        moved = found;
    }
    return 1;
}

/* An access that straddles lines counts once, and misses if any of them does. */
static inline int misses(const struct cache *c, uint64_t address, uint64_t bytes)
{
    uint64_t line = line_of(c, address);
    const uint64_t last = line_of(c, address + bytes - 1);
    int missed = misses_line(c, line);
    while (line < last)
        missed |= misses_line(c, ++line);
    return missed;
}

/* Adds `line` as the least recent of its set, and says whether that filled a way. */
static inline int add_as_oldest(const struct cache *c, uint64_t line)
{
    uint64_t *set = set_of(c, line);
    for (uint64_t way = 0; way < c->ways && set[way] != line; way++)
        if (!set[way]) {
            set[way] = line;
            return 1;
        }
    return 0;
}

#endif

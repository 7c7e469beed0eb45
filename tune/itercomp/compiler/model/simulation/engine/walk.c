/* The exact simulation: every access, in order. */
#include "program.h"

#define UNBOUNDED ((int64_t)1 << 60)

static int64_t floor_divided(int64_t value, int64_t by)
{
    return by == 1 ? value : value / by - (value % by < 0);
}

static struct span values_in(const struct walk *w, struct span bounds)
{
    struct span values = {-UNBOUNDED, UNBOUNDED};
    for (int64_t b = bounds.first; b < bounds.end; b++) {
        const int64_t own = w->program.forms[b].own, rest = value_of(w, &w->program.forms[b]);
        if (own > 0) {
            const int64_t first = -floor_divided(rest, own);
            values.first = first > values.first ? first : values.first;
        } else if (own < 0) {
            const int64_t end = floor_divided(rest, -own) + 1;
            values.end = end < values.end ? end : values.end;
        } else if (rest < 0) {
            return (struct span){0, 0};
        }
    }
    return values;
}

struct range range_of(const struct walk *w, const struct node *loop)
{
    int64_t first = UNBOUNDED, end = -UNBOUNDED;
    for (int64_t d = loop->domains.first; d < loop->domains.end; d++) {
        const struct span values = values_in(w, w->program.domains[d]);
        if (values.first < values.end) {
            first = values.first < first ? values.first : first;
            end = values.end > end ? values.end : end;
        }
    }
    if (first >= end || !loop->step)
        return (struct range){first, first < end};
    if (loop->after)
        first = end - (end - first) % loop->after;
    return (struct range){first, floor_divided(end - first - loop->reach, loop->step) + 1};
}

static void locate(const struct walk *w, struct span accesses, int64_t *places)
{
    int64_t address = -1, base = 0;
    for (int64_t a = accesses.first; a < accesses.end; a++) {
        if (w->program.accesses[a].address != address)
            base = address_of(w, address = w->program.accesses[a].address);
        places[a] = base + w->program.accesses[a].offset;
    }
}

static void miss_first_level(struct walk *w, uint64_t place, uint64_t bytes)
{
    w->caches[0].misses++;
    for (int64_t l = 1; l < w->levels && misses(&w->caches[l], place, bytes); l++)
        w->caches[l].misses++;
}

/* Most of the time is spent here. */
static inline void repeat_in(struct walk *w, struct cache top, struct span accesses, int64_t times)
{
    const struct access *const table = w->program.accesses;
    const int64_t *const cursors = w->cursors, *const strides = w->strides;
    for (int64_t pass = 0; pass < times; pass++)
        for (int64_t a = accesses.first; a < accesses.end; a++) {
            const uint64_t place = (uint64_t)(cursors[a] + pass * strides[a]);
            const uint64_t bytes = (uint64_t)table[a].bytes;
            if (misses(&top, place, bytes))
                miss_first_level(w, place, bytes);
        }
}

static void repeat(struct walk *w, struct span accesses, int64_t times)
{
    const struct cache top = w->caches[0];
    /* With constants for the usual lines and ways, the compiler makes a much faster loop. */
    if (top.shift == 6 && top.ways == 8)
        repeat_in(w, (struct cache){top.lines, 0, top.sets, 8, 64, 6, 0}, accesses, times);
    else
        repeat_in(w, top, accesses, times);
    w->accesses += times * (accesses.end - accesses.first);
}

void run_passes(struct walk *w, const struct node *loop, int64_t first, struct span passes)
{
    const struct node *body = &w->program.nodes[loop->body.first];
    if (loop->body.end - loop->body.first == 1 && !is_loop(body) && passes.first < passes.end &&
        w->motions[loop - w->program.nodes].is_linear) {
        enter_pass(w, loop, first, passes.first);
        locate(w, body->accesses, w->cursors);
        repeat(w, body->accesses, passes.end - passes.first);
        return;
    }
    for (int64_t pass = passes.first; pass < passes.end; pass++) {
        enter_pass(w, loop, first, pass);
        run(w, loop->body);
    }
}

void run(struct walk *w, struct span nodes)
{
    for (int64_t n = nodes.first; n < nodes.end; n++) {
        const struct node *node = &w->program.nodes[n];
        if (is_loop(node)) {
            const struct range range = range_of(w, node);
            run_passes(w, node, range.first, (struct span){0, range.passes});
        } else {
            locate(w, node->accesses, w->cursors);
            repeat(w, node->accesses, 1);
        }
    }
}

void collect(struct walk *w, double weight, double *totals)
{
    totals[0] += weight * (double)w->accesses;
    w->accesses = 0;
    for (int64_t level = 0; level < w->levels; level++) {
        totals[level + 1] += weight * (double)w->caches[level].misses;
        w->caches[level].misses = 0;
    }
}

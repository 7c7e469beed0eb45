/* The entry point, which library.py calls. */
#include <stdlib.h>

#include "program.h"

struct geometry { int64_t sets, ways, line; };

static int open_cache(struct cache *c, struct geometry g)
{
    *c = (struct cache){0, 0, (uint64_t)g.sets, (uint64_t)g.ways, (uint64_t)g.line, -1, 0};
    if (!(g.sets & (g.sets - 1)) && !(g.line & (g.line - 1)))
        for (int64_t line = g.line; line; line >>= 1)
            c->shift++;
    c->lines = calloc(c->sets * c->ways, sizeof *c->lines);
    c->spare = calloc(c->sets * c->ways, sizeof *c->spare);
    return c->lines && c->spare;
}

/* Adds the accesses, and the misses of each level, to `totals`. Returns 0 if memory ran out. */
int itercomp_simulate(const struct program *program, const struct geometry *geometries,
                      int64_t levels, int sampled, double *totals)
{
    const size_t variables = (size_t)program->variable_count + 1;
    const size_t accesses = (size_t)program->access_count + 1;
    struct walk w = {
        .program = *program,
        .caches = calloc((size_t)levels, sizeof *w.caches),
        .levels = levels,
        .values = calloc(variables, sizeof *w.values),
        .saved = calloc(variables, sizeof *w.saved),
        .cursors = calloc(accesses, sizeof *w.cursors),
        .strides = calloc(accesses, sizeof *w.strides),
        .motions = calloc((size_t)program->node_count + 1, sizeof *w.motions),
    };
    int ready = w.caches && w.values && w.saved && w.cursors && w.strides && w.motions;
    for (int64_t level = 0; ready && level < levels; level++)
        ready = open_cache(&w.caches[level], geometries[level]);
    if (ready) {
        find_motions(&w);
        if (sampled)
            sample(&w, totals);
        else
            run(&w, program->root);
        collect(&w, 1, totals);
    }
    for (int64_t level = 0; w.caches && level < levels; level++) {
        free(w.caches[level].lines);
        free(w.caches[level].spare);
    }
    free(w.caches);
    free(w.values);
    free(w.saved);
    free(w.cursors);
    free(w.strides);
    free(w.motions);
    return ready;
}

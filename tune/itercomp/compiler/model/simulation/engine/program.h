/* A loop program, as program.py lays it out, and the state of a walk through it. */
#ifndef ITERCOMP_PROGRAM_H
#define ITERCOMP_PROGRAM_H

#include <stdint.h>

#include "cache.h"

/* Rows first .. end - 1 of a table. */
struct span { int64_t first, end; };

struct term { int64_t variable, factor; };

/* constant + terms. As a bound it says that this + own * (the loop's variable) >= 0. */
struct form { int64_t constant, own; struct span terms; };

/* A byte address: `linear`, and `jump` more for each whole `width` in `position`. */
struct address { int64_t linear, position, width, jump; };

struct access { int64_t address, offset, bytes; };

/* A list of accesses, or a loop that covers the values that any of its domains allows. */
struct node {
    struct span accesses, domains, body;
    int64_t variable;
    int64_t step;  /* 0: one pass, at the least value */
    int64_t reach; /* how many values must be left for a pass to run */
    int64_t after; /* if not 0, it takes what passes of this width have left */
};

struct program {
    const struct term *terms;
    const struct form *forms;
    const struct span *domains; /* of forms */
    const struct address *addresses;
    const struct access *accesses;
    const struct node *nodes;
    int64_t access_count, node_count, variable_count;
    struct span root;
};

/* Sets of addresses. Two that share a bit only cost time. */
typedef uint64_t mask;
static inline mask bit(int64_t address) { return (mask)1 << (address & 63); }

/* How the addresses within a loop change from pass to pass. */
struct motion {
    mask within, moving;
    mask leaping;   /* those that may reach a new line in every pass */
    int64_t period; /* the other moving ones take at least this many passes to cross a line */
    int shapes;     /* the bounds of inner loops follow its variable */
    int is_linear;  /* each address moves by a fixed stride */
};

/* Where a walk stands: in this pass of `node`, one of `siblings`. */
struct frame {
    struct frame *outer;
    struct span siblings;
    int64_t node, first, pass;
    int64_t known; /* the pass in which the caches were last right; -1 if before this loop */
};

struct walk {
    struct program program;
    struct cache *caches;
    int64_t levels;
    int64_t *values, *saved;
    int64_t *cursors, *strides; /* of each access, in the loop just around it */
    struct motion *motions;     /* one for each node */
    int64_t accesses;
};

struct range { int64_t first, passes; };

static inline int is_loop(const struct node *node) { return node->body.first < node->body.end; }

static inline int64_t value_of(const struct walk *w, const struct form *form)
{
    int64_t value = form->constant;
    for (int64_t t = form->terms.first; t < form->terms.end; t++)
        value += w->program.terms[t].factor * w->values[w->program.terms[t].variable];
    return value;
}

static inline int64_t address_of(const struct walk *w, int64_t index)
{
    const struct address *a = &w->program.addresses[index];
    const int64_t linear = value_of(w, &w->program.forms[a->linear]);
    if (!a->width)
        return linear;
    return linear + value_of(w, &w->program.forms[a->position]) / a->width * a->jump;
}

static inline void enter_pass(struct walk *w, const struct node *loop, int64_t first, int64_t pass)
{
    w->values[loop->variable] = first + pass * loop->step;
}

/* walk.c: every access, in order. */
struct range range_of(const struct walk *w, const struct node *loop);
void run_passes(struct walk *w, const struct node *loop, int64_t first, struct span passes);
void run(struct walk *w, struct span nodes);
/* Moves the counts so far into `totals`: the accesses, then the misses of each level. */
void collect(struct walk *w, double weight, double *totals);

/* motion.c */
void find_motions(struct walk *w);

/* history.c: the contents of the caches at any point, without the walk up to it. */
void recall(struct walk *w, const struct frame *frame);

/* sample.c: adds estimates of the accesses, and of each level's misses, to `totals`. */
void sample(struct walk *w, double *totals);

#endif

/* Stratified sampling, loop by loop.

   A loop that costs more than its budget is split into strata: the first pass, which fetches what
   the others reuse; the last tile, which is smaller; and equal parts of the rest. A few passes
   stand for each stratum, and are sampled in the same way. Before each window of accesses,
   `recall` fills the caches with what the skipped ones would have left there. */
#include <math.h>

#include "program.h"

/* Costs are in accesses. */
#define LOOP_COST 6.0
#define WINDOW_PER_LINE 4.0
#define LEAST_WINDOW 2048.0
#define WINDOWS 56.0
#define FIRST_PASS_SHARE 0.25

struct sampler {
    struct walk *walk;
    double *totals;
    double window;
    int has_skipped;
    uint64_t random;
};

/* What a part of the program may cost, and how many like it it stands for. */
struct share { double budget, weight; };

static double uniform(struct sampler *s)
{
    s->random = s->random * 6364136223846793005u + 1442695040888963407u;
    return (double)(s->random >> 11) * 0x1p-53;
}

static double cost_of(struct walk *w, struct span nodes);

static double cost_of_pass(struct walk *w, int64_t index, int64_t first, int64_t pass)
{
    enter_pass(w, &w->program.nodes[index], first, pass);
    return 1 + cost_of(w, w->program.nodes[index].body);
}

static double cost_of_passes(struct walk *w, int64_t index, int64_t first, struct span passes)
{
    const int64_t count = passes.end - passes.first, inset = count / 4;
    if (count <= 0)
        return 0;
    const double early = cost_of_pass(w, index, first, passes.first + inset);
    if (count == 1 || !w->motions[index].shapes)
        return early * (double)count;
    return (early + cost_of_pass(w, index, first, passes.end - 1 - inset)) / 2 * (double)count;
}

static double cost_of(struct walk *w, struct span nodes)
{
    double cost = 0;
    for (int64_t n = nodes.first; n < nodes.end; n++) {
        const struct node *node = &w->program.nodes[n];
        cost += (double)(node->accesses.end - node->accesses.first);
        if (is_loop(node)) {
            const struct range range = range_of(w, node);
            cost += LOOP_COST + cost_of_passes(w, n, range.first, (struct span){0, range.passes});
        }
    }
    return cost;
}

/* Simulates the frame's node: a list of accesses, or `count` passes from the frame's on. */
static void measure(struct sampler *s, struct frame *at, int64_t count, double weight)
{
    struct walk *w = s->walk;
    const struct node *node = &w->program.nodes[at->node];
    if (s->has_skipped)
        recall(w, at);
    s->has_skipped = 0;
    if (is_loop(node))
        run_passes(w, node, at->first, (struct span){at->pass, at->pass + count});
    else
        run(w, (struct span){at->node, at->node + 1});
    collect(w, weight, s->totals);
    at->known = at->pass + count;
    while ((at = at->outer))
        at->known = at->pass;
}

/* Too small a budget buys a chance of a whole window. */
static int survives(struct sampler *s, struct share *share, double cost)
{
    const double least = fmin(cost, s->window), chance = share->budget / least;
    if (chance >= 1)
        return 1;
    *share = (struct share){least, share->weight / chance};
    if (uniform(s) < chance)
        return 1;
    s->has_skipped = 1;
    return 0;
}

static void sample_nodes(struct sampler *, struct frame *, struct span, struct share);

static int64_t run_length(double wanted, int64_t period, int64_t count)
{
    const int64_t whole_lines = (int64_t)ceil(wanted / (double)period) * period;
    return whole_lines <= count ? whole_lines : (int64_t)fmin(ceil(wanted), (double)count);
}

/* Into how many parts a loop splits its budget. Nested loops share the windows out by the
   logarithms of their lengths. One whose passes differ, as in a triangle, takes more. */
static double breadth(struct sampler *s, int64_t index, int64_t count, double cost, double budget)
{
    const struct node *loop = &s->walk->program.nodes[index];
    const double part = fmin(1, log((double)count) / log(cost / s->window));
    const int is_uneven = s->walk->motions[index].shapes && loop->reach == loop->step;
    return pow(budget / s->window, is_uneven ? sqrt(part) : part);
}

/* Takes a run of passes from each stratum. */
static void sample_passes(
    struct sampler *s, struct frame *at, struct span passes, struct share share)
{
    struct walk *w = s->walk;
    const int64_t count = passes.end - passes.first;
    if (count <= 0)
        return;
    const double cost = cost_of_passes(w, at->node, at->first, passes), each = cost / (double)count;
    if (cost <= fmax(share.budget, s->window)) {
        at->pass = passes.first;
        if (survives(s, &share, cost))
            measure(s, at, count, share.weight);
        return;
    }
    share.budget = fmax(share.budget, s->window);

    /* Misses come in the passes that start a line, so runs cover whole lines, or take turns. */
    const int64_t period = w->motions[at->node].period;
    const int64_t length = each > s->window ? 1 : run_length(s->window / each, period, count);
    const double runs = breadth(s, at->node, count, cost, share.budget) * fmax(1, s->window / each);
    int64_t strata = (int64_t)fmax(1, fmin(runs, (double)count) / (double)length);
    if (length == 1 && strata > period && strata < count)
        strata -= strata % period;
    const int64_t phase = (int64_t)(uniform(s) * (double)period);

    for (int64_t stratum = 0; stratum < strata; stratum++) {
        const int64_t first = passes.first + count * stratum / strata;
        const int64_t size = passes.first + count * (stratum + 1) / strata - first;
        const double weight = share.weight * (double)size / (double)length;
        at->pass = first + (int64_t)(uniform(s) * (double)(size - length + 1));
        if (length == 1 && size >= period) {
            at->pass += (phase + stratum) % period - at->pass % period;
            at->pass += at->pass < first ? period : at->pass >= first + size ? -period : 0;
        }
        s->has_skipped |= at->pass > first;
        if (each <= s->window) {
            measure(s, at, length, weight);
        } else {
            const struct node *loop = &w->program.nodes[at->node];
            enter_pass(w, loop, at->first, at->pass);
            sample_nodes(s, at, loop->body, (struct share){share.budget / (double)strata, weight});
        }
        s->has_skipped |= at->pass + length < first + size;
    }
}

static void sample_loop(struct sampler *s, struct frame *at, struct share share)
{
    struct walk *w = s->walk;
    const struct node *loop = &w->program.nodes[at->node];
    const struct range range = range_of(w, loop);
    const int64_t rest = range.passes - (range.passes > 1 && loop->reach < loop->step);
    const struct span strata[] = {{0, range.passes > 0}, {1, rest}, {rest, range.passes}};
    double claims[3], total = 0;
    at->first = range.first;
    for (int i = 0; i < 3; i++)
        total += claims[i] = cost_of_passes(w, at->node, at->first, strata[i]);
    if (total <= fmax(share.budget, 2 * s->window)) {
        measure(s, at, range.passes, share.weight);
        return;
    }
    claims[0] = fmax(claims[0], fmin(FIRST_PASS_SHARE * total, 8 * claims[0]));
    total = claims[0] + claims[1] + claims[2];
    for (int i = 0; i < 3; i++) {
        struct share part = {share.budget * claims[i] / total, share.weight};
        if (claims[i] > 0 && survives(s, &part, cost_of_passes(w, at->node, at->first, strata[i])))
            sample_passes(s, at, strata[i], part);
    }
}

/* Small siblings, such as the loops that pack, get more than their share: they miss more. */
static void sample_nodes(
    struct sampler *s, struct frame *outer, struct span nodes, struct share share)
{
    double claims = 0;
    for (int64_t n = nodes.first; n < nodes.end; n++)
        claims += sqrt(cost_of(s->walk, (struct span){n, n + 1}));
    for (int64_t n = nodes.first; n < nodes.end; n++) {
        struct frame at = {outer, nodes, n, 0, 0, -1};
        const double cost = cost_of(s->walk, (struct span){n, n + 1});
        struct share part = {share.budget * sqrt(cost) / claims, share.weight};
        if (!is_loop(&s->walk->program.nodes[n]))
            measure(s, &at, 0, share.weight);
        else if (cost > LOOP_COST && survives(s, &part, cost))
            sample_loop(s, &at, part);
    }
}

void sample(struct walk *w, double *totals)
{
    struct sampler s = {w, totals, LEAST_WINDOW, 0, 1};
    for (const struct cache *c = w->caches; c < w->caches + w->levels; c++)
        s.window = fmax(s.window, WINDOW_PER_LINE * (double)(c->sets * c->ways));
    if (cost_of(w, w->program.root) <= WINDOWS * s.window)
        run(w, w->program.root);
    else
        sample_nodes(&s, 0, w->program.root, (struct share){WINDOWS * s.window, 1});
}

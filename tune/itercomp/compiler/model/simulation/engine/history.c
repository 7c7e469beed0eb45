/* Rebuilds the caches by walking backwards until they are full, or up to the last window.

   An LRU set holds the lines that were used last, so only the last use of each line counts. That
   makes the walk short: an address that a loop does not move is needed in its last pass alone,
   and one that creeps along a line is needed once for each line. */
#include <string.h>

#include "program.h"

/* Strides that conflict leave some sets empty for ever, so the walk must give up. */
#define STEPS_PER_LINE 8

struct history {
    struct walk *walk;
    int64_t empty_ways, steps_left;
};

static int is_done(const struct history *h) { return h->empty_ways <= 0 || h->steps_left <= 0; }

static void undo_accesses(struct history *h, struct span accesses, mask wanted)
{
    const struct walk *w = h->walk;
    int64_t address = -1, base = 0;
    for (int64_t a = accesses.end; a-- > accesses.first;) {
        const struct access *access = &w->program.accesses[a];
        if (!(wanted & bit(access->address)))
            continue;
        if (access->address != address)
            base = address_of(w, address = access->address);
        const uint64_t place = (uint64_t)(base + access->offset);
        for (const struct cache *c = w->caches; c < w->caches + w->levels; c++) {
            const uint64_t first = line_of(c, place);
            for (uint64_t end = line_of(c, place + (uint64_t)access->bytes - 1) + 1; end > first;)
                h->empty_ways -= add_as_oldest(c, --end);
        }
        h->steps_left--;
    }
}

static void undo(struct history *h, struct span nodes, mask wanted);

static void undo_passes(struct history *h, int64_t index, struct range range, mask wanted)
{
    const struct node *loop = &h->walk->program.nodes[index];
    const struct motion *motion = &h->walk->motions[index];
    const mask moving = wanted & motion->moving, leaping = wanted & motion->leaping;
    int64_t due = range.passes - 1; /* the next pass in which the creeping addresses count */
    for (int64_t pass = due; pass >= 0 && !is_done(h); pass = leaping ? pass - 1 : due) {
        enter_pass(h->walk, loop, range.first, pass);
        undo(h, loop->body, pass == range.passes - 1 ? wanted : pass == due ? moving : leaping);
        if (!moving || !pass)
            return;
        if (pass == due)
            due = pass > motion->period ? pass - motion->period : 0;
    }
}

static void undo(struct history *h, struct span nodes, mask wanted)
{
    for (int64_t n = nodes.end; n-- > nodes.first && !is_done(h);) {
        const struct node *node = &h->walk->program.nodes[n];
        if (!is_loop(node)) {
            undo_accesses(h, node->accesses, wanted);
        } else if (wanted & h->walk->motions[n].within) {
            h->steps_left--;
            undo_passes(h, n, range_of(h->walk, node), wanted);
        }
    }
}

/* What the caches held before is older than all that was found since. */
static void keep_earlier_lines(const struct walk *w)
{
    for (const struct cache *c = w->caches; c < w->caches + w->levels; c++)
        for (uint64_t set = 0; set < c->sets * c->ways; set += c->ways)
            for (uint64_t way = set; way < set + c->ways && c->spare[way]; way++) {
                if (c->lines[set + c->ways - 1])
                    break;
                add_as_oldest(c, c->spare[way]);
            }
}

void recall(struct walk *w, const struct frame *frame)
{
    const size_t bytes = (size_t)w->program.variable_count * sizeof *w->values;
    struct history h = {w, 0, 0};
    for (struct cache *c = w->caches; c < w->caches + w->levels; c++) {
        uint64_t *const earlier = c->lines;
        c->lines = memset(c->spare, 0, c->sets * c->ways * sizeof *c->lines);
        c->spare = earlier;
        h.empty_ways += (int64_t)(c->sets * c->ways);
    }
    h.steps_left = STEPS_PER_LINE * h.empty_ways;
    memcpy(w->saved, w->values, bytes);
    for (; frame && !is_done(&h); frame = frame->outer) {
        const int64_t from = frame->known < 0 ? 0 : frame->known;
        const int64_t first = frame->first + from * w->program.nodes[frame->node].step;
        undo_passes(&h, frame->node, (struct range){first, frame->pass - from}, ~(mask)0);
        if (frame->known >= 0)
            break;
        undo(&h, (struct span){frame->siblings.first, frame->node}, ~(mask)0);
    }
    keep_earlier_lines(w);
    memcpy(w->values, w->saved, bytes);
}

/* Finds, before the walk, how each loop moves the addresses within it. */
#include <stdlib.h>

#include "program.h"

static int64_t factor_of(const struct walk *w, int64_t form, int64_t variable)
{
    const struct span terms = w->program.forms[form].terms;
    for (int64_t t = terms.first; t < terms.end; t++)
        if (w->program.terms[t].variable == variable)
            return w->program.terms[t].factor;
    return 0;
}

static mask variables_of(const struct walk *w, struct span forms)
{
    mask found = 0;
    for (int64_t f = forms.first; f < forms.end; f++)
        for (int64_t t = w->program.forms[f].terms.first; t < w->program.forms[f].terms.end; t++)
            found |= bit(w->program.terms[t].variable);
    return found;
}

static void note_access(struct walk *w, int64_t loop, int64_t access, mask followers)
{
    const struct node *node = &w->program.nodes[loop];
    const int64_t index = w->program.accesses[access].address;
    const struct address *address = &w->program.addresses[index];
    struct motion *motion = &w->motions[loop];
    const int64_t stride = factor_of(w, address->linear, node->variable) * node->step;
    const int64_t period = stride ? (int64_t)w->caches[0].line / llabs(stride) : 0;
    const int jumps = address->width && factor_of(w, address->position, node->variable);
    const mask variables = variables_of(w, (struct span){address->linear, address->linear + 1});

    w->strides[access] = stride;
    motion->within |= bit(index);
    motion->is_linear &= !jumps;
    if (jumps || (variables & followers) || (stride && period < 2))
        motion->leaping |= bit(index);
    else if (stride && (motion->period == 1 || period < motion->period))
        motion->period = period;
    motion->moving |= motion->leaping | (stride ? bit(index) : 0);
}

/* `followers` are the variables of inner loops whose bounds follow the variable of `loop`. */
static void note(struct walk *w, int64_t loop, struct span nodes, mask followers)
{
    const mask leaders = followers | bit(w->program.nodes[loop].variable);
    for (int64_t n = nodes.first; n < nodes.end; n++) {
        const struct node *node = &w->program.nodes[n];
        mask inner = followers;
        for (int64_t d = node->domains.first; d < node->domains.end; d++)
            if (variables_of(w, w->program.domains[d]) & leaders) {
                inner |= bit(node->variable);
                w->motions[loop].shapes = 1;
            }
        note(w, loop, node->body, inner);
        for (int64_t a = node->accesses.first; a < node->accesses.end; a++)
            note_access(w, loop, a, followers);
    }
}

/* Inner loops come last, so that each access is left with its stride in the innermost. */
static void find(struct walk *w, struct span nodes)
{
    for (int64_t n = nodes.first; n < nodes.end; n++) {
        w->motions[n] = (struct motion){.period = 1, .is_linear = 1};
        note(w, n, w->program.nodes[n].body, 0);
        find(w, w->program.nodes[n].body);
    }
}

void find_motions(struct walk *w) { find(w, w->program.root); }

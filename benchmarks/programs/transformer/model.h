/* A decoder-only transformer with int8 weights. */
#ifndef MODEL_H
#define MODEL_H

#include <stdint.h>

typedef struct {
    int dim, hidden, layers, heads, vocabulary;
    int context; /* the most positions */
    int batch;   /* the most tokens in one step */
    int group;   /* weights that share a scale */
} Config;

typedef struct Model Model;

Model *model_random(const Config *config, uint64_t seed);
void model_free(Model *model);

/* Takes `count` more tokens, and returns the logits that follow the last. */
float *model_step(Model *model, const int *tokens, int count);

#endif

#include "model.h"

#include <math.h>

#include "ops.h"
#include "quant.h"
#include "util.h"

typedef struct {
    QMatrix query, key, value, output, gate, up, down;
    float *attention_gain, *ffn_gain;
    float *keys, *values; /* context x dim */
} Layer;

struct Model {
    Config config;
    int position;
    QMatrix embedding; /* also the classifier */
    Layer *layers;
    float *final_gain, *turns;
    float *x, *normed, *query, *mixed, *gate, *up, *scores, *logits;
    QMatrix narrow, wide; /* quantised activations */
};

static float *floats(size_t count)
{
    return xcalloc(count, sizeof(float));
}

static QMatrix random_weights(int rows, int cols, int group, uint64_t *seed)
{
    QMatrix m = qmatrix_new(rows, cols, group);
    for (int i = 0; i < rows * cols; i++)
        m.values[i] = (int8_t)(random_float(seed) * 254.0f - 127.0f);
    for (int g = 0; g < rows * cols / group; g++)
        m.scales[g] = (1.0f + random_float(seed)) / (127.0f * sqrtf((float)cols));
    return m;
}

static float *random_gains(int n, uint64_t *seed)
{
    float *gains = floats(n);
    for (int i = 0; i < n; i++)
        gains[i] = 0.75f + 0.5f * random_float(seed);
    return gains;
}

static float *rotary_table(int context, int head_size)
{
    float *turns = floats((size_t)context * head_size);
    for (int t = 0; t < context; t++) {
        for (int i = 0; i < head_size; i += 2) {
            float angle = t * powf(10000.0f, -(float)i / head_size);
            turns[t * head_size + i] = cosf(angle);
            turns[t * head_size + i + 1] = sinf(angle);
        }
    }
    return turns;
}

Model *model_random(const Config *c, uint64_t seed)
{
    Model *m = xcalloc(1, sizeof *m);
    m->config = *c;
    m->embedding = random_weights(c->vocabulary, c->dim, c->group, &seed);
    m->layers = xcalloc(c->layers, sizeof *m->layers);
    for (Layer *l = m->layers; l < m->layers + c->layers; l++) {
        l->query = random_weights(c->dim, c->dim, c->group, &seed);
        l->key = random_weights(c->dim, c->dim, c->group, &seed);
        l->value = random_weights(c->dim, c->dim, c->group, &seed);
        l->output = random_weights(c->dim, c->dim, c->group, &seed);
        l->gate = random_weights(c->hidden, c->dim, c->group, &seed);
        l->up = random_weights(c->hidden, c->dim, c->group, &seed);
        l->down = random_weights(c->dim, c->hidden, c->group, &seed);
        l->attention_gain = random_gains(c->dim, &seed);
        l->ffn_gain = random_gains(c->dim, &seed);
        l->keys = floats((size_t)c->context * c->dim);
        l->values = floats((size_t)c->context * c->dim);
    }
    m->final_gain = random_gains(c->dim, &seed);
    m->turns = rotary_table(c->context, c->dim / c->heads);
    m->x = floats(c->batch * c->dim);
    m->normed = floats(c->batch * c->dim);
    m->query = floats(c->batch * c->dim);
    m->mixed = floats(c->batch * c->dim);
    m->gate = floats(c->batch * c->hidden);
    m->up = floats(c->batch * c->hidden);
    m->scores = floats(c->context);
    m->logits = floats(c->vocabulary);
    m->narrow = qmatrix_new(c->batch, c->dim, c->group);
    m->wide = qmatrix_new(c->batch, c->hidden, c->group);
    return m;
}

void model_free(Model *m)
{
    for (Layer *l = m->layers; l < m->layers + m->config.layers; l++) {
        QMatrix *weights[] = {&l->query, &l->key, &l->value, &l->output, &l->gate, &l->up, &l->down};
        for (size_t i = 0; i < sizeof weights / sizeof *weights; i++)
            qmatrix_free(weights[i]);
        free(l->attention_gain);
        free(l->ffn_gain);
        free(l->keys);
        free(l->values);
    }
    void *buffers[] = {m->layers, m->final_gain, m->turns, m->x,      m->normed, m->query,
                       m->mixed,  m->gate,       m->up,    m->scores, m->logits};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        free(buffers[i]);
    qmatrix_free(&m->embedding);
    qmatrix_free(&m->narrow);
    qmatrix_free(&m->wide);
    free(m);
}

static void normalize(Model *m, const float *x, const float *gain, int count)
{
    const int dim = m->config.dim;
    for (int t = 0; t < count; t++)
        rms_norm(m->normed + t * dim, x + t * dim, gain, dim);
    m->narrow.rows = count;
    quantize(&m->narrow, m->normed);
}

static void attention_block(Model *m, Layer *l, int count)
{
    const int dim = m->config.dim, heads = m->config.heads, head_size = dim / heads;
    float *keys = l->keys + (size_t)m->position * dim;

    normalize(m, m->x, l->attention_gain, count);
    linear(m->query, &m->narrow, &l->query);
    linear(keys, &m->narrow, &l->key);
    linear(l->values + (size_t)m->position * dim, &m->narrow, &l->value);
    for (int t = 0; t < count; t++) {
        const float *turns = m->turns + (m->position + t) * head_size;
        rotate(m->query + t * dim, turns, heads, head_size);
        rotate(keys + t * dim, turns, heads, head_size);
        for (int at = 0; at < dim; at += head_size)
            attend(m->mixed + t * dim + at, m->query + t * dim + at, l->keys + at, l->values + at,
                   m->scores, m->position + t + 1, head_size, dim);
    }
    quantize(&m->narrow, m->mixed);
    linear(m->mixed, &m->narrow, &l->output);
    add_to(m->x, m->mixed, count * dim);
}

static void feed_forward_block(Model *m, Layer *l, int count)
{
    normalize(m, m->x, l->ffn_gain, count);
    linear(m->gate, &m->narrow, &l->gate);
    linear(m->up, &m->narrow, &l->up);
    swiglu(m->gate, m->up, count * m->config.hidden);
    m->wide.rows = count;
    quantize(&m->wide, m->gate);
    linear(m->mixed, &m->wide, &l->down);
    add_to(m->x, m->mixed, count * m->config.dim);
}

float *model_step(Model *m, const int *tokens, int count)
{
    const int dim = m->config.dim;
    for (int t = 0; t < count; t++)
        dequantize_row(m->x + t * dim, &m->embedding, tokens[t]);
    for (int l = 0; l < m->config.layers; l++) {
        attention_block(m, &m->layers[l], count);
        feed_forward_block(m, &m->layers[l], count);
    }
    m->position += count;
    normalize(m, m->x + (count - 1) * dim, m->final_gain, 1);
    linear(m->logits, &m->narrow, &m->embedding);
    return m->logits;
}

/* Reads a made-up prompt into a model with random weights, and samples what follows. */
#include <string.h>
#include <time.h>

#include "model.h"
#include "ops.h"
#include "util.h"

static double now(void)
{
    struct timespec t;
    timespec_get(&t, TIME_UTC);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static uint32_t checksum(uint32_t hash, const void *data, size_t size)
{
    for (const unsigned char *p = data; size--; p++)
        hash = (hash ^ *p) * 16777619u;
    return hash;
}

static int sample(float *logits, int n, uint64_t *seed)
{
    softmax(logits, n);
    float left = random_float(seed);
    for (int i = 0; i < n; i++)
        if ((left -= logits[i]) < 0.0f)
            return i;
    return n - 1;
}

int main(int argc, char **argv)
{
    int prompt_length = 64, wanted = 64;
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--prompt") && i + 1 < argc)
            prompt_length = atoi(argv[++i]);
        else if (!strcmp(argv[i], "--tokens") && i + 1 < argc)
            wanted = atoi(argv[++i]);
        else
            prompt_length = 0;
        if (prompt_length < 1 || wanted < 1) {
            fprintf(stderr, "usage: %s [--prompt LENGTH] [--tokens COUNT]\n", argv[0]);
            return 2;
        }
    }

    const Config config = {.dim = 288, .hidden = 768, .layers = 6, .heads = 6, .vocabulary = 4096,
                           .context = prompt_length + wanted, .batch = 64, .group = 32};
    Model *model = model_random(&config, 1);
    uint64_t seed = 2;
    int *prompt = xcalloc(prompt_length, sizeof *prompt);
    for (int i = 0; i < prompt_length; i++)
        prompt[i] = (int)(random_float(&seed) * config.vocabulary);

    double start = now();
    float *logits = NULL;
    for (int done = 0; done < prompt_length; done += config.batch) {
        int left = prompt_length - done;
        logits = model_step(model, prompt + done, left < config.batch ? left : config.batch);
    }
    double prompted = now();

    uint32_t hash = 2166136261u;
    for (int i = 0; i < wanted; i++) {
        hash = checksum(hash, logits, config.vocabulary * sizeof *logits);
        int token = sample(logits, config.vocabulary, &seed);
        printf("%d%c", token, i % 16 == 15 || i == wanted - 1 ? '\n' : ' ');
        logits = model_step(model, &token, 1);
    }
    printf("checksum of the logits: %08x\n", (unsigned)hash);
    printf("time: prompt %.1f tokens/s, generation %.1f tokens/s\n",
           prompt_length / (prompted - start), wanted / (now() - prompted));

    free(prompt);
    model_free(model);
    return 0;
}

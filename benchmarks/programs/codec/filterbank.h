/* A cosine-modulated polyphase filter bank. */
#ifndef FILTERBANK_H
#define FILTERBANK_H

#define BANDS 32
#define TAPS 512

typedef struct {
    float history[TAPS]; /* the newest first */
} Analysis;

typedef struct {
    float pending[TAPS];
} Synthesis;

void filterbank_init(void);
void analyse(Analysis *state, const float in[BANDS], float subbands[BANDS]);
void synthesise(Synthesis *state, const float subbands[BANDS], float out[BANDS]);

#endif

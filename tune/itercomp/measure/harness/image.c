/* What differs from image to image: its programs, and the room for its script.
   One program is reached as several are, so that it counts the same instructions either way. */
#include "bare.h"

#ifndef ITERCOMP_PROGRAMS
#define ITERCOMP_PROGRAMS PROGRAM()
#endif

#define PROGRAM(suffix) void itercomp_locate##suffix(void **), itercomp_call##suffix(void *const *);
ITERCOMP_PROGRAMS
#undef PROGRAM

static const struct program {
    void (*locate)(void **);
    void (*call)(void *const *);
} programs[] = {
#define PROGRAM(suffix) {itercomp_locate##suffix, itercomp_call##suffix},
    ITERCOMP_PROGRAMS
    {0, 0}, /* a driver has none */
};

static volatile struct program chosen;

const int64_t itercomp_script[ITERCOMP_SCRIPT_WORDS] = {1};

void itercomp_choose(int64_t program) { chosen = programs[program]; }
void itercomp_locate_chosen(void **globals) { chosen.locate(globals); }
void itercomp_call_chosen(void *const *slots) { chosen.call(slots); }

/* The program around a kernel: it makes up inputs, calls the kernel, and prints what came of it.
   core.c does that, or driven.c for a user's driver. Both are freestanding: a platform part gives
   them memory, a clock and a way to print. */
#ifndef ITERCOMP_HARNESS_H
#define ITERCOMP_HARNESS_H

#include <stddef.h>
#include <stdint.h>

/* measure/request.py has the same enumerations and fields, in the same order. */
enum itercomp_placement {
    ITERCOMP_ALIGNED, ITERCOMP_AT_END, ITERCOMP_AT_START, ITERCOMP_HEAP, ITERCOMP_HUGE_PAGES
};
enum itercomp_home { ITERCOMP_ARGUMENT, ITERCOMP_GLOBAL, ITERCOMP_GLOBAL_POINTER, ITERCOMP_GUEST };
enum itercomp_kind { ITERCOMP_SIGNED, ITERCOMP_UNSIGNED, ITERCOMP_FLOAT };
enum itercomp_fill {
    ITERCOMP_CONSTANT, ITERCOMP_UNIFORM, ITERCOMP_DOMINANT, ITERCOMP_DEFINITE, ITERCOMP_RUNS,
    ITERCOMP_SPARSE, ITERCOMP_ASCENDING
};

/* One scalar or array. Every field is a word, so that a request is a plain list of numbers. */
struct itercomp_slot {
    int64_t home, kind, size; /* size: bytes of one element */
    int64_t count;
    int64_t origin; /* the element at which the kernel's pointer points */
    int64_t pitch;  /* elements a row; 0 where it has no rows */
    int64_t fill;
    int64_t low, high;   /* for a float, the bits of a double */
    int64_t initialised; /* the source gives it contents, which stay unless they are all zero */
    int64_t output;
    int64_t host; /* the slot in whose memory a guest lies */
};

/* Times are in ticks of itercomp_now(). */
struct itercomp_request {
    int64_t seed, placement;
    int64_t report;   /* print the outputs of the first call */
    int64_t watchdog; /* give up on a first call that takes longer */
    int64_t duration; /* go on timing for this long */
    int64_t cutoff;   /* stop timing early where a call takes longer */
    int64_t flush;    /* bytes to sweep before each of five timed calls; 0 to time warm calls */
    int64_t slot_count;
    struct itercomp_slot slots[];
};

void itercomp_measure(const struct itercomp_request *request);

/* From the entry stub at the end of the kernel's own file. */
void itercomp_locate(void **globals);
void itercomp_call(void *const *slots);

/* From the file that the tuner writes for a driver. The names are those of the slots. */
extern const char *const itercomp_argument_names[];
extern const char itercomp_driver_folder[];

/* From the platform. Memory is zeroed, and never freed. */
void *itercomp_allocate(size_t bytes);
/* `lead` bytes after the start is the address that ITERCOMP_ALIGNED aligns. */
void *itercomp_place(size_t bytes, int64_t lead, enum itercomp_placement placement);
int itercomp_surroundings_intact(const void *start, size_t bytes);
int64_t itercomp_now(void);
int64_t itercomp_ticks_per_microsecond(void);
void itercomp_watchdog(int64_t ticks); /* 0 turns it off */
void itercomp_print(const char *text);
void itercomp_enter(const char *folder); /* for relative paths, where there are files */
void itercomp_stop(void);

#endif

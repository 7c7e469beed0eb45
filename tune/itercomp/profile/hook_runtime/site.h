/* What a hooked function needs. This text goes into the user's file, so it includes no header. */
#ifndef ITERCOMP_SITE_H
#define ITERCOMP_SITE_H
#ifdef __cplusplus
extern "C" {
#endif

/* One for each hooked function. */
struct itercomp_site {
    int is_on, choice;
    void *const *helpers; /* the entry points of the chosen variant's rewritten loops */
};

struct itercomp_call {
    int site, is_outermost, is_timed;
    long long ordinal, started;
    const long long *values;
    unsigned char result[32];
};

/* They are weak, so that a shared library links without them. The executable has them. */
#ifndef ITERCOMP_IMPORTED
#define ITERCOMP_IMPORTED __attribute__((__weak__, __visibility__("default")))
#endif
extern struct itercomp_site itercomp_sites[] ITERCOMP_IMPORTED;
int itercomp_enter(struct itercomp_call *, int, const long long *, void *) ITERCOMP_IMPORTED;
void itercomp_leave(struct itercomp_call *) ITERCOMP_IMPORTED;
void itercomp_add_pool(char *, __SIZE_TYPE__) ITERCOMP_IMPORTED;

#define ITERCOMP_KEEP(itercomp_at, itercomp_size) \
    __builtin_memcpy(itercomp_this_call.result, itercomp_at, itercomp_size > 32 ? 32 : itercomp_size)

#ifdef __cplusplus
}
#endif
#endif

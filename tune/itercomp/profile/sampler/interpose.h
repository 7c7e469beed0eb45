/* Puts a function of ours in front of the C library's. A static program is linked with --wrap. */
#ifndef ITERCOMP_INTERPOSE_H
#define ITERCOMP_INTERPOSE_H

#ifdef ITERCOMP_STATIC
#define OURS(name) __wrap_##name
#define THEIRS(name) ({ extern __typeof__(OURS(name)) __real_##name; __real_##name; })
#else
#include <dlfcn.h>
#define OURS(name) itercomp_sampler_##name
#define THEIRS(name) ({ \
    static __typeof__(OURS(name)) *found; \
    /* A sanitizer in the executable must still see the call. */ \
    if (!found) found = dlsym(RTLD_DEFAULT, "__interceptor_" #name); \
    if (!found) found = dlsym(RTLD_NEXT, #name); \
    found; })
#endif

/* Weak, so that the program may define the function itself. The name in C is another, since
   libraries differ in their prototypes. */
#ifdef ITERCOMP_STATIC
#define EXPORT(name)
#else
#define EXPORT(name) \
    extern __typeof__(OURS(name)) itercomp_export_##name __asm__(#name) \
        __attribute__((weak, visibility("default"), alias("itercomp_sampler_" #name)));
#endif

#endif

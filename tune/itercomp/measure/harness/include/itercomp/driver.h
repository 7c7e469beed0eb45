/* What a DRIVER defines, and what it may call. See docs/guides/drivers.md. */
#ifndef ITERCOMP_DRIVER_H
#define ITERCOMP_DRIVER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The driver defines these three. */
void itercomp_setup(void); /* makes fresh inputs, before every run; not timed */
void itercomp_run(void);   /* calls the kernel; timed */
void itercomp_check(void); /* names the outputs, after the first run; not timed */

/* The workload's value for a name in ARGS. The arguments here have no names, since this header
   follows the kernel's file, whose macros would replace them. */
long long itercomp_arg(const char *);
double itercomp_arg_f64(const char *);

/* For itercomp_check: an address and a count. The data is read at once. */
void itercomp_output_bytes(const void *, size_t); /* compared exactly */
void itercomp_output_f32(const float *, size_t);  /* compared within the tolerance */
void itercomp_output_f64(const double *, size_t);

#ifdef __cplusplus
}
#endif

#endif

/* What the parts of the bare-metal harness share. */
#ifndef ITERCOMP_BARE_H
#define ITERCOMP_BARE_H

#include <stdint.h>

/* From image.c. The tuner writes the script into the linked image:
   NUMBER COUNT, and COUNT times PROGRAM LENGTH and the LENGTH words of a request. */
extern const int64_t itercomp_script[];
void itercomp_choose(int64_t program);

/* From the processor's part, where there is one. */
void itercomp_start_interrupts(void);
void itercomp_align_interrupts(void);

#endif

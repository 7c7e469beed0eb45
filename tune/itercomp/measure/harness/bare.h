/* What the parts of the bare-metal harness share. */
#ifndef ITERCOMP_BARE_H
#define ITERCOMP_BARE_H

#include <stdint.h>

/* From image.c. The tuner writes the script into the linked image:
   NUMBER ROOM COUNT, and COUNT times PROGRAM LENGTH and the LENGTH words of a request.
   ROOM is the bytes of RAM that the static data leaves. */
extern const int64_t itercomp_script[];
void itercomp_choose(int64_t program);

/* From the processor's part, where there is one. */
void itercomp_start_interrupts(void);
void itercomp_align_interrupts(void);
/* Makes any access to the ITERCOMP_GUARD bytes at each address a fault, for as many as the
   processor can. Those of the last call are lifted. */
void itercomp_forbid(char *const *guards, int count);

#endif

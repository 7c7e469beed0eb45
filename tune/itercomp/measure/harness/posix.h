/* What the parts of the harness share where it runs as a process. */
#ifndef ITERCOMP_POSIX_H
#define ITERCOMP_POSIX_H

#include <stddef.h>

/* From fork_server.c. Both are zero in a process that was not forked there. */
extern char **itercomp_forked_arguments;
extern size_t itercomp_stack_shift;

/* From a file with the helpers of several variants: it points the kernel at one of them. */
void itercomp_select_variant(int index);

#endif

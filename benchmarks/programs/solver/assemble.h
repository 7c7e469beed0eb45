#ifndef ASSEMBLE_H
#define ASSEMBLE_H

#include "csr.h"

/* One implicit step of heat flow in a cube of side^3 nodes, each coupled to the 26 around it. */
Csr assemble(int side, double time_step);

#endif

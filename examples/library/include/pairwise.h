#ifndef PAIRWISE_H
#define PAIRWISE_H

/* `points` has `count` rows of `dimensions`, and `out` gets `count` rows of `count`. */
void squared_distances(int count, int dimensions, const float *points, float *out);

#endif

#include "pairwise.h"

void squared_distances(int count, int dimensions, const float *points, float *out)
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            float sum = 0;
            for (int k = 0; k < dimensions; k++) {
                const float apart = points[i * dimensions + k] - points[j * dimensions + k];
                sum += apart * apart;
            }
            out[i * count + j] = sum;
        }
}

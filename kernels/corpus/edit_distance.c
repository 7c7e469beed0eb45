#include <stdint.h>

/* Levenshtein's table, whose first row and column are given. */
void edit_distance(int m, int n, const uint8_t *a, const uint8_t *b, int table[m + 1][n + 1])
{
    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= n; j++) {
            const int change = table[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            const int gap = table[i - 1][j] < table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
            table[i][j] = change < gap + 1 ? change : gap + 1;
        }
}

/* The cheapest way to split each interval down to single items. */
void interval_split(int n, const int *price, int *best)
{
    for (int i = n - 2; i >= 0; i--)
        for (int j = i + 1; j < n; j++) {
            int least = 1 << 30;
            for (int k = i; k < j; k++) {
                const int both = best[i * n + k] + best[(k + 1) * n + j];
                least = both < least ? both : least;
            }
            best[i * n + j] = least + price[i * n + j];
        }
}

/* All-pairs shortest paths, by Floyd and Warshall's method. */
void shortest_paths(int n, int cost[n][n])
{
    for (int via = 0; via < n; via++)
        for (int from = 0; from < n; from++)
            for (int to = 0; to < n; to++)
                if (cost[from][via] + cost[via][to] < cost[from][to])
                    cost[from][to] = cost[from][via] + cost[via][to];
}

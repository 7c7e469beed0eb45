args: {sweeps: 20, n: 1000}

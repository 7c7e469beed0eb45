args: {n: 2000000, taps: 64}

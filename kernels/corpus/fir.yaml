args: {n: 500000, taps: 128}

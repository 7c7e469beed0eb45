args: {count: 131072, taps: 64}

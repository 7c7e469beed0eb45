args: {count: 65536, taps: 64}

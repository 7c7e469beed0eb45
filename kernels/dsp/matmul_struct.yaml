args: {n: 256}

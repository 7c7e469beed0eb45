args: {n: 800, d: 450}

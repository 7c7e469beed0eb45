args: {n: 600, k: 400}

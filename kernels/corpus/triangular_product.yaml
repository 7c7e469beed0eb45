args: {n: 600}

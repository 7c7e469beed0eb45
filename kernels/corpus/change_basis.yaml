args: {n: 400}

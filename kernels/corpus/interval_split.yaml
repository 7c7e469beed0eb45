args: {n: 800}

args: {n: 3000}

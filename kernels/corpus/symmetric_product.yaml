args: {n: 450}

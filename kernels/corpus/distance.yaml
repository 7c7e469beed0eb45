args: {n: 512}

args: {n: 22}

args: {n: 500, t: 900}

args: {n: 600}
arrays:
  cost: {range: [1, 1000]}

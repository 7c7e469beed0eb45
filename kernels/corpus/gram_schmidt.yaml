args: {n: 350, d: 700}
arrays:
  v: {fill: uniform}

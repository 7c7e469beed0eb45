args: {n: 900}
arrays:
  a: {fill: positive-definite}

arrays:
  a: {size: n * n}
  b: {size: n * n}
  c: {size: n * n}

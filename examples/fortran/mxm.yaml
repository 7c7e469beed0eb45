arrays:
  a: {size: n * n}
  b: {size: n * n}
  c: {size: n * n}
# Without this, tiles whose set-up slows a 2 x 2 product could not win.
assume: [n >= 64]

args: {n: 6000}
arrays:
  u: {fill: diagonally-dominant}

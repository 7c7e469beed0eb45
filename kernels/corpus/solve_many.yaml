args: {n: 600, m: 500}
arrays:
  l: {fill: diagonally-dominant}

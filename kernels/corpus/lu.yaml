args: {n: 900}
arrays:
  a: {fill: diagonally-dominant}

arrays:
  data: {size: n}

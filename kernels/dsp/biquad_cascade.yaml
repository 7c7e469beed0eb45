args: {count: 65536, stages: 8}
arrays:
  coefficients: {range: [-0.45, 0.45]} # keeps each section stable

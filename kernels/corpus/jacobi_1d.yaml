args: {steps: 200, n: 500000}

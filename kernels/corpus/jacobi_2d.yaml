args: {steps: 30, n: 1400}

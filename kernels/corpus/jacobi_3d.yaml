args: {steps: 20, n: 160}

args: {steps: 10, n: 800}

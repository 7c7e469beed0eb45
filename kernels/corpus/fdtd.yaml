args: {steps: 60, h: 1000, w: 1200}

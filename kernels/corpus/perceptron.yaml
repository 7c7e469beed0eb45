args: {batch: 256, inputs: 784, width: 400, outputs: 100}

args: {batch: 512, inputs: 1024, outputs: 1000}

args: {outputs: 64, inputs: 64, h: 56, w: 56}

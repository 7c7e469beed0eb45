args: {frames: 16384, channels: 64}

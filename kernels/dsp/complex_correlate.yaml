args: {length: 256, lags: 8192}

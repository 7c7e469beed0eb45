args: {length: 16384, lags: 256}
assume: [lags <= length]

args: {rows: 256, inner: 256, columns: 256}

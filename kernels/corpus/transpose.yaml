args: {rows: 3000, columns: 4000}

args: {count: 1048576}

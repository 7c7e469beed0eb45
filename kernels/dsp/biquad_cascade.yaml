args: {count: 65536, stages: 8}

workloads:
  - {args: {batch: 32, width: 128}, weight: 3}
  - {args: {batch: 200, width: 200}}

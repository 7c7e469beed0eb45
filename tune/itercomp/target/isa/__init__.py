"""Instructions that C compilers do not find by themselves: one table for each instruction set."""

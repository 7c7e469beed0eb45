"""A whole program's runs: its hot functions, their calls, and the race against the untuned one."""

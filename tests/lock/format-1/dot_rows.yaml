# The callers keep the arrays apart.
no_alias: true
time_limit: 100

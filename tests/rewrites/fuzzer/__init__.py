"""The differential fuzzer, which scripts/fuzz runs."""

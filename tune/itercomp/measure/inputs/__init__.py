"""The arguments and data that a kernel is run on."""

"""What characterises a kernel. Each module gives one set of features."""

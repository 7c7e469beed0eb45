"""What can vary in a nest, and which schedule a choice of values means."""

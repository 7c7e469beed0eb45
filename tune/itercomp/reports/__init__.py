"""What a build folder says of its tuning: one page with plots, and exports."""

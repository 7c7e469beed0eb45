"""What the build gets: copies of sources, headers, results and lock entries."""

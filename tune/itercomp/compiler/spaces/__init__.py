"""The spaces whose points are rewrites of loops."""

"""Finding where the archive itself is wrong."""

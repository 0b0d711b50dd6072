"""An archive's files, and what each document says of itself."""

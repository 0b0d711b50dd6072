"""A folder of Markdown that people and agents search and cite."""

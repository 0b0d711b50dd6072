"""The archive's tools and screening, over the Model Context Protocol."""

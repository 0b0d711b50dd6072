"""What agents are given: tools, instructions and a site."""

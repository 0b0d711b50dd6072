"""What is kept from the public, and the view that the public gets."""

"""Mail that is dropped on the desk, and the cases that it answers."""

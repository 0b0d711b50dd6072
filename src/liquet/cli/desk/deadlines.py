"""What falls due after a decision."""

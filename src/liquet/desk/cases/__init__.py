"""A case, from its arrival to its export, and the list of cases."""

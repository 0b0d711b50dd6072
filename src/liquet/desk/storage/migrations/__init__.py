"""How a desk database of any release becomes a current one."""

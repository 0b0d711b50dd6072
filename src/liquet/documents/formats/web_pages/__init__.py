"""HTML, its styles and inline XBRL."""

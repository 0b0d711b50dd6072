"""The desk in a browser. Pages only read; every change goes through the JSON API."""

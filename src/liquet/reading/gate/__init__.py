"""The one gate. Whoever proposed a candidate, only this code decides whether the document states it."""

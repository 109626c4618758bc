"""All that builds the book. README.md in this folder has a map."""

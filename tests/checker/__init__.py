"""The engine that checks what pages claim. It knows no chapter. See README.md."""

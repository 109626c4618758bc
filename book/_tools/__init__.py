"""All that builds the book. README.md in this folder has a map."""

import sys

# nbformat's jsonschema would spend two seconds on building this optional checker of addresses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

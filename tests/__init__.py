"""pytest loads this before its other plugins, and rewrites the asserts of all that is in it."""

import sys

# nbformat's jsonschema builds this optional checker of IRIs on import, if it is installed. That
# takes two seconds in every process, and notebooks have no use for it.
sys.modules.setdefault("rfc3987_syntax", None)

"""What the page's elements show, as {element id: {property: value}}.

A property is `text`, `html`, `value`, `checked`, `style` (a dict), `dialog` (whether it is open),
`share` (of a progress bar, or None), `code` (for the editor, with the line of an error),
or else the name of an attribute, which False removes.
`web/` applies what has changed since the last frame.
"""

from typing import Any

View = dict[str, dict[str, Any]]

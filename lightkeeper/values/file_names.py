"""The names that Windows does not allow a file or folder."""

import sys

# Windows takes these for devices, whatever their extension, and drops a name's last dot or space.
WINDOWS_RESERVED = r"(?i:(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\..*)?|.*[. ])\Z"

# The start of a pattern for a file's name. Other systems have no reserved names, so there it refuses nothing.
NOT_RESERVED = f"(?!{WINDOWS_RESERVED})" if sys.platform == "win32" else ""
NOT_RESERVED_RULE = ", and no name that Windows reserves, such as aux or one that ends in a dot" if NOT_RESERVED else ""

"""Settings in, a prepared server folder out.

With warm caches nothing here spawns a process or makes a request, and the libraries that would are not imported.
"""

from lightkeeper.provision.runtime import Runtime, prepare

__all__ = ["Runtime", "prepare"]

"""An offline, voice-driven host for two table games. Unofficial.

The public Python surface is `voicehost.__version__` and `voicehost.cli.main`. Programs build on
the commands, events and routes in docs/interface.md; every other module is internal.
"""

import logging
import os

# onnxruntime reports to its maker and writes a device id, unless told this before it is imported.
# Here, it covers every module of ours and every process that one starts.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# The terminal may be read out by a screen reader, so nothing is logged without --verbose.
logging.getLogger(__name__).addHandler(logging.NullHandler())

__version__ = "0.1.0"

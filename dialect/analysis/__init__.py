"""Questions about a module that passes, drivers and exporters share. Nothing here edits it."""

"""The public functions. Each checks its arguments, calls the native module and wraps its answer."""

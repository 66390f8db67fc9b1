import signal

# A shell that starts the tests in the background ignores Ctrl-C for them, and for all that they start.
signal.signal(signal.SIGINT, signal.default_int_handler)

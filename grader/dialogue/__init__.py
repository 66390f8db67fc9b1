"""Conversations: recognising messages, playing, and following the reference. No processes, files or clocks."""

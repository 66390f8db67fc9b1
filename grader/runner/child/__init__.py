"""The code that runs beside the student's program, under the course's interpreter.

It needs Python 3.8 or later, and only the standard library. Whatever it imports is copied by every fork, so it
imports little: not even `typing`, which is why each module defines its own TYPE_CHECKING.
"""

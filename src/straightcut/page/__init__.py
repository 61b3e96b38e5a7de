"""Steps in, results out. The build and the reader's browser both run this, and nothing else.

It needs only the standard library.
"""

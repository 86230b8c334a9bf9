# Generated from the command and function tables by `make bindings`. Don't edit.
# ruff: noqa
# fmt: off
"""What is written from the tables."""

"""Checks the arguments of a call, and converts words and tables to what the native module takes."""

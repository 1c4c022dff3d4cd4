"""Imports Dask's `distributed`, or says how to install it."""

try:
    import distributed
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError('a cluster needs Dask: install lexact with its extra, as "lexact[cluster]"') from missing

__all__ = ["distributed"]

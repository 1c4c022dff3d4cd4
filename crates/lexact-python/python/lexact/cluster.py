"""Proofs on a Dask cluster. This needs the package's `cluster` extra, here and on every worker."""

from ._cluster.solve import solve

__all__ = ["solve"]

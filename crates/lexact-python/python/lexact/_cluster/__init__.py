"""Proofs on a Dask cluster. Importing this package does not import Dask; importing its `dependency` does."""

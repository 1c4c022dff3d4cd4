//! Replays a strategy for every secret, with scoring code that the solver does not share.

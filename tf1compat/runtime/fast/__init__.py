"""The fast `Session.run`: it reuses what a run works out from its arguments, and skips the thread pool where it can."""

"""The removed functions that had no successor, and the adapters that give changed ones their old behaviour."""

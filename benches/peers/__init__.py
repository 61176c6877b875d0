"""Drivers for other solvers, each with the best settings that we found for it."""

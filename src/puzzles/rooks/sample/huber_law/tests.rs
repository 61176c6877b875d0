//! The bound against brute force.

//! Tools for those who solve and set the judges' problems: validating a file, stress testing a
//! program, and writing a problem package.

mod file;
mod mistakes;
mod package;
mod slowness;
mod stress;
mod supply;
#[cfg(test)]
mod tests;
mod validate;

pub use file::Spacing;
pub use package::{Package, PackageLayout, package_objections};
pub use stress::{Cause, Counterexample, Fault, Program, Report, Stress, Verdict};
pub use validate::validate;

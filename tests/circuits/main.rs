//! All of `prove` that can be tested without a solver.

mod fingerprint;
mod formulas;
mod random;
mod rulings;
mod simplifying;
mod translation;

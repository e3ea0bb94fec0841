//! All of `prove` that can be tested without a solver.

mod formulas;
mod rulings;
mod simplifying;
mod translation;

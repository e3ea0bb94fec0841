//! Programs written against the library API of each release, which must still compile and pass.
//! tests/cli/release checks the saved files in the folders beside this one.

mod library_1_0;
mod library_1_1;
mod library_2_0;
mod shapes;

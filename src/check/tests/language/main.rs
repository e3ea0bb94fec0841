//! The language of properties and conditions.

mod doubt;
mod limits;
mod meaning;
mod mistakes;
mod names;
mod steering;
mod toy;

//! Examples whose expected numbers were worked out from the sources, and not by running the model.

mod errata;
mod laws;
mod numbers;
mod page;
mod party;
mod quirks;
mod scene;
mod sets;
mod updates;

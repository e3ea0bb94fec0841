//! The workbench in a browser. It is to the site what src/cli is to a terminal, and has no logic
//! of its own.
//!
//! Each exported function takes a request in JSON and a [`host::Host`], and gives its answer in
//! JSON. src/web/app/workbench calls them in a worker.

mod answer;
mod check;
mod example;
mod find;
mod host;
mod live;
mod scenario;
mod search;
mod watch;

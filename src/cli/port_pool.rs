//! A pool of port processes, so that a sweep or a search has one for each of its threads.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use followspec_calls::Case;
use followspec_calls::port::{CallContext, Port, PortError, PortPool};
use followspec_calls::record::Record;

use crate::args::PortArgs;
use crate::port::ProcessPort;

type IdlePorts = Arc<Mutex<Vec<ProcessPort>>>;

pub struct ProcessPool<'a> {
    args: &'a PortArgs,
    idle: IdlePorts,
}

/// It returns its process to the pool when it is dropped, unless that has failed.
struct Lease {
    process: Option<ProcessPort>,
    idle: IdlePorts,
}

impl<'a> ProcessPool<'a> {
    /// `None` if no port was given. One process starts at once, so that a wrong command fails early.
    pub fn start(args: &'a PortArgs) -> Result<Option<ProcessPool<'a>>> {
        if args.command.is_empty() {
            return Ok(None);
        }
        Ok(Some(ProcessPool { args, idle: Arc::new(Mutex::new(vec![args.spawn()?])) }))
    }

    /// Ends each process, and checks that it exits cleanly.
    pub fn finish(&self) -> Result<(), PortError> {
        self.idle
            .lock()
            .expect("no thread has panicked")
            .drain(..)
            .try_for_each(|mut port| port.finish())
    }
}

impl PortPool for ProcessPool<'_> {
    fn lease(&self) -> Result<Box<dyn Port>, PortError> {
        let idle = self.idle.lock().expect("no thread has panicked").pop();
        let process = idle.map_or_else(|| self.args.spawn(), Ok).map_err(|error| PortError {
            message: format!("could not be started once more: {error:#}"),
            answer_count: 0,
            last_question: None,
            stderr_tail: String::new(),
        })?;
        Ok(Box::new(Lease { process: Some(process), idle: self.idle.clone() }))
    }
}

impl Port for Lease {
    fn ask(&mut self, case: &Case, context: CallContext) -> Result<Record, PortError> {
        let process = self.process.as_mut().expect("a run ends when its port fails");
        process.ask(case, context).inspect_err(|_| self.process = None)
    }

    /// The process goes on to serve other runs.
    fn finish(&mut self) -> Result<(), PortError> {
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Ok(mut idle) = self.idle.lock() {
            idle.extend(self.process.take());
        }
    }
}

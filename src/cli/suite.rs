//! `run` on several files and folders: finds the scenarios, runs them in parallel, and prints their
//! results in order.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Result, anyhow};
use followspec_common::workers::Workers;
use followspec_report::{SuiteEntry, SuiteReport};

use crate::args::GlobalArgs;
use crate::files::{InputPath, display_path, toml_files_below};
use crate::progress;
use crate::terminal::{self, PALETTE};

/// A scenario's file, or a folder that gave none.
pub struct Member {
    pub path: InputPath,
    error: Option<anyhow::Error>,
}

/// Expands the folders among `paths`. A file that is reached twice is run once, and those of `skipped`
/// are left out of folders.
pub fn find_members<'a>(
    paths: impl Iterator<Item = &'a InputPath>,
    skipped: &[InputPath],
) -> Vec<Member> {
    let identity = |path: &InputPath| path.canonicalize().unwrap_or_else(|_| path.to_path_buf());
    let skipped: HashSet<_> = skipped.iter().map(identity).collect();
    let list = |folder: &InputPath| {
        let mut files = toml_files_below(folder)?;
        files.retain(|file| !skipped.contains(&identity(file)));
        if files.is_empty() {
            Err(anyhow!("there is no scenario (*.toml) in this folder, or below it"))
        } else {
            Ok(files)
        }
    };
    let mut members = Vec::new();
    for path in paths {
        let files = if path.is_dir() {
            list(path)
        } else if path.extension().is_none() && !path.exists() && **path != *"-" {
            Err(anyhow!("there is no such file or folder. A port's command goes after `--`"))
        } else {
            Ok(vec![path.clone()])
        };
        match files {
            Ok(files) => members.extend(files.into_iter().map(|path| Member { path, error: None })),
            Err(error) => members.push(Member { path: path.clone(), error: Some(error) }),
        }
    }
    let mut seen = HashSet::new();
    members.retain(|member| seen.insert(identity(&member.path)));
    members
}

/// Adds each member's result to the report, and prints its line as soon as all earlier ones are printed.
pub fn run_members(
    members: &[Member],
    report: &mut SuiteReport,
    global: &GlobalArgs,
    run: impl Fn(&InputPath) -> Result<SuiteEntry> + Sync,
) -> Result<()> {
    let work = |index: u64| {
        let (Member { path, error }, start) = (&members[index as usize], Instant::now());
        let failed = |error: &anyhow::Error| {
            SuiteEntry::from_error(display_path(path), format!("{error:#}"))
        };
        let (mut entry, warnings) = terminal::capture_warnings(|| match error {
            Some(error) => failed(error),
            None => run(path).unwrap_or_else(|error| failed(&error)),
        });
        entry.seconds = start.elapsed().as_secs_f64();
        entry.add_warnings(&warnings);
        (entry, warnings)
    };
    let bar = progress::bar(Some(members.len() as u64), "scenarios");
    let flow = global.threads().map_ordered(0..members.len() as u64, work, |(entry, warnings)| {
        let printed = bar.suspend(|| {
            warnings.iter().for_each(terminal::warn);
            entry.error.iter().for_each(terminal::error);
            if global.json {
                terminal::print(&entry.json_line)
            } else {
                terminal::print(entry.line(PALETTE))
            }
        });
        bar.inc(1);
        report.add(entry);
        printed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    flow.break_value().map_or(Ok(()), |error| Err(error.into()))
}

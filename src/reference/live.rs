//! An entry's example as a reader of the site has changed it.

use serde::Deserialize;

use super::live_answer::LiveResponse;
use super::live_edits::Edit;
use super::search::find_by_id;
use super::{live_call, live_chain};
use followspec_common::text::excerpt;

#[derive(Deserialize)]
pub struct LiveRequest {
    /// The entry that the example belongs to.
    pub id: String,
    /// The call, or nothing for the entry's example of the whole party.
    pub record: Option<String>,
    /// The errata whose observed side is taken, if they are not the record's.
    pub reading: Option<Vec<String>>,
    #[serde(default)]
    pub edits: Vec<Edit>,
}

impl LiveRequest {
    pub fn evaluate(&self) -> Result<LiveResponse, String> {
        let [subject] = find_by_id(&self.id)[..] else {
            return Err(format!("no entry has the id `{}`", excerpt(&self.id)));
        };
        match &self.record {
            Some(record) => {
                live_call::answer(subject, record, self.reading.as_deref(), &self.edits)
            }
            None => live_chain::answer(subject, &self.edits),
        }
    }
}

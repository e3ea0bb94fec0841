//! An entry's example as a reader of the site has changed it.

use serde::Deserialize;

use super::live_answer::LiveAnswer;
use super::live_edits::TypedInput;
use super::search::with_id;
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
    pub edits: Vec<TypedInput>,
}

impl LiveRequest {
    pub fn answer(&self) -> Result<LiveAnswer, String> {
        let [subject] = with_id(&self.id)[..] else {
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

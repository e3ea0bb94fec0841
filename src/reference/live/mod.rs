//! Live examples. On the site, a reader can edit the inputs of an entry's example. The page sends
//! the edits as a [`LiveRequest`], and shows the [`LiveResponse`] that the model computes.

mod call;
mod chain;
mod form;

use followspec_common::document::Document;
use followspec_common::text::excerpt;
use serde::{Deserialize, Serialize};

use self::form::{Edit, FormInput};
use crate::search::find_by_id;

#[derive(Deserialize)]
pub struct LiveRequest {
    /// The entry that the example belongs to.
    id: String,
    /// The call, as a record. `None` stands for the entry's example of the chain.
    record: Option<String>,
    /// The errata whose observed side is taken. `None` keeps the record's reading.
    reading: Option<Vec<String>>,
    #[serde(default)]
    edits: Vec<Edit>,
}

#[derive(Default, Serialize)]
pub struct LiveResponse {
    inputs: Vec<FormInput>,
    /// Empty for an operation on the chain, which is the same in every reading.
    errata: Vec<ErratumState>,
    /// The edits that could not be parsed. The response is computed without them.
    errors: Vec<InputError>,
    /// Whether the edited example still demonstrates the entry.
    shows: bool,
    /// The same, as a sentence.
    verdict: String,
    /// For an erratum, a row for each output in which its two sides differ: the name, the
    /// documented value and the observed one.
    sides: Vec<Vec<String>>,
    explanation: Document,
    /// The edited call.
    record: String,
    /// What `explain` prints for it.
    text: String,
}

#[derive(Serialize)]
struct ErratumState {
    id: &'static str,
    observed: bool,
}

#[derive(Serialize)]
struct InputError {
    name: String,
    cause: String,
}

impl LiveRequest {
    pub fn evaluate(&self) -> Result<LiveResponse, String> {
        let [subject] = find_by_id(&self.id)[..] else {
            return Err(format!("no entry has the id `{}`", excerpt(&self.id)));
        };
        match &self.record {
            Some(record) => call::evaluate(subject, record, self.reading.as_deref(), &self.edits),
            None => chain::evaluate(subject, &self.edits),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::article::subject::Subject;

    const FAR: &str = r#"{"call":"follow","world":{"following":{"position":[5,0,0]}}}"#;

    fn evaluate(request: Value) -> Value {
        let request: LiveRequest = serde_json::from_value(request).unwrap();
        serde_json::to_value(request.evaluate().unwrap()).unwrap()
    }

    fn edited(name: &str, texts: &[&str]) -> Value {
        let edits = json!([{"name": name, "texts": texts}]);
        evaluate(json!({"id": "teleport.far", "record": FAR, "edits": edits}))
    }

    #[test]
    fn every_example_shows_its_entry() {
        for subject in Subject::all() {
            let mut editable = subject.examples();
            editable.retain(|example| !matches!(example, crate::Example::History(_)));
            for record in editable.iter().flat_map(|example| example.records()) {
                let response = evaluate(json!({"id": subject.id(), "record": record}));
                assert_eq!(response["shows"], true, "{}", response["verdict"]);
            }
        }
    }

    #[test]
    fn an_edit_of_the_whole_party_can_remove_its_quirk() {
        for (id, name, text) in [
            ("quirk.id-from-allow-list", "allowed", "46, 5"),
            ("quirk.guest-vanishes", "allowed", "5 46"),
            ("quirk.gather-leaves-guests", "all", "true"),
            ("quirk.short-dig-skips-reset", "leader.digging", "true"),
            ("quirk.switch-keeps-bodies", "frames", "15"),
        ] {
            assert_eq!(evaluate(json!({"id": id}))["shows"], true, "{id}");
            let edited = evaluate(json!({"id": id, "edits": [{"name": name, "texts": [text]}]}));
            assert_eq!((&edited["shows"], &edited["errors"]), (&json!(false), &json!([])), "{id}");
        }
    }

    #[test]
    fn a_resting_frame_is_named_as_the_cause_and_a_float_may_be_as_in_csharp() {
        let resting = edited("world.frame", &["1"]);
        assert!(resting["verdict"].as_str().unwrap().contains("rests under this reading; add 1"));
        let wide = edited("followlimit", &["30f"]);
        assert_eq!((&wide["shows"], &wide["errors"]), (&json!(false), &json!([])));
    }

    #[test]
    fn a_resting_frame_is_not_blamed_if_the_next_would_be_no_better() {
        let edits = json!([{"name": "world.frame", "texts": ["1"]}, {"name": "followlimit", "texts": ["99"]}]);
        let response = evaluate(json!({"id": "teleport.far", "record": FAR, "edits": edits}));
        assert_eq!(response["verdict"], "teleport.far does not fire.");
    }

    #[test]
    fn an_edit_changes_the_result_and_the_reason() {
        let nearer = edited("following.position", &["−4", " 0", "0"]);
        assert_eq!(nearer["verdict"], "teleport.far does not fire.");
        assert!(nearer["text"].as_str().unwrap().contains("squared distance 16 ≤ followlimit 20"));
        assert!(edited("following", &["false"])["text"].as_str().unwrap().contains("follow.skip"));
    }

    #[test]
    fn a_reading_brings_its_default_but_leaves_a_typed_value() {
        let followjump = |edits: Value| {
            let reading = ["followjump-default"];
            let response = evaluate(
                json!({"id": "jump.wall", "record": FAR, "reading": reading, "edits": edits}),
            );
            let inputs = response["inputs"].as_array().unwrap();
            inputs.iter().find(|input| input["name"] == "followjump").unwrap()["texts"].clone()
        };
        assert_eq!(followjump(json!([])), json!(["3"]));
        assert_eq!(followjump(json!([{"name": "followjump", "texts": ["0.3"]}])), json!(["0.3"]));
    }

    #[test]
    fn a_bad_edit_is_reported_by_name() {
        for (name, texts, cause) in [
            ("followlimit", &["1,5"][..], "`1,5` is not a number"),
            ("followlimit", &[""], "type a number"),
            ("followlimit", &["1e99"], "too large"),
            ("world.frame", &["1.5"], "whole number"),
            ("position", &["1", "2"], "needs 3"),
            ("dead", &["maybe"], "true or false"),
            ("folowlimit", &["1"], "no input"),
        ] {
            let error = &edited(name, texts)["errors"][0];
            assert_eq!(error["name"], name);
            assert!(error["cause"].as_str().unwrap().contains(cause), "{error}");
        }
    }
}

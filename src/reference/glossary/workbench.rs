//! The words of the commands and their reports.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_spec::catalogue::Method;

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "call", synonyms: &[],
        definition: "One run of `follow`, `fixed_update` or `late_update` on one entity.",
        see_also: &[Method(Method::Follow), Method(Method::FixedUpdate), Method(Method::LateUpdate)],
    },
    GlossaryTerm {
        word: "case", synonyms: &[],
        definition: "The input of a call: the entity, the world and the reading.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "record", synonyms: &["log", "trace", "JSONL"],
        definition: "A case and an answer to it, as [a line of JSON](../records.md).",
        see_also: &[],
    },
    GlossaryTerm {
        word: "rule", synonyms: &[],
        definition: "A named step of a call. The [rules](rules.md) are all that the three calls do.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "erratum", synonyms: &["errata", "correction", "discrepancy"],
        definition: "A place where the public page and the observed build of the game differ. There is
            a [list of them](errata.md).",
        see_also: &[],
    },
    GlossaryTerm {
        word: "reading", synonyms: &["documented", "observed", "vanilla"],
        definition: "The set of errata whose observed side is taken. *Documented* has none, and
            *observed* has all. A scenario defaults to *observed*, and a call or a record to
            *documented*.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "law", synonyms: &["invariant", "guarantee"],
        definition: "Something that holds of every call that meets its precondition. There is a [list
            of them](laws.md).",
        see_also: &[],
    },
    GlossaryTerm {
        word: "quirk", synonyms: &["bug", "glitch", "exploit"],
        definition: "Behaviour that looks like a bug, and that a faithful port keeps. There is a [list
            of them](quirks.md).",
        see_also: &[],
    },
    GlossaryTerm {
        word: "model", synonyms: &["spec", "specification"],
        definition: "The plain implementation, in `spec/`.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "engine", synonyms: &["SIMD"],
        definition: "The fast implementation, which gives the model's answers bit for bit.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "lane", synonyms: &[],
        definition: "One of the sixteen calls that the engine makes at once.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "port", synonyms: &["mod", "patch", "Harmony", "BepInEx", "reimplementation"],
        definition: "Someone else's implementation, or a patch of the game's, which answers over the
            [step protocol](../records.md#the-step-protocol).",
        see_also: &[],
    },
    GlossaryTerm {
        word: "scenario", synonyms: &["simulation", "simulator", "replay"],
        definition: "A [file](../scenarios.md) that sets a scene for the simulator, and says what the
            player does in it.",
        see_also: &[],
    },
    GlossaryTerm {
        word: "borderline", synonyms: &["tolerance", "rounding", "epsilon", "precision"],
        definition: "A call is borderline if [rounding could decide](../records.md#comparing) one of
            its comparisons.",
        see_also: &[],
    },
];

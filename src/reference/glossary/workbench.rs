//! The words of the commands and their reports.

use crate::subject::GlossaryTerm;
use crate::subject::Subject::*;
use followspec_spec::catalogue::Method;

#[rustfmt::skip]
pub const TERMS: &[GlossaryTerm] = &[
    GlossaryTerm {
        word: "call", also: &[],
        meaning: "One run of `follow`, `fixed_update` or `late_update` on one entity.",
        see: &[Method(Method::Follow), Method(Method::FixedUpdate), Method(Method::LateUpdate)],
    },
    GlossaryTerm {
        word: "case", also: &[],
        meaning: "The input of a call: the entity, the world and the reading.",
        see: &[],
    },
    GlossaryTerm {
        word: "record", also: &["log", "trace", "JSONL"],
        meaning: "A case and an answer to it, as [a line of JSON](../records.md).",
        see: &[],
    },
    GlossaryTerm {
        word: "rule", also: &[],
        meaning: "A named step of a call. The [rules](rules.md) are all that the three calls do.",
        see: &[],
    },
    GlossaryTerm {
        word: "erratum", also: &["errata", "correction", "discrepancy"],
        meaning: "A place where the public page and the observed build of the game differ. There is
            a [list of them](errata.md).",
        see: &[],
    },
    GlossaryTerm {
        word: "reading", also: &["documented", "observed", "vanilla"],
        meaning: "The set of errata whose observed side is taken. *Documented* has none, and
            *observed* has all. A scenario defaults to *observed*, and a call or a record to
            *documented*.",
        see: &[],
    },
    GlossaryTerm {
        word: "law", also: &["invariant", "guarantee"],
        meaning: "Something that holds of every call that meets its precondition. There is a [list
            of them](laws.md).",
        see: &[],
    },
    GlossaryTerm {
        word: "quirk", also: &["bug", "glitch", "exploit"],
        meaning: "Behaviour that looks like a bug, and that a faithful port keeps. There is a [list
            of them](quirks.md).",
        see: &[],
    },
    GlossaryTerm {
        word: "model", also: &["spec", "specification"],
        meaning: "The plain implementation, in `spec/`.",
        see: &[],
    },
    GlossaryTerm {
        word: "engine", also: &["SIMD"],
        meaning: "The fast implementation, which gives the model's answers bit for bit.",
        see: &[],
    },
    GlossaryTerm {
        word: "lane", also: &[],
        meaning: "One of the sixteen calls that the engine makes at once.",
        see: &[],
    },
    GlossaryTerm {
        word: "port", also: &["mod", "patch", "Harmony", "BepInEx", "reimplementation"],
        meaning: "Someone else's implementation, or a patch of the game's, which answers over the
            [step protocol](../records.md#the-step-protocol).",
        see: &[],
    },
    GlossaryTerm {
        word: "scenario", also: &["simulation", "simulator", "replay"],
        meaning: "A [file](../scenarios.md) that sets a scene for the simulator, and says what the
            player does in it.",
        see: &[],
    },
    GlossaryTerm {
        word: "borderline", also: &["tolerance", "rounding", "epsilon", "precision"],
        meaning: "A call is borderline if [rounding could decide](../records.md#comparing) one of
            its comparisons.",
        see: &[],
    },
];

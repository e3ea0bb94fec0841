//! The words of the commands and their reports.

use crate::reference::subject::Subject::*;
use crate::reference::subject::Term;
use crate::spec::catalogue::Method;

#[rustfmt::skip]
pub const TERMS: &[Term] = &[
    Term {
        word: "call", also: &[],
        meaning: "One run of `follow`, `fixed_update` or `late_update` on one entity.",
        see: &[Method(Method::Follow), Method(Method::FixedUpdate), Method(Method::LateUpdate)],
    },
    Term {
        word: "case", also: &[],
        meaning: "The input of a call: the entity, the world and the reading.",
        see: &[],
    },
    Term {
        word: "record", also: &["log", "trace", "JSONL"],
        meaning: "A case and an answer to it, as [a line of JSON](../records.md).",
        see: &[],
    },
    Term {
        word: "rule", also: &[],
        meaning: "A named step of a call. The [rules](rules.md) are all that the three calls do.",
        see: &[],
    },
    Term {
        word: "erratum", also: &["errata", "correction", "discrepancy"],
        meaning: "A place where the public page and the observed build of the game differ. There is
            a [list of them](errata.md).",
        see: &[],
    },
    Term {
        word: "reading", also: &["documented", "observed", "vanilla"],
        meaning: "The set of errata whose observed side is taken. *Documented* has none, and
            *observed* has all.",
        see: &[],
    },
    Term {
        word: "law", also: &["invariant", "guarantee"],
        meaning: "Something that holds of every call that meets its precondition. There is a [list
            of them](laws.md).",
        see: &[],
    },
    Term {
        word: "quirk", also: &["bug", "glitch", "exploit"],
        meaning: "Behaviour that looks like a bug, and that a faithful port keeps. There is a [list
            of them](quirks.md).",
        see: &[],
    },
    Term {
        word: "model", also: &["spec", "specification"],
        meaning: "The plain implementation, in `spec/`.",
        see: &[],
    },
    Term {
        word: "engine", also: &["SIMD"],
        meaning: "The fast implementation, which gives the model's answers bit for bit.",
        see: &[],
    },
    Term {
        word: "lane", also: &[],
        meaning: "One of the sixteen calls that the engine makes at once.",
        see: &[],
    },
    Term {
        word: "port", also: &["mod", "patch", "Harmony", "BepInEx", "reimplementation"],
        meaning: "Someone else's implementation, or a patch of the game's, which answers over the
            [step protocol](../records.md#the-step-protocol).",
        see: &[],
    },
    Term {
        word: "scenario", also: &["simulation", "simulator", "replay"],
        meaning: "A [file](../scenarios.md) that sets a scene for the simulator, and says what the
            player does in it.",
        see: &[],
    },
    Term {
        word: "borderline", also: &["tolerance", "rounding", "epsilon", "precision"],
        meaning: "A call is borderline if [rounding could decide](../records.md#comparing) one of
            its comparisons.",
        see: &[],
    },
];

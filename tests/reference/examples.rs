//! The smallest call that shows each thing, found by search and answered by the model.

use followspec::call::Trace;
use followspec::call::{Case, Field, Outcome, Outputs, Part, Shown};
use followspec::cases::{Keep, Random, Recipe, any_call, is_fit_for_ports, shrink};
use followspec::explain::explain_difference;
use followspec::record::{Writer, read_line};
use followspec::spec::{Effects, Entity, Erratum, Law, Quirk, Reading, Rule, Verdict};
use followspec::text::table;

use crate::access;

fn smallest(shows: impl Fn(&Case) -> bool) -> Option<Case> {
    let shows = |case: &Case| shows(case) && is_fit_for_ports(case, &Trace::of(case));
    let candidates = (0..20_000).map(|index| {
        let source = &mut Random::new(0, index);
        Recipe::in_play(any_call(source), Reading::DOCUMENTED).unaimed(source)
    });
    let shrunk = candidates.filter(shows).take(8).map(|case| shrink(&case, Keep::default(), shows));
    shrunk.min_by_key(|case| Writer::default().question(case).len())
}

/// If it can be, the rule is seen to change a field that no other rule of the call writes.
pub fn of_rule(rule: Rule) -> String {
    let writes: Vec<_> = Rule::ALL.iter().map(|it| access::fields(it.entry(), "Writes")).collect();
    let acts = |case: &Case| {
        let Outcome { after, rules, .. } = case.model();
        let writers = |name: &str| {
            rules.iter().filter(|&it| writes[it as usize].contains(name)).collect::<Vec<_>>()
        };
        rules.contains(rule)
            && Outputs::of_entities(&case.before, &after, 0.0)
                .iter()
                .any(|it| writers(it.name()) == [rule])
    };
    let fires = |case: &Case| case.model().rules.contains(rule);
    shown(
        &smallest(acts)
            .or_else(|| smallest(fires))
            .unwrap_or_else(|| panic!("no call shows {rule}")),
    )
}

pub fn of_law(law: Law) -> String {
    shown(
        &smallest(|case| case.verdicts(&case.model()).any(|it| it == (law, Verdict::Holds)))
            .unwrap_or_else(|| panic!("no call shows {law}")),
    )
}

pub fn of_erratum(erratum: Erratum) -> String {
    let sides = |case: &Case| {
        [Reading::DOCUMENTED, Reading::DOCUMENTED.with(erratum)].map(|reading| {
            let mut case = Case { reading, ..*case };
            case.before.followjump = Entity::new(reading).followjump;
            let mut outcome = case.model();
            outcome.after.followjump = 0.0;
            outcome
        })
    };
    let differences = |[a, b]: &[Outcome; 2]| Outputs::of_outcomes(a, b);
    let mut case = smallest(|case| !differences(&sides(case)).is_empty())
        .unwrap_or_else(|| panic!("no call shows {erratum}"));
    case.before.followjump = Entity::default().followjump;
    let [documented, observed] = sides(&case);
    let outputs = Outputs::of_outcomes(&documented, &observed);
    let difference =
        explain_difference(&documented, &observed, outputs, ["documented", "observed"]);
    blocks(
        &format!("{}\n{difference}", table(&given(&case))),
        &Writer::default().question(&case).replace(r#""reading":[],"#, ""),
    )
}

pub fn of_quirk(quirk: Quirk) -> String {
    let party = r#""following":{"position":[3,0,0],"tag":"Player"}"#;
    let call = |call: &str, world: &str, before: &str| {
        let record = format!(r#"{{"call":"{call}","world":{{{world}}},"before":{{{before}}}}}"#);
        shown(&read_line(record.replace("PARTY", party).as_bytes()).unwrap().case)
    };
    let walking = r#""forcemove":true,"forcetarget":[3,0,0],"forcemultiplier":1,"forcetimer":1"#;
    let floating = |framestep: f32| {
        call(
            "fixed_update",
            &format!(r#""framestep":{framestep},"player":{{}}"#),
            r#""leiffly":true"#,
        )
    };
    match quirk {
        Quirk::TempDigsSolid => {
            call("follow", r#"PARTY,"frame":1,"player":{"digging":true}"#, r#""tempfollower":true"#)
        }
        Quirk::DeadStillWalks => call("fixed_update", "", &format!(r#""dead":true,{walking}"#)),
        Quirk::FailsafeUnderground => call(
            "late_update",
            r#"PARTY,"player":{"digging":true}"#,
            &format!(r#""playerentity":true,{walking}"#),
        ),
        Quirk::AbilitiesLinger => call(
            "follow",
            r#"PARTY,"player":{"shield":true}"#,
            r#""kinematic":true,"leiffly":true"#,
        ),
        Quirk::JumpIgnoresCooldown => call("follow", "PARTY", r#""jumpcooldown":29"#),
        Quirk::StaleGap => call(
            "follow",
            r#""following":{"position":[9,0,0]},"player":{"forceclosemove":true}"#,
            r#""detect":false"#,
        ),
        Quirk::TempFlightKeepsGravity => {
            call("follow", r#"PARTY,"player":{"flying":true}"#, r#""tempfollower":true"#)
        }
        Quirk::ShieldGrowsWithAnimid => {
            call("follow", r#"PARTY,"framestep":4,"player":{"shield":true}"#, r#""animid":96"#)
        }
        Quirk::FrameRateMatters => format!("{}\n{}", floating(2.0), floating(0.5)),
        _ => panic!("{quirk} has no example"),
    }
}

/// Rows of a table, with a label on the first.
fn labelled(label: &str, lines: Vec<String>, otherwise: &str) -> Vec<Vec<String>> {
    let lines = if lines.is_empty() { vec![otherwise.to_owned()] } else { lines };
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| vec![label.to_owned(), line]).collect()
}

fn given(case: &Case) -> Vec<Vec<String>> {
    let is_bare =
        |part: &Part| part.is_in(case) && part.fields().all(|it| it.unusual(case).is_none());
    let parts = Part::all().filter(|it| it.may_be_absent()).filter(is_bare);
    let parts = parts.map(|part| format!("{} is there, with its defaults", part.key()));
    let fields =
        Field::all().filter_map(|field| Some(format!("{field} {}", Shown(field.unusual(case)?))));
    let mut rows = labelled("call", vec![case.call.to_string()], "");
    rows.extend(labelled("given", fields.chain(parts).collect(), "the defaults"));
    rows
}

fn shown(case: &Case) -> String {
    let trace = Trace::of(case);
    let (start, end) = (
        Outcome { after: case.before, effects: Effects::default(), ..trace.outcome },
        trace.outcome,
    );
    let changes = Outputs::of_outcomes(&start, &end).iter().map(|it| {
        format!(
            "{it} {} → {}",
            it.show(&start.after, &start.effects),
            it.show(&end.after, &end.effects)
        )
    });
    let rules: Vec<&str> = trace.rules().map(Rule::id).collect();
    let mut rows = given(case);
    rows.extend(labelled("fires", rules.chunks(4).map(|it| it.join("  ")).collect(), "no rule"));
    rows.extend(labelled("changes", changes.collect(), "nothing"));
    blocks(&table(&rows), &Writer::default().record(case, &end))
}

fn blocks(table: &str, record: &str) -> String {
    let table: String =
        table.lines().map(|line| format!("{}\n", line.get(2..).unwrap_or_default())).collect();
    format!("```text\n{table}```\n\n```json\n{record}\n```\n")
}

//! A property's wires say what its evaluator says.

use followspec_calls::Case;
use followspec_calls::generator::{RandomSource, Rng};
use followspec_check::property::{Property, Scope, parse_expression};
use followspec_prove::logic::Circuit;
use followspec_prove::{Conjecture, PropertyConjecture, Translation};
use followspec_prove_words::encode_input;
use followspec_spec::{Call, Reading, Rule, Verdict};

use crate::translation::{carried, cases};

const RELATIONS: [&str; 6] = ["<", "<=", "==", "!=", ">=", ">"];

fn word(list: &'static str, random: &mut Rng) -> String {
    random.pick(&list.split_whitespace().collect::<Vec<_>>()).to_owned()
}

fn integer(random: &mut Rng) -> String {
    word("before.animid after.animstate before.forcestop world.frame -1 0 1 3 5000000000", random)
}

fn vector(depth: u32, random: &mut Rng) -> String {
    let names = "before.position after.position after.velocity world.player.sprite_right \
        world.following.position world.camera.forward [0,0,0]";
    match random.below(if depth == 0 { 1 } else { 5 }) {
        0 | 1 => word(names, random),
        2 => format!("flat({})", vector(depth - 1, random)),
        3 => format!("({} * {})", vector(depth - 1, random), number(depth - 1, random)),
        _ => format!("({} - {})", vector(depth - 1, random), vector(depth - 1, random)),
    }
}

fn number(depth: u32, random: &mut Rng) -> String {
    let names = "before.followlimit after.forcemultiplier after.velocity.y after.deltavelocity.z \
        world.player.switchcooldown world.framestep before.animid 0 2 0.5 1.25 20";
    let inner = |random: &mut Rng| number(depth - 1, random);
    match random.below(if depth == 0 { 1 } else { 7 }) {
        0 | 1 => word(names, random),
        2 => format!("{}({})", word("- abs", random), inner(random)),
        3 => format!("{}({}, {})", word("min max", random), inner(random), inner(random)),
        4 => format!("length({})", vector(depth - 1, random)),
        _ => format!("({} {} {})", inner(random), word("+ - * /", random), inner(random)),
    }
}

fn condition(depth: u32, random: &mut Rng) -> String {
    let flags = "before.onground after.gravity world.player world.following world.player.flip \
        effects.jumped effects.probe effects.fault call=='follow' world.following.tag=='Player' \
        world.following.tag!='Untagged' true";
    let relation = random.pick(&RELATIONS);
    let inner = |random: &mut Rng| condition(depth - 1, random);
    match random.below(if depth == 0 { 8 } else { 14 }) {
        0 => word(flags, random),
        1 => format!("fired({})", random.pick(Rule::ALL)),
        2 => format!("{} {relation} {}", integer(random), integer(random)),
        3 | 4 => format!("{} {relation} {}", number(2, random), number(2, random)),
        5 => format!("{} {} {}", vector(1, random), word("== !=", random), vector(1, random)),
        6 => format!("same({}, {})", number(1, random), number(1, random)),
        7 => format!("finite({})", number(2, random)),
        8 => format!("not ({})", inner(random)),
        _ => {
            format!("({}) {} ({})", inner(random), word("and or implies ==", random), inner(random))
        }
    }
}

/// What the wires say of each case, all of which are of the call.
fn wired(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    call: Call,
    cases: &[Case],
) -> Vec<Verdict> {
    let mut circuit = Circuit::default();
    let wires = conjecture.encode(translation, call, &mut circuit);
    let verdict = |case: &Case| {
        let values = circuit.evaluate(&encode_input(case.reading, case.before, case.world));
        match [values[wires.applies.index()], values[wires.is_broken.index()]] {
            [0, 0] => Verdict::DoesNotApply,
            [1, 0] => Verdict::Holds,
            [1, 1] => Verdict::Broken,
            _ => panic!("it is broken where it does not apply"),
        }
    };
    cases.iter().map(verdict).collect()
}

#[test]
fn random_properties_are_judged_alike() {
    let translation = carried();
    let mut counts = [0; 3];
    for seed in 0..400 {
        let random = &mut Rng::new(seed, 0);
        let text = condition(2, random);
        let property = Property::unnamed(
            parse_expression(&text).unwrap_or_else(|error| panic!("{}", error.render(&text))),
        );
        let scope = random.pick(&[Scope::Ordinary, Scope::Extremes]);
        let reading = random.pick(&[None, Some(Reading::DOCUMENTED), Some(Reading::OBSERVED)]);
        let proposition = PropertyConjecture { property, scope, reading };

        let call = random.pick(Call::ALL);
        let fitted = |case: Case| {
            scope.clamp_case(Case { call, reading: reading.unwrap_or(case.reading), ..case })
        };
        let cases: Vec<Case> = cases(seed, 60).map(fitted).collect();
        for (case, verdict) in cases.iter().zip(wired(&proposition, &translation, call, &cases)) {
            assert_eq!(verdict, proposition.evaluate(case), "{text} of {case:?}");
            counts[verdict as usize] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn ordinary_calls_end_at_ten_thousand() {
    let property = Property::unnamed(parse_expression("before.speed == 1").unwrap());
    let proposition = PropertyConjecture { property, scope: Scope::Ordinary, reading: None };
    let with_speed = |speed: f32| {
        let mut case = Case::new(Call::Follow, Reading::DOCUMENTED);
        case.before.speed = speed;
        case
    };
    let cases = [1e4, -1e4, 1e4_f32.next_up(), f32::NEG_INFINITY, f32::NAN].map(with_speed);
    let expected = [[Verdict::Broken; 2].as_slice(), &[Verdict::DoesNotApply; 3]].concat();
    assert_eq!(wired(&proposition, &carried(), Call::Follow, &cases), expected);
    assert_eq!(cases.map(|case| proposition.evaluate(&case)).as_slice(), expected);
}

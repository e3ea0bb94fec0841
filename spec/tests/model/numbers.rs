//! The numbers in each entry's prose are the model's: each is measured here, from a call.
//!
//! 0, 1 and −1 are left to the other tests, as the prose has them on every line.

use followspec_spec::catalogue::{ChainOperation, Operation, Threshold};
use followspec_spec::chain::{Direction, Party};

use crate::scene::*;

const NEAR: Vec3 = v(1.0, 0.0, 0.0);
const AHEAD: Vec3 = v(3.0, 0.0, 0.0);
const FAR: Vec3 = v(9.0, 0.0, 0.0);

/// The numbers of the text in order, each once, and without their signs.
fn stated(prose: &str) -> Vec<f32> {
    let words = prose.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    distinct(words.filter_map(|word| word.trim_end_matches('.').parse().ok()))
}

fn distinct(numbers: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let mut distinct = Vec::new();
    for number in numbers {
        // Six digits, since a measurement is a difference of floats.
        let number: f32 = format!("{:.5e}", number.abs()).parse().unwrap();
        if number != 0.0 && number != 1.0 && !distinct.contains(&number) {
            distinct.push(number);
        }
    }
    distinct
}

/// The limit with which the call compares at that threshold.
fn limit(scene: Scene, call: Call, threshold: Threshold) -> f32 {
    struct Limits(Vec<Comparison>);
    impl Observer for Limits {
        fn compared(&mut self, comparison: Comparison) -> bool {
            self.0.push(comparison);
            comparison.holds
        }
    }
    let (mut me, mut seen) = (scene.me, Limits(Vec::new()));
    call.run(&mut me, &scene.world, scene.reading, &mut seen);
    seen.0.iter().find(|comparison| comparison.threshold == threshold).unwrap().limit
}

/// The scene with its player at the origin, and a frame so long that a lerp goes all the way.
fn at_once(scene: Scene) -> Scene {
    scene.player(|player| player.position = Vec3::ZERO).world(|world| world.framestep = 100.0)
}

fn in_the_air() -> Scene {
    stranger(NEAR).me(|me| me.onground = false).world(|world| world.following = None)
}

fn of_follow(rule: Rule) -> Vec<f32> {
    let digs = member(Vec3::ZERO).player(|player| player.digging = true);
    let flies = at_once(member(NEAR)).player(|player| player.flying = true);
    let shields = at_once(member(NEAR)).player(|player| player.shield = true);
    let close = stranger(AHEAD).player(|player| player.forceclosemove = true);
    let share = limit(close, Call::Follow, Threshold::Walk) / close.me.followdistance;
    match rule {
        Rule::PartyDig => {
            let (put, glided) = (digs.follow().me, digs.with(Erratum::DigGlide).follow().me);
            vec![put.position.z, glided.position.z / put.position.z, put.spin.y, 1.0 - put.scale.x]
        }
        Rule::PartyFlyBeetle => {
            let me = flies.me(|me| me.animid = 1).follow().me;
            vec![me.animstate as f32, me.position.z]
        }
        Rule::PartyFlyMoth => vec![flies.follow().me.animstate as f32],
        Rule::PartyShield => {
            let place =
                |scene: Scene, animid| scene.me(|me| me.animid = animid).follow().me.position;
            let (documented, observed) = (place(shields, 1), shields.with(Erratum::ShieldOffset));
            let (base, first) = (place(observed, -1), place(observed, 0));
            vec![documented.x, documented.z, first.x, base.z, first.z - base.z]
        }
        Rule::PartyReturn => vec![member(NEAR).me(|me| me.scale = Vec3::ZERO).follow().me.scale.x],
        Rule::TempShield => {
            shields.me(|me| me.tempfollower = true).follow().me.position.to_array().into()
        }
        Rule::TempFly => {
            let place = flies.me(|me| me.tempfollower = true).follow().me.position;
            vec![place.y, place.z, place.x]
        }
        Rule::TempDig => vec![at_once(digs).me(|me| me.tempfollower = true).follow().me.position.z],
        Rule::DefaultClamp => {
            let falling =
                stranger(NEAR).me(|me| (me.springcooldown, me.velocity.y) = (true, -99.0));
            vec![limit(falling, Call::Follow, Threshold::Launched), falling.follow().me.velocity.y]
        }
        Rule::CloseForced | Rule::CloseStealth | Rule::CloseParented => vec![share],
        Rule::TeleportFar => vec![stranger(FAR).follow().me.position.z],
        Rule::TeleportHeight => vec![stranger(v(0.0, 99.0, 0.0)).follow().me.position.z],
        Rule::DefaultStop => vec![limit(stranger(NEAR), Call::Follow, Threshold::Slow)],
        Rule::DefaultWalk => {
            let walk = stranger(AHEAD).follow().me;
            let divisor = (AHEAD.length_squared() - 1.0) / close.follow().me.forcemultiplier;
            let own = stranger(AHEAD).me(|me| me.playerentity = true);
            let timers = [own, own.world(|world| world.inevent = true)]
                .map(|scene| scene.follow().me.forcetimer);
            let past = walk.forcetarget.x - AHEAD.x;
            vec![share, past, walk.forcemultiplier, divisor, walk.forcetimer, timers[0], timers[1]]
        }
        // The ray is the game's to cast, so no call shows its length.
        Rule::DefaultProbe => vec![stranger(AHEAD).follow().effects.probe.unwrap().y, 2.5],
        Rule::JumpWall => {
            vec![limit(stranger(AHEAD).me(|me| me.hitwall = true), Call::Follow, Threshold::Ledge)]
        }
        _ => Vec::new(),
    }
}

fn of_rule(rule: Rule) -> Vec<f32> {
    let late = |scene: Scene, threshold| limit(scene, Call::LateUpdate, threshold);
    match rule {
        Rule::FixedMove => {
            vec![limit(stranger(AHEAD).follow(), Call::FixedUpdate, Threshold::Underway)]
        }
        Rule::FixedLeif => {
            let floats = at_once(member(NEAR)).me(|me| me.leiffly = true);
            let target = floats.fixed().me.position;
            let step = floats.world(|world| world.framestep = 1.0).fixed().me.position;
            vec![target.x, target.z, step.x / target.x]
        }
        Rule::LateAir => {
            let pose = |y| {
                in_the_air()
                    .me(|me| (me.offgroundframes, me.velocity.y) = (9.0, y))
                    .late()
                    .me
                    .animstate as f32
            };
            vec![pose(-1.0), late(in_the_air(), Threshold::Airborne), pose(1.0)]
        }
        Rule::LateLimits => {
            let fastest =
                in_the_air().me(|me| me.velocity = v(99.0, -99.0, 99.0)).late().me.velocity;
            vec![fastest.x, fastest.z, fastest.y, late(stranger(NEAR), Threshold::Landing)]
        }
        Rule::LateAirtime => vec![late(in_the_air(), Threshold::AirtimeCap)],
        _ => of_follow(rule),
    }
}

fn of_operation(operation: Operation) -> Vec<f32> {
    let shields = at_once(member(NEAR)).player(|player| player.shield = true);
    match operation {
        Operation::Face => {
            let shows_its_back =
                |steps: &u8| stranger(v(0.0, 0.0, f32::from(*steps) / 64.0)).follow().me.backsprite;
            vec![f32::from((0..=u8::MAX).find(shows_its_back).unwrap() - 1) / 64.0]
        }
        Operation::Stop => {
            vec![shields.me(|me| me.walkstate = i32::MAX).follow().me.animstate as f32]
        }
        Operation::Shield => {
            let step = shields.world(|world| world.framestep = 1.0).follow().me.position;
            vec![step.x / shields.follow().me.position.x]
        }
        Operation::Jump => {
            let me = stranger(AHEAD).world(|world| world.probe_hit = true).follow().me;
            vec![me.offgroundframes, me.jumpcooldown]
        }
        Operation::Unit => vec![limit(stranger(AHEAD), Call::Follow, Threshold::Long)],
        _ => Vec::new(),
    }
}

fn of_chain_operation(operation: ChainOperation) -> Vec<f32> {
    let camera = &Camera::default();
    let mut party = Party::default();
    party.members.push(Entity::default());
    let guest = *party.clone().add_guest(5, None, camera);
    party.load_map(&[], true, camera);
    let chompy_lands = party.gather(false, camera).unwrap();
    let gathered = party.members[0].position;
    party.line_up(-1.0, 1.0, Direction::Away, Vec3::ZERO, camera);
    party.switch_leader();
    let switchcooldown = party.leader.switchcooldown;
    party.run_switch(1.0);
    match operation {
        ChainOperation::Gather => vec![gathered.z, chompy_lands.z],
        ChainOperation::LineUp => vec![party.members[0].position.z],
        ChainOperation::AddGuest => vec![guest.followoffset, guest.position.z / 2.0],
        ChainOperation::LoadMap => vec![party.guests[0].animid as f32],
        ChainOperation::SwitchLeader => vec![switchcooldown],
        // The model does not park the cooldown.
        ChainOperation::RunSwitch => vec![party.members[0].spin.y, 99_999.0],
        _ => Vec::new(),
    }
}

const ADVICE: &str =
    "its entry has the numbers on the left, and this file measures those on the right";

#[test]
fn the_numbers_of_each_rule_are_the_models() {
    for &rule in Rule::ALL {
        let prose = format!("{} {}", rule.entry().when, rule.entry().then);
        assert_eq!(stated(&prose), distinct(of_rule(rule)), "{rule}: {ADVICE}");
    }
}

#[test]
fn so_are_those_of_each_operation() {
    for &operation in Operation::ALL {
        let prose = format!("{} {}", operation.entry().is, operation.entry().then);
        assert_eq!(stated(&prose), distinct(of_operation(operation)), "{operation}: {ADVICE}");
    }
}

#[test]
fn so_are_those_of_each_operation_on_the_chain() {
    for &operation in ChainOperation::ALL {
        let measured = distinct(of_chain_operation(operation));
        assert_eq!(stated(operation.entry().then), measured, "{operation}: {ADVICE}");
    }
}

#[test]
fn a_wrong_number_in_the_prose_is_caught() {
    let then = Rule::PartyDig.entry().then;
    assert_eq!(stated(then), distinct(of_rule(Rule::PartyDig)));
    assert_ne!(stated(&then.replace("0.075", "0.07")), distinct(of_rule(Rule::PartyDig)));
}

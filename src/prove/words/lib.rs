//! Encodes a call's input and output as arrays of 32-bit words, which is how a circuit sees them.
//!
//! Every array decodes to some input, and every input has an encoding, so a proof over all arrays
//! covers all inputs. The harness in tests/proof compiles this crate to LLVM IR, so it depends only
//! on the model.

use followspec_spec::fields::{Map, Value};
use followspec_spec::{
    Camera, Effects, Entity, Erratum, Fault, Following, Member, Player, Reading, Rule, Rules, Tag,
    Vec2, Vec3, World,
};

/// Input word: the reading, with a bit for each erratum.
pub const READING: usize = 0;
/// Input word: whether there is a player.
pub const HAS_PLAYER: usize = 1;
/// Input word: whether someone is followed.
pub const HAS_FOLLOWING: usize = 2;
/// Input word: the first field. Each field takes one word, or one for each axis.
pub const FIRST_FIELD: usize = 3;

/// Output word: whether the entity jumped.
pub const JUMPED: usize = 0;
/// Output word: 0 for no fault, or else its index in `Fault::ALL` plus one.
pub const FAULT: usize = 1;
/// Output word: whether a ray was cast. The ray's origin follows.
pub const HAS_PROBE: usize = 2;
/// Output word: the first of one Boolean for each rule.
pub const FIRST_RULE: usize = HAS_PROBE + 4;
/// Output word: the entity's first field.
pub const FIRST_OUTPUT_FIELD: usize = FIRST_RULE + Rule::ALL.len();

const FIELDS: usize = Entity::FIELDS.len()
    + World::FIELDS.len()
    + Camera::FIELDS.len()
    + Member::FIELDS.len()
    + Player::FIELDS.len()
    + Following::FIELDS.len();

/// An upper bound, which allows for every field being a vector.
pub const INPUT_WORDS: usize = FIRST_FIELD + 3 * FIELDS;
/// An upper bound, like [`INPUT_WORDS`].
pub const OUTPUT_WORDS: usize = FIRST_OUTPUT_FIELD + 3 * Entity::FIELDS.len();

pub type InputWords = [u32; INPUT_WORDS];
pub type OutputWords = [u32; OUTPUT_WORDS];

pub fn decode_reading(input: &InputWords) -> Reading {
    let is_observed = |erratum: &Erratum| (input[READING] >> *erratum as u32) & 1 == 1;
    Erratum::ALL.iter().copied().filter(is_observed).collect()
}

#[inline(never)]
pub fn decode_input(input: &InputWords) -> (Entity, World) {
    let mut entity = Entity::default();
    let mut world = World::default();
    let mut player = Player::default();
    let mut following = Following::default();

    let reader = &mut WordReader { words: input, next: FIRST_FIELD };
    entity.map_fields(reader);
    world.map_fields(reader);
    world.camera.map_fields(reader);
    world.last_member.map_fields(reader);
    player.map_fields(reader);
    following.map_fields(reader);

    world.player = is_set(input[HAS_PLAYER]).then_some(player);
    world.following = is_set(input[HAS_FOLLOWING]).then_some(following);
    (entity, world)
}

pub fn encode_reading(reading: Reading) -> u32 {
    reading.errata().fold(0, |word, erratum| word | (1 << erratum as u32))
}

#[inline(never)]
pub fn encode_input(reading: Reading, mut entity: Entity, mut world: World) -> InputWords {
    let mut input = [0; INPUT_WORDS];
    input[READING] = encode_reading(reading);
    input[HAS_PLAYER] = world.player.is_some().into();
    input[HAS_FOLLOWING] = world.following.is_some().into();

    let writer = &mut WordWriter { words: &mut input, next: FIRST_FIELD };
    entity.map_fields(writer);
    world.map_fields(writer);
    world.camera.map_fields(writer);
    world.last_member.map_fields(writer);
    world.player.unwrap_or_default().map_fields(writer);
    world.following.unwrap_or_default().map_fields(writer);
    input
}

#[inline(never)]
pub fn encode_output(mut after: Entity, effects: Effects, rules: Rules) -> OutputWords {
    let mut output = [0; OUTPUT_WORDS];
    output[JUMPED] = effects.jumped.into();
    output[FAULT] = effects.fault.map_or(0, |fault: Fault| fault as u32 + 1);
    output[HAS_PROBE] = effects.probe.is_some().into();
    let origin = effects.probe.unwrap_or_default();
    WordWriter { words: &mut output, next: HAS_PROBE + 1 }.map(origin.into());
    for &rule in Rule::ALL {
        output[FIRST_RULE + rule as usize] = rules.contains(rule).into();
    }
    after.map_fields(&mut WordWriter { words: &mut output, next: FIRST_OUTPUT_FIELD });
    output
}

/// A Boolean is the lowest bit of its word.
fn is_set(word: u32) -> bool {
    word & 1 == 1
}

struct WordReader<'a> {
    words: &'a [u32],
    next: usize,
}

impl WordReader<'_> {
    #[inline(always)]
    fn word(&mut self) -> u32 {
        self.next += 1;
        self.words[self.next - 1]
    }

    #[inline(always)]
    fn float(&mut self) -> f32 {
        f32::from_bits(self.word())
    }

    /// The low bits are the tag's index. An index out of range decodes to the first tag.
    #[inline(always)]
    fn tag(&mut self) -> Tag {
        let value = self.word() as usize % Tag::ALL.len().next_power_of_two();
        Tag::ALL.get(value).copied().unwrap_or(Tag::ALL[0])
    }
}

impl Map for WordReader<'_> {
    #[inline(always)]
    fn map(&mut self, kind: Value) -> Value {
        match kind {
            Value::Flag(_) => is_set(self.word()).into(),
            Value::Integer(_) => self.word().cast_signed().into(),
            Value::Number(_) => self.float().into(),
            Value::Pair(_) => Vec2::new(self.float(), self.float()).into(),
            Value::Vector(_) => Vec3::new(self.float(), self.float(), self.float()).into(),
            Value::Tag(_) => self.tag().into(),
        }
    }
}

struct WordWriter<'a> {
    words: &'a mut [u32],
    next: usize,
}

impl WordWriter<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, words: [u32; N]) {
        self.words[self.next..self.next + N].copy_from_slice(&words);
        self.next += N;
    }
}

impl Map for WordWriter<'_> {
    #[inline(always)]
    fn map(&mut self, value: Value) -> Value {
        match value {
            Value::Flag(flag) => self.put([flag.into()]),
            Value::Integer(integer) => self.put([integer.cast_unsigned()]),
            Value::Number(value) => self.put([value.to_bits()]),
            Value::Pair(pair) => self.put(pair.to_array().map(f32::to_bits)),
            Value::Vector(vector) => self.put(vector.to_array().map(f32::to_bits)),
            Value::Tag(tag) => self.put([tag as u32]),
        }
        value
    }
}

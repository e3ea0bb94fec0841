//! [`Batch`], the engine's public API: any number of entities, stored as blocks of sixteen lanes.

use fearless_simd::prelude::*;

use super::block::{Entities, Results, Worlds, Zeroed};
use super::kernel::Kernel;
use crate::lanes::{LANES, LaneAccess, LaneMask, Mask};
use crate::with_best_simd;
use followspec_spec::{Call, Effects, Entity, Reading, Rules, World};

/// Entities, each with a world of its own, that take their calls together.
///
/// The state stays in lanes between calls, and that is where the speed comes from: moving an
/// entity in or out costs more than a call does. Only [`Batch::push`] allocates.
///
/// The methods that take an index panic if it is not below [`Batch::len`].
pub struct Batch {
    blocks: Box<dyn Blocks>,
    len: usize,
}

impl Batch {
    /// An empty batch.
    pub fn new() -> Batch {
        with_best_simd!(simd => Batch::on(simd))
    }

    /// An empty batch on a given instruction set, so that tests can reach each of them.
    #[doc(hidden)]
    pub fn on<S: Simd>(simd: S) -> Batch {
        Batch { blocks: Box::new(SimdBlocks { simd, blocks: Vec::new() }), len: 0 }
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes every entity, and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds an entity and its world, at the next index.
    pub fn push(&mut self, entity: &Entity, world: &World) {
        self.blocks.prepare(self.len);
        self.len += 1;
        self.set_entity(self.len - 1, entity);
        self.set_world(self.len - 1, world);
    }

    /// Replaces an entity.
    pub fn set_entity(&mut self, index: usize, entity: &Entity) {
        self.blocks.set_entity(self.checked(index), entity);
    }

    /// Replaces an entity's world.
    pub fn set_world(&mut self, index: usize, world: &World) {
        self.blocks.set_world(self.checked(index), world);
    }

    /// Makes the call on every entity.
    pub fn run(&mut self, call: Call, reading: Reading) {
        self.blocks.run(self.len, call, reading);
    }

    /// An entity as it is now.
    pub fn entity(&self, index: usize) -> Entity {
        self.blocks.entity(self.checked(index))
    }

    /// The effects of an entity's last call; none before its first.
    pub fn effects(&self, index: usize) -> Effects {
        self.blocks.effects(self.checked(index))
    }

    /// The rules that fired in an entity's last call; none before its first.
    pub fn rules(&self, index: usize) -> Rules {
        self.blocks.rules(self.checked(index))
    }

    fn checked(&self, index: usize) -> usize {
        assert!(index < self.len, "index {index} is outside a batch of {}", self.len);
        index
    }
}

impl Default for Batch {
    fn default() -> Batch {
        Batch::new()
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries((0..self.len).map(|index| self.entity(index))).finish()
    }
}

/// Type-erases the instruction set, which is a parameter of the blocks' type.
trait Blocks: Send + Sync {
    /// Makes room at the index, and clears the results of any earlier entity there.
    fn prepare(&mut self, index: usize);
    fn set_entity(&mut self, index: usize, entity: &Entity);
    fn set_world(&mut self, index: usize, world: &World);
    fn run(&mut self, len: usize, call: Call, reading: Reading);
    fn entity(&self, index: usize) -> Entity;
    fn effects(&self, index: usize) -> Effects;
    fn rules(&self, index: usize) -> Rules;
}

struct SimdBlocks<S: Simd> {
    simd: S,
    blocks: Vec<Block<S>>,
}

struct Block<S: Simd> {
    entities: Entities<S>,
    worlds: Worlds<S>,
    results: Results<S>,
}

impl<S: Simd> Blocks for SimdBlocks<S> {
    fn prepare(&mut self, index: usize) {
        if index / LANES == self.blocks.len() {
            self.blocks.push(Block {
                entities: Entities::zeroed(self.simd),
                worlds: Worlds::zeroed(self.simd),
                results: Results::zeroed(self.simd),
            });
        }
        for fired in &mut self.blocks[index / LANES].results.fired {
            fired.set_lane(index % LANES, false);
        }
    }

    fn set_entity(&mut self, index: usize, entity: &Entity) {
        self.blocks[index / LANES].entities.set_lane(index % LANES, *entity);
    }

    fn set_world(&mut self, index: usize, world: &World) {
        self.blocks[index / LANES].worlds.set_lane(index % LANES, world);
    }

    fn run(&mut self, len: usize, call: Call, reading: Reading) {
        let simd = self.simd;
        // Lanes past the end hold stale data. They take the call too, and are never read.
        let blocks = &mut self.blocks[..len.div_ceil(LANES)];
        macro_rules! run_on_blocks {
            ($method:ident) => {
                simd.vectorize(
                    #[cfg_attr(optimised, inline(always))]
                    || {
                        for Block { entities: me, worlds: world, results } in blocks {
                            results.fired = [Mask::NONE; _];
                            let ray = world.scene.probe_hit;
                            Kernel { simd, reading, me, world, results, ray }.$method(Mask::ALL);
                        }
                    },
                )
            };
        }
        match call {
            Call::Follow => run_on_blocks!(follow),
            Call::FixedUpdate => run_on_blocks!(fixed_update),
            Call::LateUpdate => run_on_blocks!(late_update),
            _ => unreachable!("the engine lacks {call}"),
        }
    }

    fn entity(&self, index: usize) -> Entity {
        self.blocks[index / LANES].entities.get_lane(index % LANES)
    }

    fn effects(&self, index: usize) -> Effects {
        self.blocks[index / LANES].results.effects(index % LANES)
    }

    fn rules(&self, index: usize) -> Rules {
        self.blocks[index / LANES].results.rules(index % LANES)
    }
}

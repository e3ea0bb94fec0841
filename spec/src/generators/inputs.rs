//! How each input of a call is generated and shrunk. Every number is finite, and within ±10,000.

use super::generate::{Dice, Generate};
use super::values::{integer, simpler, vary, vector};
use crate::{Call, Camera, Entity, Erratum, Following, Member, Player, Reading, Tag, World};

impl Generate for Entity {
    fn generate(dice: &mut Dice) -> Entity {
        let mut entity = Entity::default();
        vary(&mut entity, Entity::FIELDS, dice);
        entity
    }

    fn simpler(&self) -> Vec<Entity> {
        simpler(self, Entity::FIELDS)
    }
}

/// Most worlds have a player and someone to follow, or else little would happen in them.
impl Generate for World {
    fn generate(dice: &mut Dice) -> World {
        let mut world = World { frame: integer(dice), ..World::default() };
        vary(&mut world, World::FIELDS, dice);
        vary(&mut world.camera, Camera::FIELDS, dice);
        vary(&mut world.last_member, Member::FIELDS, dice);
        if dice.roll(8) < 7 {
            vary(world.player.insert(Player::default()), Player::FIELDS, dice);
        }
        if dice.roll(16) < 15 {
            world.following = Some(Following::new(vector(dice), dice.one_of(Tag::ALL)));
        }
        world
    }

    fn simpler(&self) -> Vec<World> {
        let mut worlds: Vec<World> = Vec::new();
        if let Some(player) = &self.player {
            worlds.push(World { player: None, ..*self });
            for player in simpler(player, Player::FIELDS) {
                worlds.push(World { player: Some(player), ..*self });
            }
        }
        if let Some(following) = &self.following {
            worlds.push(World { following: None, ..*self });
            for following in simpler(following, Following::FIELDS) {
                worlds.push(World { following: Some(following), ..*self });
            }
        }
        for camera in simpler(&self.camera, Camera::FIELDS) {
            worlds.push(World { camera, ..*self });
        }
        for last_member in simpler(&self.last_member, Member::FIELDS) {
            worlds.push(World { last_member, ..*self });
        }
        worlds.extend(simpler(self, World::FIELDS));
        worlds
    }
}

impl Generate for Reading {
    fn generate(dice: &mut Dice) -> Reading {
        match dice.roll(4) {
            0 => Reading::DOCUMENTED,
            1 => Reading::OBSERVED,
            _ => Erratum::ALL.iter().copied().filter(|_| dice.roll(2) == 1).collect(),
        }
    }

    fn simpler(&self) -> Vec<Reading> {
        self.errata().map(|erratum| self.without(erratum)).collect()
    }
}

impl Generate for Call {
    fn generate(dice: &mut Dice) -> Call {
        dice.one_of(Call::ALL)
    }

    fn simpler(&self) -> Vec<Call> {
        Call::ALL.iter().copied().take_while(|call| call != self).collect()
    }
}

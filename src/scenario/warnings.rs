//! What a scenario may say, but probably does not mean.

use super::source::{Item, Remark};
use super::{Key, Kind, Scenario, Slot};
use crate::spec::Entity;
use crate::text::excerpt;

/// Beyond this, a member's place in the shield is more than 2 units from the player.
const LAST_ANIMID_IN_THE_SHIELD: u32 = 4;

/// Warns if giving the key a value does nothing.
pub fn takes_effect(scenario: &mut Scenario, key: Key, name: &str, item: Item) -> bool {
    let mut warn = |why: &str| {
        scenario
            .warnings
            .push(item.remark(format!("`{}` cannot take effect: {why}", excerpt(name))));
    };
    if let Slot::Follower(who, field) = key.slot {
        let is_temp = scenario.setup.followers[who].entity.tempfollower;
        if Entity::FIELDS[field].name == "tempfollowerid" && !is_temp {
            warn("only a follower of kind \"temp\" uses it");
        }
    }
    key.futility().map(warn).is_none()
}

pub fn about_followers(scenario: &Scenario, tables: &[Item]) -> Vec<Remark> {
    let (followers, mut warnings) = (&scenario.setup.followers, Vec::new());
    let name = |who: usize| excerpt(&scenario.names.followers[who]);
    for (who, (follower, table)) in followers.iter().zip(tables).enumerate() {
        let (key, number, trouble): (_, fn(&Entity) -> i32, _) = match follower.kind {
            Kind::Party => ("animid", |it| it.animid, "they overlap in the shield and in flight"),
            Kind::Temp => ("tempfollowerid", |it| it.tempfollowerid, "they overlap in flight"),
            Kind::Other => continue,
        };
        let (item, own) = (table.get(key).unwrap_or(*table), number(&follower.entity));
        if let Some(twin) = followers[..who]
            .iter()
            .position(|it| it.kind == follower.kind && number(&it.entity) == own)
        {
            warnings.push(item.remark(format!(
                "{} and {} both have `{key}` {own}: {trouble}",
                name(twin),
                name(who)
            )));
        }
        if follower.kind == Kind::Party && own.unsigned_abs() > LAST_ANIMID_IN_THE_SHIELD {
            warnings.push(item.remark(format!(
                "`animid` {own} throws {} about {} units out of the shield (quirk.shield-grows-with-animid)",
                name(who),
                own.unsigned_abs() / 2,
            )));
        }
    }
    warnings
}

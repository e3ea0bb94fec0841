//! What a scenario may say, but probably does not mean.

use super::setting::Setting;
use crate::call::Shown;
use crate::scenario::complaint::Complaint;
use crate::scenario::follower::FollowerKind;
use crate::scenario::key::{FollowerSlot, Key, Slot};
use crate::scenario::parsed::Scenario;
use crate::spec::{Entity, Quirk};
use crate::text::excerpt;

/// Beyond this, a member's place in the shield is more than 2 units from the player.
const LAST_ANIMID_IN_THE_SHIELD: u32 = 4;

/// Warns if giving the key a value does nothing. `name` is the key as it is written.
pub fn about_key(scenario: &mut Scenario, key: Key, name: &str, blamed: Setting) {
    let futility = match key.slot {
        Slot::Follower(who, FollowerSlot::Field(Entity::tempfollowerid))
            if !scenario.setup.followers[who].entity.tempfollower =>
        {
            Some("only a follower of kind \"temp\" uses it")
        }
        slot => slot.futility(),
    };
    if let Some(why) = futility {
        let message = format!("`{}` cannot take effect: {why}", excerpt(name));
        scenario.warnings.push(blamed.complaint(message));
    }
}

pub fn about_followers(scenario: &Scenario, tables: &[Setting]) -> Vec<Complaint> {
    let followers = &scenario.setup.followers;
    let name = |who: usize| excerpt(&scenario.names.followers[who]);
    let mut warnings = Vec::new();
    for (who, follower) in followers.iter().enumerate() {
        let (field, trouble) = match follower.kind {
            FollowerKind::Party => (Entity::animid, "they overlap in the shield and in flight"),
            FollowerKind::Temp => (Entity::tempfollowerid, "they overlap in flight"),
            FollowerKind::Other => continue,
        };
        let field = &Entity::FIELDS[field];
        let blamed = tables[who].get(field.name).unwrap_or(tables[who]);
        let own = (field.get)(&follower.entity);
        let twin = followers[..who]
            .iter()
            .position(|other| other.kind == follower.kind && (field.get)(&other.entity) == own);
        if let Some(twin) = twin {
            warnings.push(blamed.complaint(format!(
                "{} and {} both have `{}` {}: {trouble}",
                name(twin),
                name(who),
                field.name,
                Shown(own),
            )));
        }
        let animid = follower.entity.animid;
        if follower.kind == FollowerKind::Party && animid.unsigned_abs() > LAST_ANIMID_IN_THE_SHIELD
        {
            warnings.push(blamed.complaint(format!(
                "`animid` {animid} throws {} about {} units out of the shield ({})",
                name(who),
                animid.unsigned_abs() / 2,
                Quirk::ShieldGrowsWithAnimid,
            )));
        }
    }
    warnings
}

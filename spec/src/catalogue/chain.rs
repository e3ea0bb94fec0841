use super::entries::{List, Method, Prose, entries};
use super::quirks::Quirk;

entries! {
    /// An operation on the whole party. *Level* is `camera.level_forward`.
    ChainOperation, ChainEntry {
        methods: List<Method> = &[], function: &'static str = "", when: Prose = "", then: Prose = "",
        laws: Prose = "", quirks: List<Quirk> = &[],
    }

    /// Puts the party on the leader's spot.
    Gather = "chain.gather", methods: [TeleportFollowers], function: "gather",
        when: "a script asks, with or without *all*. Raising the shield and `chain.end-ability` ask
            without it.",
        then: "each member goes to the leader's position + level·0.025, with zero `velocity`. With
            *all*, each guest goes to the leader's position, and keeps its `velocity`. Chompy's
            `forcemove` becomes false. One frame later she is put at the leader's position +
            level·0.3, as it is worked out now.",
        laws: "every member ends at rest within 0.025 of the leader. A second gather changes nothing.",
        quirks: [GatherLeavesGuests];
    /// Brings stragglers up to the one ahead of them.
    LineUp = "chain.line-up", methods: [TeleportFollowers], function: "line_up",
        when: "a script asks, with a *distance*, an *offset*, a *direction* and a place *from*. The
            game uses (5, 1, `away`) when the player asks for a hint, and (2, 1, `center`) at a door.",
        then: "each member in turn, if it is further than *distance* from the one ahead, goes to
            that one's position + d·*offset*, with zero `velocity`. The distance is in all three
            dimensions, and is not squared. d is ±`camera.right` for `right` and `left`, and ±level
            for `up` and `down`. For `away` it is −unit(*from* − the position of the one ahead) +
            `camera.forward`·0.1. For `center` it is level·0.1·(n + 1), where the first member has
            n = 1. Then Chompy, if she is that far from the one ahead of her, goes to its position +
            level·0.1, and keeps her `velocity`.",
        laws: "each member ends within *distance* of the one ahead, or at its offset from it. No
            guest but Chompy moves.",
        quirks: [GatherLeavesGuests];
    /// Adds a guest to the end of the chain.
    AddGuest = "chain.add-guest", methods: [AddFollower], function: "add_guest",
        when: "someone joins. One who already stands in the map is given with a place, *at*.",
        then: "a default entity with that `animid` joins, with `tempfollower` true. Its
            `followoffset` is 0.1 times the number of followers ahead of it, or 0.1 if there are
            none. It stands at *at*, and is then invited too; or else at the leader's position +
            level·(members + 1)·0.05. Its `tempfollowerid` stays 0. The game makes it a
            `playerentity` on its first frame.",
        laws: "nobody who was in the chain changes.",
        quirks: [JoinerHasIdZero, JoinerChangesPlaces, GuestSharesOffset];
    /// Makes the guests afresh for a new map.
    LoadMap = "chain.load-map", methods: [MapLateUpdate], function: "load_map",
        when: "a map begins. It has an *allow list* of `animid`s, the game's `canfollowID`.",
        then: "all guests are dropped. For each place j of the allow list, counting from 0, whose
            `animid` is invited, `chain.add-guest` adds a guest, with `tempfollowerid` j and
            `onground` false. Then, if Chompy comes, she is added likewise, with `animid` 169 and
            her place among the guests as her `tempfollowerid`.",
        laws: "a second load of the same map changes nothing. The members and the invitations are
            kept. Every guest but Chompy is both invited and allowed.",
        quirks: [IdFromAllowList, GuestVanishes, JoinerChangesPlaces];
    /// Ends a dig, a flight or the shield.
    EndAbility = "chain.end-ability", methods: [CancelAction], function: "end_ability",
        when: "any ability ends.",
        then: "if the leader is `flying` or `digging`, `chain.gather` runs, without *all*. Then each
            member gets `gravity` true, `kinematic`, `overrideanim` and `onground` false, zero
            `spin`, and `animstate` 0. In any case the leader's `digging`, `startdig`, `flying` and
            `shield` become false.",
        laws: "the leader ends on foot, and a second end changes nothing. After a flight or a dig,
            no member is `kinematic`.",
        quirks: [ShortDigSkipsReset, GatherLeavesGuests];
    /// Begins a change of leader.
    SwitchLeader = "chain.switch-leader", methods: [SwitchOrder], function: "switch_leader",
        when: "the player asks, there is a member, and no switch is under way.",
        then: "`switching` becomes true, and `switchcooldown` 15.",
        laws: "asking again during a switch changes nothing.",
        quirks: [SwitchKeepsBodies];
    /// Spins the party, and then moves each character one place forward.
    RunSwitch = "chain.run-switch", methods: [SwitchOrder], function: "run_switch",
        when: "once in each rendered frame, while `switching` is true.",
        then: "if `switchcooldown` > 0, it drops by `world.framestep`, and each member's `spin`
            becomes (0, 20, 0) if its `flip` is true, and otherwise (0, −20, 0). If not, the switch
            ends. `switching` becomes false and `switchcooldown` 0 (the game parks it at −99999).
            Each member gets zero `spin`, and `hitwall` false. Each `animid` moves one place
            forward, and the leader's goes to the last member.",
        laws: "nobody moves, and no character is lost or doubled. As many switches as there are
            characters put each back in its place.",
        quirks: [SwitchKeepsBodies];
}
